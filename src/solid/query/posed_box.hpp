// Where a pose may have put some vertices. Skinning mixes the places that a vertex's joints would each take
// it to, so it lies within the box round what those joints make of its box at rest.
#pragma once

#include "src/base/branchless.hpp"
#include "src/solid/posing.hpp"
#include "src/solid/probes.hpp"

namespace mordant::detail {

/// Joint j is bit `j % 64`.
using JointSet = std::uint64_t;

class JointFinder {
public:
    explicit JointFinder(const SolidPose& pose) noexcept : pose_(pose) {}

    /// Those that move any of them, whose skins are checked. Nothing, if one has no matrix.
    std::optional<JointSet> of(std::span<const VertexOrigin> origins) noexcept;

private:
    struct Known {
        std::uint64_t vertex = UINT64_MAX;
        JointSet joints = 0;
    };

    JointSet read(const SkinWeights& skin, std::size_t vertex) noexcept;

    const SolidPose& pose_;
    std::uint16_t last_joint_ = 0;
    std::array<Known, 1024> known_;  // Vertices that share a parent come close together.
};

FramedBox posed_box(const SolidPose& pose, JointSet joints, std::span<const Eigen::Vector3f> positions,
                    const ProbeFrame& frame) noexcept;

}  // namespace mordant::detail
