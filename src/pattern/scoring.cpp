// Every constant and every rounding here is part of the order, which never changes.
#include "src/pattern/scoring.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "src/base/vector.hpp"

namespace mordant::detail {
namespace {

/// How far along y the noise moves for each unit of seed.
constexpr double seed_step = 17.23;

/// How far each octave moves, so that their lattices, where noise is zero, do not coincide.
constexpr Vector octave_step{31.416, 47.853, 12.793};

using NoiseBlock = std::array<float, simd::block_size>;

Result<void> check(const Source& source, std::size_t number) {
    if (source.shape > Source::Shape::plane)
        return fail(ErrorCode::invalid_argument, "the shape of source ", number, " is unknown");
    const Float3 direction = to_float3(source.direction);
    if (!is_finite(to_float3(source.origin)) || !is_finite(direction) || !std::isfinite(source.delay)) {
        return fail(ErrorCode::not_finite, "source ", number, " is not finite");
    }
    if (source.shape != Source::Shape::plane || direction != Float3{}) return {};
    return fail(ErrorCode::invalid_argument, "source ", number, " is a plane with no normal");
}

Vector offset_of(const Pattern& pattern) {
    return {pattern.noise_offset.x(), pattern.noise_offset.y(), pattern.noise_offset.z()};
}

/// The offset is flattened along `through`, as the points are. Whole periods of the noise are then dropped,
/// exactly. It works on a quarter, so that no finite offset overflows.
Vector wrapped_offset(const Pattern& pattern) {
    Vector quarter = offset_of(pattern) * 0.25;
    if (const Float3 through = to_float3(pattern.through); through != Float3{}) {
        const Vector direction = normalized(widen(through));
        quarter = quarter - direction * dot(quarter, direction);
    }
    const auto wrap = [](double part) { return 4 * (std::abs(part) < 64 ? part : std::fmod(part, 64.0)); };
    return {wrap(quarter.x), wrap(quarter.y), wrap(quarter.z)};
}

void layered_noise(const Pattern& pattern, const simd::PointBlock& points, NoiseBlock& sum) {
    const double shift = pattern.seed * seed_step;
    const Vector moved = wrapped_offset(pattern);
    simd::noise_block(points, pattern.noise_scale, {moved.x, moved.y + shift, moved.z}, sum.data());
    for (std::uint32_t octave = 1; octave < pattern.octaves; ++octave) {
        const auto fineness = static_cast<float>(1U << octave);
        const Vector offset = octave_step * octave + moved * fineness;
        NoiseBlock layer;
        simd::noise_block(points, pattern.noise_scale * fineness, {offset.x, offset.y + shift, offset.z},
                          layer.data());
        for (std::size_t i = 0; i < points.count; ++i) sum[i] += layer[i] * (1 / fineness);
    }
}

/// The noise of the points' shadows on the plane across `pattern.through`.
void noise_through(const Pattern& pattern, const simd::PointBlock& points, NoiseBlock& sum) {
    const auto [dx, dy, dz] = narrow(normalized(widen(to_float3(pattern.through))));
    const auto& [x, y, z] = points.axes;
    simd::PointBlock shadows;
    shadows.count = points.count;
    for (std::size_t i = 0; i < (points.count + simd::max_lanes - 1) / simd::max_lanes * simd::max_lanes;
         ++i) {
        const float along = x[i] * dx + y[i] * dy + z[i] * dz;
        shadows.axes[0][i] = x[i] - along * dx;
        shadows.axes[1][i] = y[i] - along * dy;
        shadows.axes[2][i] = z[i] - along * dz;
    }
    layered_noise(pattern, shadows, sum);
}

bool add_sources(const Pattern& pattern, const simd::PointBlock& points, double* scores) {
    std::array<double, simd::block_size> nearest;
    nearest.fill(std::numeric_limits<double>::infinity());
    for (const Source& source : pattern.sources) approach_source(source, points, nearest.data());
    const double per_unit = score_per_unit(pattern);
    for (std::size_t i = 0; i < points.count; ++i) scores[i] += nearest[i] * per_unit;
    return std::all_of(scores, scores + points.count, [](double score) { return std::isfinite(score); });
}

}  // namespace

Result<void> check(const Pattern& pattern) noexcept {
    const Vector offset = offset_of(pattern);
    for (const auto& [name, is_number] :
         {std::pair{"seed", std::isfinite(pattern.seed)},
          {"noise_scale", std::isfinite(pattern.noise_scale)},
          {"bias", is_finite(to_float3(pattern.bias))},
          {"through", is_finite(to_float3(pattern.through))},
          {"spread", std::isfinite(pattern.spread)},
          {"noise_offset", std::isfinite(offset.x) && std::isfinite(offset.y) && std::isfinite(offset.z)}}) {
        if (!is_number) return fail(ErrorCode::not_finite, "the pattern's ", name, " is not finite");
    }
    if (!std::isfinite(pattern.seed * seed_step)) {
        return fail(ErrorCode::overflow, "the pattern's seed ", pattern.seed.value, " overflows the noise");
    }
    if (pattern.octaves < 1 || pattern.octaves > max_octaves) {
        return fail(ErrorCode::invalid_argument, "the pattern has ", pattern.octaves, " octaves, not 1 to ",
                    max_octaves);
    }
    for (std::size_t i = 0; i < pattern.sources.size(); ++i) {
        if (auto ok = check(pattern.sources[i], i); !ok) return ok;
    }
    return {};
}

void approach_source(const Source& source, const simd::PointBlock& points, double* nearest) noexcept {
    const bool is_plane = source.shape == Source::Shape::plane;
    const Vector origin = widen(to_float3(source.origin));
    Vector direction = source.shape == Source::Shape::point ? Vector{} : widen(to_float3(source.direction));
    if (is_plane) direction = normalized(direction);
    simd::approach(
        points,
        {is_plane, {origin.x, origin.y, origin.z}, {direction.x, direction.y, direction.z}, source.delay},
        nearest);
}

double score_per_unit(const Pattern& pattern) noexcept {
    return pattern.spread * (pattern.noise_scale == 0 ? 1 : std::abs(pattern.noise_scale));
}

bool score_block(const Pattern& pattern, const simd::PointBlock& centroids, double* scores) noexcept {
    alignas(64) NoiseBlock noise;
    (to_float3(pattern.through) == Float3{} ? layered_noise : noise_through)(pattern, centroids, noise);
    return simd::add_bias(centroids, noise.data(), to_float3(pattern.bias), scores) &&
           (pattern.sources.empty() || add_sources(pattern, centroids, scores));
}

Failure score_overflow(const Pattern& pattern, const Float3& centroid, std::uint32_t face) noexcept {
    const Float3 bias = to_float3(pattern.bias);
    const char* cause = pattern.sources.empty() ? "noise_scale" : "noise_scale or spread";
    if (!std::isfinite(centroid[0] * bias[0] + centroid[1] * bias[1] + centroid[2] * bias[2])) cause = "bias";
    return fail(ErrorCode::overflow, "the score of face ", face, " overflows: the pattern's ", cause,
                " is too large for its centroid");
}

}  // namespace mordant::detail
