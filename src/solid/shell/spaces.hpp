// Which sides of faces look into the same space. Side `2 * face` is a face's front, and the next is its back.
#pragma once

#include "src/solid/shell/stages.hpp"

namespace mordant::detail {

/// Each array but the last holds disjoint sets, with every entry its set's lowest.
struct Spaces {
    Array<std::uint32_t> of_side;
    Array<std::uint32_t> groups;  ///< Of the faces that have a space in common, or a chain of them.
    Array<std::uint32_t> hulls;   ///< Of the groups that meet along an edge and leave each other open there.
    Array<bool> is_unsure;        ///< By face: a double, at an edge round which faces lie in no clear order.
};

/// Returns false when there is no memory.
bool find_spaces(const Mending& mending, std::span<const bool> is_double, Spaces& spaces) noexcept;

/// Sums over faces, from which comes the volume between them and their own centre, even if they are open.
struct Cone {
    double area = 0;  ///< Twice over, as are the next two.
    Vector normal;
    Vector middle;
    double volume = 0;  ///< Six times over, from the origin.

    void add(const Corners& corners, const Vector& origin, double sign = 1) noexcept {
        const Vector own = area_normal(corners) * sign;
        const Vector centre =
            (widen(corners[0]) + widen(corners[1]) + widen(corners[2])) * (1.0 / 3) - origin;
        area += length(own);
        normal = normal + own;
        middle = middle + centre * length(own);
        volume += dot(centre, own);
    }
    double about_centre() const noexcept { return area == 0 ? 0 : volume - dot(middle, normal) / area; }
};

}  // namespace mordant::detail
