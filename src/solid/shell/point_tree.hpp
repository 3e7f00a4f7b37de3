// A k-d tree that lies in the array of its points, with each range's median in its middle. Ties go by number,
// so every standard library makes the same tree.
#pragma once

#include <algorithm>
#include <optional>
#include <span>

#include "src/base/branchless.hpp"
#include "src/base/parallel.hpp"
#include "src/solid/lattice.hpp"

namespace mordant::detail {

struct TreePoint {
    std::array<double, 3> at;
    std::uint32_t number;
    std::uint32_t axis = 0;  ///< That it splits its range along.

    Vector place() const noexcept { return {at[0], at[1], at[2]}; }
};

/// All within `margin`, along each axis, of the way from one point to another.
struct Corridor {
    Vector from;
    Vector to;
    Vector margin;

    /// The stretch that reaches below a plane, or with a `side` of -1 above it.
    std::optional<Corridor> beside(std::size_t axis, double plane, double side) const noexcept {
        const double start = side * (to_array(from)[axis] - plane) - to_array(margin)[axis];
        const double end = side * (to_array(to)[axis] - plane) - to_array(margin)[axis];
        if (start > 0 && end > 0) return {};
        if (start <= 0 && end <= 0) return *this;
        const Vector cut = from + (to - from) * (start / (start - end));
        return start > 0 ? Corridor{cut, to, margin} : Corridor{from, cut, margin};
    }
};

/// Puts their median in their middle, and returns those on either side.
inline std::array<std::span<TreePoint>, 2> split_points(std::span<TreePoint> points) noexcept {
    std::array low = points[0].at;
    std::array extents = low;
    for (const TreePoint& point : points) {
        for (std::size_t axis = 0; axis < 3; ++axis) {
            low[axis] = std::min(low[axis], point.at[axis]);
            extents[axis] = std::max(extents[axis], point.at[axis]);
        }
    }
    for (std::size_t axis = 0; axis < 3; ++axis) extents[axis] -= low[axis];
    const auto axis = static_cast<std::uint32_t>(std::ranges::max_element(extents) - extents.begin());
    const std::size_t middle = points.size() / 2;
    struct Key {
        double along;
        std::uint32_t number;

        bool operator<(const Key& other) const {
            return some(along < other.along, every(along == other.along, number < other.number));
        }
    };
    select_rank(points, middle, [axis](const TreePoint& point) { return Key{point.at[axis], point.number}; });
    points[middle].axis = axis;
    return {points.first(middle), points.subspan(middle + 1)};
}

// NOLINTBEGIN(misc-no-recursion): each call halves the points.
inline void arrange_tree(std::span<TreePoint> points) noexcept {
    if (points.size() < 2) return;
    for (const std::span half : split_points(points)) arrange_tree(half);
}

/// The same. Its first levels are split one at a time, with a task for each range.
inline void arrange_tree(std::span<TreePoint> points, const JobSystem& jobs) noexcept {
    const std::uint32_t tasks = Chunks(static_cast<std::uint32_t>(points.size())).count();
    std::array<std::span<TreePoint>, std::size_t{2} * max_tasks> ranges{points};
    for (std::uint32_t count = 1; count < tasks; count *= 2) {
        run_tasks(jobs, count, [&](std::uint32_t task) {
            const std::size_t range = count - 1 + task;
            std::ranges::copy(split_points(ranges[range]), &ranges[2 * range + 1]);
        });
    }
    run_tasks(jobs, tasks, [&](std::uint32_t task) { arrange_tree(ranges[tasks - 1 + task]); });
}

/// Calls `visit(point)` for those in the corridor and some more, while it returns true.
template <class Visit>
bool search_tree(std::span<const TreePoint> points, const Corridor& corridor, const Visit& visit) noexcept {
    if (points.empty()) return true;
    const std::size_t middle = points.size() / 2;
    const TreePoint& split = points[middle];
    // Mostly it lies all on one side.
    const auto [low, high] = std::minmax({to_array(corridor.from)[split.axis] - split.at[split.axis],
                                          to_array(corridor.to)[split.axis] - split.at[split.axis]});
    const double margin = to_array(corridor.margin)[split.axis];
    if (some(low > margin, high < -margin))
        return search_tree(low > margin ? points.subspan(middle + 1) : points.first(middle), corridor, visit);
    const auto below = corridor.beside(split.axis, split.at[split.axis], 1);
    const auto above = corridor.beside(split.axis, split.at[split.axis], -1);
    return (!below || !above || visit(split)) &&
           (!below || search_tree(points.first(middle), *below, visit)) &&
           (!above || search_tree(points.subspan(middle + 1), *above, visit));
}
// NOLINTEND(misc-no-recursion)

}  // namespace mordant::detail
