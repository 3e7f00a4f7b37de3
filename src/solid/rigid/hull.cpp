#include "src/solid/rigid/hull.hpp"

#include "mordant/rigid_shape.hpp"

namespace mordant::detail {
namespace {

/// Twice what a true hull could have. Rounding can spoil one, and it then stops growing.
constexpr std::size_t most_hull_sides = std::size_t{4} * max_hull_points;

template <class Measure>
Float3 furthest(std::span<const Float3> cloud, const Measure& measure) {
    std::pair best{-HUGE_VAL, cloud[0]};
    for (const Float3& point : cloud) {
        if (const double value = measure(widen(point)); value > best.first) best = {value, point};
    }
    return best.second;
}

}  // namespace

double ConvexHull::slack_for(const Bounds& bounds, double cell) noexcept {
    const double diagonal = length(widen(bounds.high) - widen(bounds.low));
    return std::clamp(0.45 * cell, diagonal / 100, diagonal / 52);
}

Corners ConvexHull::corners_of(const Side& side) const noexcept {
    return {points_[side.corners[0]], points_[side.corners[1]], points_[side.corners[2]]};
}

void ConvexHull::add_side(const Triangle& corners) noexcept {
    const Vector normal = normalized(area_normal(corners_of({corners, {}, 0})));
    sides_.push_back({corners, normal, dot(normal, widen(points_[corners[0]]))});
}

/// A tetrahedron. Where the cloud is too thin for another corner, it makes one up.
void ConvexHull::start(std::span<const Float3> cloud, double thickness) noexcept {
    points_.clear();
    sides_.clear();
    points_.push_back(furthest(cloud, [](const Vector& at) { return dot(at, {1, 0.83, 0.67}); }));
    const Vector first = widen(points_[0]);
    Vector middle = first;
    std::array<Vector, 3> axes{};
    for (std::size_t i = 0; i < 3; ++i) {
        const auto off = [&](const Vector& at) {
            const Vector arm = at - first;
            return arm - axes[0] * dot(arm, axes[0]) - axes[1] * dot(arm, axes[1]);
        };
        Float3 next = furthest(cloud, [&](const Vector& at) { return dot(off(at), off(at)); });
        if (length(off(widen(next))) < thickness / 2) {
            const std::array ways{Vector{1, 0, 0}, perpendicular(axes[0]), cross(axes[0], axes[1])};
            next = narrow(middle + ways[i] * thickness);
        }
        axes[i] = normalized(off(widen(next)));
        points_.push_back(next);
        middle = middle + (widen(next) - middle) * (1 / (static_cast<double>(i) + 2));
    }
    if (dot(cross(axes[0], axes[1]), axes[2]) < 0) std::swap(points_[1], points_[2]);
    for (const Triangle& side : {Triangle{0, 2, 1}, {0, 1, 3}, {1, 2, 3}, {2, 0, 3}}) add_side(side);
}

/// The nearest place is on a side that the point can see. Anything up to `enough` may come as 0.
double ConvexHull::distance(const Float3& point, double enough) const noexcept {
    const PointProbe probe{widen(point)};
    double nearest = HUGE_VAL;
    for (const Side& side : sides_) {
        const double height = dot(side.normal, probe.point) - side.level;
        if (height <= rounding_ || height >= nearest) continue;
        nearest = std::min(nearest, probe(corners_of(side))->distance);
        if (nearest <= enough) return 0;
    }
    return nearest == HUGE_VAL ? 0 : nearest;
}

void ConvexHull::add(const Float3& point) noexcept {
    const auto is_seen = [&](const Side& side) {
        return dot(side.normal, widen(point)) - side.level > rounding_;
    };
    edges_.clear();
    for (const Side& side : sides_) {
        for (std::size_t i = 0; i < 3 && is_seen(side); ++i) {
            const std::uint32_t from = side.corners[i];
            const std::uint32_t to = side.corners[(i + 1) % 3];
            auto* back = std::ranges::find(edges_, std::array{to, from});
            if (back == edges_.end()) {
                edges_.push_back({from, to});
                continue;
            }
            *back = edges_.back();
            edges_.pop_back();
        }
    }
    if (edges_.empty() || sides_.size() + edges_.size() > most_hull_sides ||
        points_.size() == max_hull_points)
        return;
    sides_.resize(sides_.size() - std::ranges::remove_if(sides_, is_seen).size());
    points_.push_back(point);
    for (const auto& [from, to] : edges_) add_side({from, to, points_.count() - 1});
}

bool ConvexHull::make(std::span<const Float3> cloud, double slack, double cell,
                      const Allocator& allocator) noexcept {
    outside_.clear();
    if (!points_.reserve(max_hull_points, allocator) || !sides_.reserve(most_hull_sides, allocator) ||
        !edges_.reserve(3 * most_hull_sides, allocator) || !outside_.reserve(cloud.size(), allocator))
        return false;
    rounding_ = slack * 0x1p-16;
    start(cloud, cell / 4);
    // These are the corners of most blocks, and leave little outside.
    for (std::uint32_t corner = 0; corner < 8; ++corner) {
        const auto sign = [&](std::uint32_t bit) { return (corner & bit) != 0 ? 1.0 : -1.0; };
        const Vector way{sign(1), 0.83 * sign(2), 0.67 * sign(4)};
        add(furthest(cloud, [&](const Vector& at) { return dot(at, way); }));
    }
    for (std::uint32_t i = 0; i < cloud.size(); ++i) {
        if (const double away = distance(cloud[i], slack); away > slack) outside_.push_back({away, i});
    }
    // A distance can only fall as the hull grows, so one that is still the greatest when measured again is.
    std::ranges::make_heap(outside_);
    while (!outside_.empty()) {
        std::ranges::pop_heap(outside_);
        auto& [away, number] = outside_.back();
        away = distance(cloud[number], slack);
        if (away > slack && away < outside_[0].first) {
            std::ranges::push_heap(outside_);
            continue;
        }
        if (away > slack) add(cloud[number]);
        outside_.pop_back();
    }
    return true;
}

bool ConvexHull::append_corners(Array<Eigen::Vector3f>& corners, const Allocator& allocator) const noexcept {
    std::array<bool, max_hull_points> is_used{};
    for (const Side& side : sides_) {
        for (const std::uint32_t corner : side.corners) is_used[corner] = true;
    }
    if (!corners.reserve_more(points_.size(), allocator)) return false;
    for (std::size_t i = 0; i < points_.size(); ++i) {
        if (is_used[i]) corners.push_back(to_eigen(points_[i]));
    }
    return true;
}

double ConvexHull::volume() const noexcept {
    double sum = 0;
    for (const Side& side : sides_) {
        const Corners corners = corners_of(side);
        sum += dot(widen(corners[0]) - widen(points_[0]), area_normal(corners)) / 6;
    }
    return sum;
}

double ConvexHull::way_out(const Vector& from, const Vector& direction) const noexcept {
    double nearest = HUGE_VAL;
    for (const Side& side : sides_) {
        const double depth = side.level - dot(side.normal, from);
        if (const double speed = dot(side.normal, direction); speed > 0)
            nearest = std::min(nearest, depth / speed);
    }
    return nearest == HUGE_VAL ? 0 : std::max(nearest, 0.0);
}

}  // namespace mordant::detail
