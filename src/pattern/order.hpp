// `order` in two halves, for callers that bring the memory.
#pragma once

#include "mordant/pattern.hpp"

namespace mordant::detail {

Result<void> check_order(std::span<const Eigen::Vector3f> centroids, const Pattern& pattern,
                         const Resources& resources) noexcept;

/// `scores` is scratch, and may be `ranks`.
Result<void> write_order(std::span<const Eigen::Vector3f> centroids, const Pattern& pattern,
                         const Resources& resources, double* scores, double* ranks) noexcept;

}  // namespace mordant::detail
