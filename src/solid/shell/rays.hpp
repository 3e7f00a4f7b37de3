// Rays along x, whose crossings of a hull's faces add up to 0 unless they start inside it.
#pragma once

#include "src/solid/shell/point_tree.hpp"
#include "src/solid/shell/stages.hpp"

namespace mordant::detail {

/// Where a ray that starts in a hull can meet one of its faces from.
inline Corridor shadow_of(const Corners& corners, const Hull& hull) noexcept {
    Bounds before{corners[0], corners[0]};
    for (const Float3& corner : corners) include(before, corner);
    before.low[0] = hull.bounds.low[0];
    const Vector middle = (widen(before.low) + widen(before.high)) * 0.5;
    return {middle, middle, widen(before.high) - middle};
}

/// 1 or -1 if the ray from `from` crosses the face, by the way that it does.
inline std::int32_t ray_step(const Corners& corners, const Vector& from) noexcept {
    const std::array to{widen(corners[0]) - from, widen(corners[1]) - from, widen(corners[2]) - from};
    const std::array weights{cross(to[1], to[2]).x, cross(to[2], to[0]).x, cross(to[0], to[1]).x};
    const auto [least, most] = std::ranges::minmax(weights);
    if (least <= 0 && most >= 0) return 0;
    const std::int32_t step = least > 0 ? 1 : -1;
    return step * (weights[0] * to[0].x + weights[1] * to[1].x + weights[2] * to[2].x) > 0 ? step : 0;
}

}  // namespace mordant::detail
