// Triangulates rings of points in a plane, for caps and for the fills of openings.
//
// Whatever rounding has done to a ring, each of its edges ends up in one triangle and each new edge in two,
// so the result is closed. No point is dropped, even from a straight line: a neighbour has it too.
#pragma once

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
