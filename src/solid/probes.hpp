// What a ray and a point each make of one triangle.
#pragma once

#include <optional>

#include "mordant/brush.hpp"
#include "src/mesh/reader.hpp"
#include "src/solid/lattice.hpp"

namespace mordant::detail {

struct Touch {
    double distance;
    Vector weights;  ///< Of the triangle's corners.
};

inline Vector place_on(const Corners& corners, const Vector& weights) noexcept {
    return widen(corners[0]) * weights.x + widen(corners[1]) * weights.y + widen(corners[2]) * weights.z;
}

/// Three axes at right angles, from a probe's own place.
struct ProbeFrame {
    Vector origin;
    std::array<Vector, 3> axes{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
};

/// The lowest and the highest coordinates of something, in such a frame.
using FramedBox = std::array<Vector, 2>;

class RayProbe {
public:
    /// `direction` has unit length.
    RayProbe(const Vector& from, const Vector& direction) noexcept
        : from_(from),
          direction_(direction),
          side_(
              normalized(cross(direction, std::abs(direction.x) < 0.5 ? Vector{1, 0, 0} : Vector{0, 1, 0}))),
          up_(cross(direction, side_)) {}

    Vector at(double distance) const noexcept { return from_ + direction_ * distance; }

    ProbeFrame frame() const noexcept { return {from_, {side_, up_, direction_}}; }
    static double least_distance(const FramedBox& box) noexcept {
        const auto& [low, high] = box;
        return std::max(low.x, low.y) > 0 || std::min({high.x, high.y, high.z}) < 0 ? HUGE_VAL : low.z;
    }

    /// Two triangles work out their shared edge from the same numbers, so no ray slips between them.
    std::optional<Touch> operator()(const Corners& corners) const noexcept {
        std::array<Vector, 3> seen;
        for (std::size_t i = 0; i < 3; ++i) {
            const Vector arm = widen(corners[i]) - from_;
            seen[i] = {dot(arm, side_), dot(arm, up_), dot(arm, direction_)};
        }
        const Vector areas{cross(seen[1], seen[2]).z, cross(seen[2], seen[0]).z, cross(seen[0], seen[1]).z};
        const auto [least, most] = std::minmax({areas.x, areas.y, areas.z});
        const double sum = areas.x + areas.y + areas.z;
        if ((least < 0 && most > 0) || sum == 0) return {};
        const Vector weights{areas.x / sum, areas.y / sum, areas.z / sum};
        const double distance = dot(weights, {seen[0].z, seen[1].z, seen[2].z});
        return distance >= 0 ? std::optional{Touch{distance, weights}} : std::nullopt;
    }

    /// The distances between which it is within `margin` of a box. The first is the larger if it misses.
    std::pair<double, double> within(const Bounds& box, double margin) const noexcept {
        std::pair<double, double> stretch{0, HUGE_VAL};
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const double below = box.low[axis] - margin - to_array(from_)[axis];
            const double above = box.high[axis] + margin - to_array(from_)[axis];
            const double speed = to_array(direction_)[axis];
            if (speed == 0 && (below > 0 || above < 0)) return {HUGE_VAL, 0};
            if (speed == 0) continue;
            const auto [enters, leaves] = std::minmax({below / speed, above / speed});
            stretch = {std::max(stretch.first, enters), std::min(stretch.second, leaves)};
        }
        return stretch;
    }

private:
    Vector from_;
    Vector direction_;
    Vector side_;
    Vector up_;
};

inline Corners in_cells(const Lattice& lattice, Corners corners) noexcept {
    for (Float3& corner : corners) corner = narrow(lattice.in_cells(widen(corner)));
    return corners;
}

inline Bounds in_cells(const Lattice& lattice, const Bounds& box) noexcept {
    return {narrow(lattice.in_cells(widen(box.low))), narrow(lattice.in_cells(widen(box.high)))};
}

/// What planes leave of a triangle.
struct Clipped {
    std::array<Vector, max_planes + 4> points;
    std::size_t count = 3;

    explicit Clipped(const Corners& corners) noexcept {
        std::ranges::transform(corners, points.begin(), widen);
    }

    /// Where a linear `height(point)` is at most 0.
    template <class Height>
    void keep_below(const Height& height) noexcept {
        std::array<Vector, std::tuple_size_v<decltype(points)>> kept;
        std::size_t size = 0;
        for (std::size_t i = 0; i < count && size + 2 <= kept.size(); ++i) {
            const Vector& next = points[i + 1 == count ? 0 : i + 1];
            const double here = height(points[i]);
            const double there = height(next);
            if (here <= 0) kept[size++] = points[i];
            if ((here <= 0) != (there <= 0))
                kept[size++] = points[i] + (next - points[i]) * (here / (here - there));
        }
        std::copy_n(kept.begin(), count = size, points.begin());
    }

    /// The triangle of its fan that ends at point `i`, from 2 on.
    Corners fan(std::size_t i) const noexcept {
        return {narrow(points[0]), narrow(points[i - 1]), narrow(points[i])};
    }
};

struct PointProbe {
    Vector point;

    ProbeFrame frame() const noexcept { return {point}; }
    static double least_distance(const FramedBox& box) noexcept {
        const auto& [low, high] = box;
        return length({std::max({low.x, -high.x, 0.0}), std::max({low.y, -high.y, 0.0}),
                       std::max({low.z, -high.z, 0.0})});
    }

    std::optional<Touch> operator()(const Corners& corners) const noexcept {
        const std::array arms{widen(corners[0]) - point, widen(corners[1]) - point,
                              widen(corners[2]) - point};
        const Vector normal = area_normal(corners);
        const auto area = [&](std::size_t a, std::size_t b) { return dot(cross(arms[a], arms[b]), normal); };
        const Vector areas{area(1, 2), area(2, 0), area(0, 1)};
        if (std::min({areas.x, areas.y, areas.z}) > 0) {
            const double sum = areas.x + areas.y + areas.z;
            return Touch{std::abs(dot(arms[0], normal)) / length(normal),
                         {areas.x / sum, areas.y / sum, areas.z / sum}};
        }
        Touch nearest{HUGE_VAL, {}};
        for (std::size_t i = 0; i < 3; ++i) {
            const Vector along = arms[(i + 1) % 3] - arms[i];
            const double squared = dot(along, along);
            const double share = squared == 0 ? 0 : std::clamp(-dot(arms[i], along) / squared, 0.0, 1.0);
            const double distance = length(arms[i] + along * share);
            std::array<double, 3> weights{};
            weights[i] = 1 - share;
            weights[(i + 1) % 3] = share;
            if (distance < nearest.distance) nearest = {distance, {weights[0], weights[1], weights[2]}};
        }
        return nearest;
    }
};

}  // namespace mordant::detail
