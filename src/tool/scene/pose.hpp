#pragma once

#include <optional>
#include <vector>

#include "src/tool/scene/scene.hpp"

namespace tool {

/// A part's vertices as a viewer shows them before any clip plays.
struct Placed {
    Column positions;
    std::optional<Column> normals;
    bool is_mirrored = false;  ///< Whether its triangles now run clockwise.
};

/// The positions or the normals, with the morph targets added at these weights. Nothing if there are none.
std::optional<Column> morphed(const Vertices& vertices, Role role, const std::vector<Morph>& morphs);

/// Where a scene's nodes and joints put its parts. The scene must outlive it.
class Pose {
public:
    explicit Pose(const Scene& scene);

    const mordant::Transform& placement(std::size_t node) const { return placements_[node]; }

    /// Where a part's joints put these positions of its vertices, or nothing if its node's placement says the
    /// same to within rounding.
    std::optional<std::vector<Eigen::Vector3f>> skinned(const Part& part, const Column& own) const;

    /// With its node's morph weights, and then moved by `into`.
    Placed placed(const Part& part, const Eigen::Affine3d& into) const;

    /// For a vertex with these influences, or with none for the node's own placement.
    Eigen::Affine3d transform_of(const Part& part, std::span<const Influence> influences) const;

private:
    const Scene& scene_;
    std::vector<mordant::Transform> placements_;
    std::vector<std::vector<Eigen::Affine3d>> joints_;  // For each skin.
};

/// Of its triangles, as a viewer shows them, and then moved by `into`.
Eigen::AlignedBox3d bounds_of(const Scene& scene, const Eigen::Affine3d& into);

}  // namespace tool
