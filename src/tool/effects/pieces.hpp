// What has left a solid, as rigid nodes of its scene.
#pragma once

#include <mordant/carving.hpp>

#include "src/tool/effects/insides.hpp"

namespace tool {

struct Piece {
    Eigen::Vector3d centre;
    std::vector<Part> parts;  ///< About the centre.
};

/// The scene is still the model's. Crumbs are left out.
void add_pieces(const Scene& scene, const Model& model, const Insides& insides, const mordant::Solid& solid,
                std::span<const mordant::Debris> debris, std::vector<Piece>& pieces);

/// Each becomes a node at the root.
void put_pieces(std::span<const Piece> pieces, const Insides& insides, Scene& scene);

}  // namespace tool
