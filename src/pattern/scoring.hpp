// From centroids to scores.
#pragma once

#include "mordant/pattern.hpp"
#include "simd/kernels.hpp"
#include "src/base/fail.hpp"

namespace mordant::detail {

Result<void> check(const Pattern& pattern) noexcept;

/// Lowers each of `nearest` to the point's distance from the source, with its delay.
void approach_source(const Source& source, const simd::PointBlock& points, double* nearest) noexcept;

/// What a unit of that distance adds to a score.
double score_per_unit(const Pattern& pattern) noexcept;

/// Scores a block of centroids. Returns whether every score is finite.
bool score_block(const Pattern& pattern, const simd::PointBlock& centroids, double* scores) noexcept;

/// Names what overflowed in the score of a finite centroid.
Failure score_overflow(const Pattern& pattern, const simd::Float3& centroid, std::uint32_t face) noexcept;

}  // namespace mordant::detail
