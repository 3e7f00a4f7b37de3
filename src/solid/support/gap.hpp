// Where two triangles are nearest to each other.
#pragma once

#include "src/solid/probes.hpp"

namespace mordant::detail {

struct Gap {
    double distance = HUGE_VAL;
    std::array<Vector, 2> places{};  ///< On each of them.

    void shorten(const Vector& first, const Vector& second) noexcept {
        if (const double own = length(second - first); own < distance) *this = {own, {first, second}};
    }
};

/// From the corners and edges of the first.
inline Gap gap_from_border(const Corners& first, const Corners& second) noexcept {
    Gap gap;
    for (std::size_t i = 0; i < 3; ++i) {
        const Vector from = widen(first[i]);
        const Vector along = widen(first[(i + 1) % 3]) - from;
        const auto try_place = [&](const Vector& at) {
            gap.shorten(at, place_on(second, PointProbe{at}(second)->weights));
        };
        try_place(from);
        // Where the edge passes through the other's plane, and where it passes each of the other's edges.
        const auto try_crossing = [&](const Vector& point, const Vector& normal) {
            const double share = dot(along, normal) == 0 ? 0 : dot(point - from, normal) / dot(along, normal);
            if (share > 0 && share < 1) try_place(from + along * share);
        };
        try_crossing(widen(second[0]), area_normal(second));
        for (std::size_t j = 0; j < 3; ++j) {
            const Vector edge = widen(second[(j + 1) % 3]) - widen(second[j]);
            try_crossing(widen(second[j]), cross(edge, cross(along, edge)));
        }
    }
    return gap;
}

inline Gap gap_between(const Corners& a, const Corners& b) noexcept {
    const Gap forward = gap_from_border(a, b);
    const Gap back = gap_from_border(b, a);
    return forward.distance <= back.distance ? forward : Gap{back.distance, {back.places[1], back.places[0]}};
}

/// Whether all of one triangle is surely further than `reach` from the other's plane.
inline bool is_clear_of(const Corners& one, const Corners& other, double reach) noexcept {
    const Vector normal = area_normal(other);
    const auto height = [&](std::size_t i) { return dot(widen(one[i]) - widen(other[0]), normal); };
    const auto [low, high] = std::minmax({height(0), height(1), height(2)});
    return std::max(low, -high) > (reach + 1e-6) * length(normal) + 1e-9;
}

inline double squared_distance(const Bounds& a, const Bounds& b) noexcept {
    const auto apart = [&](std::size_t axis) -> double {
        return std::max({a.low[axis] - b.high[axis], b.low[axis] - a.high[axis], 0.0F});
    };
    const Vector all{apart(0), apart(1), apart(2)};
    return dot(all, all);
}

inline double distance_between(const Bounds& a, const Bounds& b) noexcept {
    return std::sqrt(squared_distance(a, b));
}

}  // namespace mordant::detail
