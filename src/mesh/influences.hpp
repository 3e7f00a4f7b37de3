// The joints and weights of a skin's vertices.
#pragma once

#include <array>

#include "mordant/skin.hpp"

namespace mordant::detail {

Result<void> check_skin(std::size_t joint_count, std::size_t weight_count, std::uint32_t influences) noexcept;

/// The strongest first.
struct JointWeights {
    std::array<std::uint16_t, max_influences> joints{};
    std::array<float, max_influences> weights{};
};

/// The `count` strongest joints of a mix of three vertices, with weights that sum to 1, or are all 0.
JointWeights merge_influences(const std::array<std::uint32_t, 3>& parents, const std::array<float, 3>& shares,
                              const SkinWeights& skin, std::uint32_t count) noexcept;

}  // namespace mordant::detail
