// Takes carved vertices back from the scene's coordinates to a part's own.
#pragma once

#include <mordant/tile.hpp>

#include "src/tool/effects/model.hpp"
#include "src/tool/scene/pose.hpp"

namespace tool {

struct CarvedVertex {
    mordant::VertexOrigin origin;
    Eigen::Vector3f position;
    Eigen::Vector3f cap_normal;
};

struct Carried {
    Vertices vertices;      ///< The given ones, and then the carved ones.
    Column cap_normals{3};  ///< Of the carved ones.
    bool is_mirrored = false;
};

/// `given` is a submesh's vertices, with any of their attributes. Equal positions stay equal.
/// The model must have its morphs applied: what they add is taken off again.
Carried carry(const Scene& scene, const Pose& pose, const Model& model, std::size_t submesh,
              const Vertices& given, std::span<const CarvedVertex> carved);

/// Only the carved vertices, with all their attributes. The time does not depend on the submesh's size.
Vertices carried_alone(const Scene& scene, const Pose& pose, const Model& model, std::size_t submesh,
                       std::vector<CarvedVertex> carved, bool are_caps);

}  // namespace tool
