// Triangulates rings of points in a plane, for caps, faces and the fills of openings.
//
// Whatever rounding has done to a ring, each of its edges ends up in one triangle and each new edge in two,
// so the result is closed. No point is dropped, even from a straight line: a neighbour has it too.
#pragma once

#include <cmath>
#include <cstdint>
#include <span>

#include "src/base/function_ref.hpp"

namespace mordant::detail {

struct Point2 {
    double x = 0, y = 0;
};

/// A ring is a circular list of these, within a square of about one unit.
struct RingPoint {
    Point2 at;
    std::uint32_t vertex;
    std::uint32_t previous;
    std::uint32_t next;
};

/// Twice the triangle's area, and positive if it runs counter-clockwise.
inline double turn(const Point2& a, const Point2& b, const Point2& c) noexcept {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/// Points this near to a line count as on it. They were worked out in float32.
inline constexpr double line_slack = 0x1p-21;

inline bool is_clearly_right(const Point2& a, const Point2& b, const Point2& point) noexcept {
    return turn(a, b, point) < -line_slack * (std::abs(b.x - a.x) + std::abs(b.y - a.y));
}

/// Twice the area, and positive if the ring runs counter-clockwise.
double ring_area(std::span<const RingPoint> points, std::uint32_t start) noexcept;

bool ring_holds(std::span<const RingPoint> points, std::uint32_t start, const Point2& point) noexcept;

/// The point of a ring that is furthest along x.
std::uint32_t rightmost(std::span<const RingPoint> points, std::uint32_t start) noexcept;

/// Makes a clockwise hole part of the ring around it, by an edge there and back from the hole's rightmost
/// point. Holes join from right to left. It fills the points at `spare` and `spare + 1`.
void join_hole(std::span<RingPoint> points, std::uint32_t ring, std::uint32_t hole,
               std::uint32_t spare) noexcept;

/// Takes a counter-clockwise ring apart into triangles of its vertices. Time is linear beyond a thousand
/// points, where it stops making sure that they do not overlap.
void clip_ears(std::span<RingPoint> points, std::uint32_t start,
               FunctionRef<void(std::uint32_t, std::uint32_t, std::uint32_t)> emit) noexcept;

}  // namespace mordant::detail
