// Carries a skin onto carved vertices, and moves them by it.
#pragma once

#include "src/mesh/influences.hpp"
#include "src/solid/data.hpp"

namespace mordant::detail {

/// Whether `skins` have the vertices that these origins name.
Result<void> check_skins(const SolidData& solid, std::span<const SkinWeights> skins,
                         std::span<const VertexOrigin> origins) noexcept;

/// A pose is checked once, and then for each set of origins that it is to move.
Result<void> check_matrices(const SolidPose& pose) noexcept;
Result<void> check_joints(const SolidData& solid, const SolidPose& pose,
                          std::span<const VertexOrigin> origins) noexcept;

/// Its `count` strongest joints, with weights that sum to 1.
JointWeights skin_at(std::span<const SkinWeights> skins, const VertexOrigin& origin,
                     std::uint32_t count) noexcept;

Float3 posed(const SolidPose& pose, const CarvedVertices& vertices, std::size_t vertex) noexcept;

}  // namespace mordant::detail
