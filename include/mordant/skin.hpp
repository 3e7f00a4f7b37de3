#pragma once

#include <cstdint>
#include <span>

#include "mordant/change.hpp"
#include "mordant/error.hpp"
#include "mordant/export.h"
#include "mordant/mesh.hpp"
#include "mordant/refine.hpp"

namespace mordant {

inline constexpr std::uint32_t max_influences = 8;

/// As `interpolate`, for `influences` joints and weights to each vertex. A new vertex keeps its parents'
/// strongest joints, with weights that sum to 1.
[[nodiscard]] MORDANT_API Result<void> merge_skin_weights(std::span<const NewVertex> new_vertices,
                                                          std::span<std::uint16_t> joints,
                                                          std::span<float> weights,
                                                          std::uint32_t influences = 4) noexcept;

/// The skin of one vertex buffer, as it stands now. Borrowed.
struct Pose {
    std::span<const std::uint16_t> joints{};  ///< `influences` for each vertex.
    std::span<const float> weights{};
    /// For each joint. They replace the submesh's transform, except for a vertex with no weight.
    std::span<const Transform> matrices{};
    std::uint32_t influences = 4;
};

/// A face's centroid and normal under linear blend skinning, for debris that leaves a moving character.
/// A binary search of submeshes that are in the order of their indices, and otherwise a pass over them. No
/// allocation. Any thread.
[[nodiscard]] MORDANT_API Result<Face> pose_face(const MeshView& mesh, std::uint32_t face,
                                                 const Pose& pose) noexcept;

/// The joints that move one vertex buffer of a solid's mesh. Borrowed. Calls take one for the whole mesh, or
/// one for each submesh.
struct SkinWeights {
    std::span<const std::uint16_t> joints{};  ///< `influences` for each vertex.
    std::span<const float> weights{};
    std::uint32_t influences = 4;
    /// What a vertex with no weight follows. A rigid part, such as a helmet, needs only this.
    std::uint16_t rigid_joint = 0;
};

/// A carved character as it stands now. Borrowed. Without skins it is at rest.
struct SolidPose {
    std::span<const SkinWeights> skins{};
    /// For each joint: from mesh space at rest, where submeshes' transforms are already applied, to the pose.
    std::span<const Transform> matrices{};
};

}  // namespace mordant
