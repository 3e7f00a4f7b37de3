// Cuts a face with the lattice's planes, and decides every side exactly.
//
// Knots are rounded to integers, and the whole surface is then imagined to move by (e, e², e³) for a
// vanishing e. No knot then lies on a plane, no edge meets a line of the lattice, and no face meets a node.
// A point is named by the two things that it lies on, and is worked out afresh from the face's knots, so
// every face, cell and brick that has it agrees on it.
#pragma once

#include <array>
#include <cassert>
#include <cstdint>
#include <optional>

#include "src/solid/lattice.hpp"

namespace mordant::detail {

inline constexpr std::int32_t family_count = 6;

/// x, y, z, x - y, y - z or x - z.
template <class Number>
constexpr Number family_value(std::int32_t family, const std::array<Number, 3>& p) noexcept {
    const auto axis = static_cast<std::size_t>(family);
    return family < 3 ? p[axis] : p[axis == 4 ? 1 : 0] - p[axis == 3 ? 1 : 2];
}

/// For each family: 2k on its plane k, and 2k + 1 between that plane and the next.
using Levels = std::array<std::int32_t, family_count>;

/// What an edge of a polygon lies on: plane `k` of a family, or the face's edge from its corner `k`.
struct Carrier {
    static constexpr std::int32_t source_edge = family_count;

    std::int32_t family;
    std::int32_t k;

    bool is_source_edge() const noexcept { return family == source_edge; }
    bool operator==(const Carrier&) const = default;
};

/// Where two carriers meet.
struct Meeting {
    Levels levels{};
    std::array<double, 3> weights{};  ///< Of the face's corners.
    Vector place;                     ///< In cells.
    /// On a line of the lattice: bit a is set if it runs along axis a. The face adds `step` to the winding
    /// count along it.
    std::uint8_t line = 0;
    std::int8_t step = 0;
};

/// Convex. A triangle gains at most one point from each side of the cell and of the tetrahedron.
struct Polygon {
    struct Point {
        Levels levels;
        Carrier leaves;  ///< Of the edge to the next point.
        std::uint32_t site;
    };

    std::array<Point, 16> points;
    std::size_t count = 0;

    void add(const Point& point) noexcept {
        assert(count < points.size());
        points[count++] = point;
    }
    const Point& after(std::size_t i) const noexcept { return points[i + 1 == count ? 0 : i + 1]; }
    const Point& before(std::size_t i) const noexcept { return points[(i == 0 ? count : i) - 1]; }

    std::pair<std::int32_t, std::int32_t> level_range(std::int32_t family) const noexcept;

    /// Those of its inside, once no plane crosses it.
    Levels inner_levels() const noexcept;
};

/// A cell and one of its tetrahedra.
struct TetPlace {
    Int3 cell;
    std::uint8_t tet;

    /// A point on a plane counts as above it.
    explicit TetPlace(const Levels& levels) noexcept : cell{levels[0] >> 1, levels[1] >> 1, levels[2] >> 1} {
        const auto is_above = [&](std::int32_t family) {
            return levels[static_cast<std::size_t>(family)] >= 2 * family_value(family, cell);
        };
        tet = tet_of(is_above(3), is_above(4), is_above(5));
    }

    /// The family of the side that lies opposite one of the tetrahedron's nodes.
    std::int32_t family_opposite(std::size_t node) const noexcept {
        const auto& axes = tet_axes[tet];
        if (node == 0 || node == 3) return axes[node == 0 ? 0 : 2];
        constexpr std::array<std::int32_t, 3> by_axis_left_out{4, 5, 3};
        return by_axis_left_out[axes[node == 1 ? 2 : 0]];
    }
};

/// The integers that stand for positions: `1 << shift` of them to a cell, and all below 2^29.
struct IntegerGrid {
    Lattice lattice;
    std::int32_t shift;

    explicit IntegerGrid(const Lattice& of) noexcept;
    std::array<std::int64_t, 3> round(const Float3& position) const noexcept;
};

class FaceCutter {
public:
    FaceCutter(const IntegerGrid& grid, const std::array<std::uint32_t, 3>& knots,
               const Corners& corners) noexcept;

    Polygon whole() const noexcept;
    /// What lies in the cells from `low` up to, but not including, `low + size`. It may have no points.
    Polygon within(const Int3& low, std::int32_t size) const noexcept;
    /// Where the row of nodes at `y` and `z` passes through the face, if it does.
    std::optional<Meeting> on_row(std::int32_t y, std::int32_t z) const noexcept;

    Meeting meet(const Carrier& arriving, const Carrier& leaving) const noexcept;

    /// Moves the part of `rest` below a plane that crosses it into `below`. `name(carrier, plane)` makes each
    /// new point.
    template <class Name>
    void split(Polygon& rest, const Carrier& plane, Polygon& below, const Name& name) const noexcept {
        const auto family = static_cast<std::size_t>(plane.family);
        std::array<std::int32_t, std::tuple_size_v<decltype(rest.points)> + 1> sides;
        for (std::size_t i = 0; i < rest.count; ++i) sides[i] = rest.points[i].levels[family] - 2 * plane.k;
        sides[rest.count] = sides[0];
        Polygon above;
        below.count = 0;
        for (std::size_t i = 0; i < rest.count; ++i) {
            const Polygon::Point& point = rest.points[i];
            const std::int32_t here = sides[i];
            const std::int32_t next = sides[i + 1];
            if (here != 0) (here < 0 ? below : above).add(point);
            if (here != 0 && (next == 0 || (here < 0) == (next < 0))) continue;
            const Polygon::Point on_plane = here != 0 ? name(point.leaves, plane) : point;
            (next < 0 ? below : above).add(on_plane);
            Polygon& left_behind = next < 0 ? above : below;
            left_behind.add(on_plane);
            left_behind.points[left_behind.count - 1].leaves = plane;
        }
        rest.count = above.count;
        for (std::size_t i = 0; i < above.count; ++i) rest.points[i] = above.points[i];
    }

    /// Cuts `rest` with every `step`th plane of the families from `First` to `Last`, and visits each piece.
    template <std::int32_t First, std::int32_t Last, class Name, class Visit>
    void slice(Polygon& rest, std::int32_t step, const Name& name, const Visit& visit) const noexcept {
        if constexpr (First > Last) {
            visit(rest);
        } else {
            const auto [low, high] = rest.level_range(First);
            Polygon below;
            // Only the diagonal families have negative levels, and their step is 1.
            for (std::int32_t k = ((low >> 1) / step + 1) * step; 2 * k < high; k += step) {
                split(rest, {First, k}, below, name);
                slice<First + 1, Last>(below, step, name, visit);
            }
            slice<First + 1, Last>(rest, step, name, visit);
        }
    }

    /// For those that need no sites.
    auto unnamed() const noexcept {
        return [this](const Carrier& carrier, const Carrier& plane) {
            return Polygon::Point{meet(carrier, plane).levels, carrier, 0};
        };
    }

private:
    using Long3 = std::array<std::int64_t, 3>;

    Levels levels_of_corner(std::size_t number) const noexcept;
    Meeting corner(std::size_t number) const noexcept;
    Meeting on_edge(const Carrier& edge, const Carrier& plane) const noexcept;
    Meeting on_line(const Carrier& first, const Carrier& second) const noexcept;
    void locate(Meeting& meeting, std::size_t from) const noexcept;

    std::int32_t shift_;
    std::array<std::uint32_t, 3> knots_;
    std::array<Long3, 3> integers_;
};

}  // namespace mordant::detail
