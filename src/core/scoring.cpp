#include "src/core/scoring.hpp"

#include <cmath>

#include "src/core/vector.hpp"

namespace mordant::detail {
namespace {

/// How far along y the noise moves for each unit of seed.
constexpr double seed_step = 17.23;

}  // namespace

Result<void> check(const Pattern& pattern) noexcept {
    if (!std::isfinite(pattern.seed)) return fail(ErrorCode::not_finite, "the pattern's seed is not finite");
    if (!std::isfinite(pattern.seed * seed_step)) {
        return fail(ErrorCode::overflow, "the pattern's seed ", pattern.seed.value, " overflows the noise");
    }
    if (!std::isfinite(pattern.noise_scale)) {
        return fail(ErrorCode::not_finite, "the pattern's noise_scale is not finite");
    }
    if (!is_finite(to_float3(pattern.bias)))
        return fail(ErrorCode::not_finite, "the pattern's bias is not finite");
    return {};
}

bool score_block(const Pattern& pattern, const simd::PointBlock& centroids, double* scores) noexcept {
    alignas(64) std::array<float, simd::block_size> noise;
    simd::noise_block(centroids, pattern.noise_scale, {0, pattern.seed * seed_step, 0}, noise.data());
    return simd::add_bias(centroids, noise.data(), to_float3(pattern.bias), scores);
}

Failure score_overflow(const Pattern& pattern, const Float3& centroid, std::uint32_t face) noexcept {
    const Float3 bias = to_float3(pattern.bias);
    const bool by_bias =
        !std::isfinite(centroid[0] * bias[0] + centroid[1] * bias[1] + centroid[2] * bias[2]);
    return fail(ErrorCode::overflow, "the score of face ", face, " overflows: the pattern's ",
                by_bias ? "bias" : "noise_scale", " is too large for its centroid");
}

}  // namespace mordant::detail
