// Carries a skin onto carved vertices, and moves them by it.
#pragma once

#include "src/mesh/influences.hpp"
#include "src/solid/data.hpp"

namespace mordant::detail {

inline const SkinWeights& skin_of(std::span<const SkinWeights> skins, std::uint32_t submesh) noexcept {
    return skins[skins.size() == 1 ? 0 : submesh];
}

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

Float3 posed(const SolidPose& pose, const VertexOrigin& origin, const Float3& rest) noexcept;

/// The blend of the joints' matrices there.
Transform move_at(const SolidPose& pose, const VertexOrigin& origin) noexcept;

/// Triangles that share a vertex come close together, so a small table saves most of the skinning.
class PosedCorners {
public:
    PosedCorners(const SolidPose& pose, const CarvedVertices& vertices) noexcept
        : pose_(pose), vertices_(vertices) {
        if (!pose.skins.empty()) numbers_.fill(no_number);
    }

    Float3 operator[](std::uint32_t vertex) noexcept {
        const Float3 rest = to_float3(vertices_.positions[vertex]);
        if (pose_.skins.empty()) return rest;
        const std::size_t slot = vertex % numbers_.size();
        if (std::exchange(numbers_[slot], vertex) != vertex)
            positions_[slot] = posed(pose_, vertices_.origins[vertex], rest);
        return positions_[slot];
    }

private:
    const SolidPose& pose_;
    const CarvedVertices& vertices_;
    std::array<std::uint32_t, 512> numbers_;
    std::array<Float3, 512> positions_;
};

}  // namespace mordant::detail
