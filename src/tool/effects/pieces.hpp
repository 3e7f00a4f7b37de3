// What has left a solid, as rigid nodes of its scene.
#pragma once

#include <mordant/carving.hpp>

#include "src/tool/effects/model.hpp"

namespace tool {

struct Piece {
    Eigen::Vector3d centre;
    std::vector<Part> parts;  ///< About the centre. The caps' material is one past the scene's.
};

/// The scene is still the model's. Specks under a hundredth of a cubic cell are left out.
void add_pieces(const Scene& scene, const Model& model, const mordant::Solid& solid,
                std::span<const mordant::Debris> debris, std::vector<Piece>& pieces);

/// Each becomes a node at the root. `inside` is added as the material `number`, unless that is there.
void put_pieces(std::span<const Piece> pieces, std::size_t number, const Material& inside, Scene& scene);

}  // namespace tool
