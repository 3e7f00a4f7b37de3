// The surface that a solid is cut from: the mesh's faces, welded, with their openings filled.
#pragma once

#include <cstdint>

#include "src/solid/data.hpp"

namespace mordant::detail {

/// A source vertex. Those at one position share a knot.
struct Wedge {
    std::uint32_t submesh;
    std::uint32_t vertex;
    std::uint32_t knot;
};

struct ShellFace {
    Triangle wedges;  ///< Counter-clockwise from outside.
    std::uint32_t part = 0;
    /// The part whose volume it bounds. The sheets share `Shell::sheet_body`.
    std::uint32_t body = 0;
    Role role = Role::outer;
    bool is_anchor = false;
};

struct Shell {
    Array<Float3> points;  ///< By knot, in mesh space.
    Array<Wedge> wedges;
    Array<ShellFace> faces;   ///< The source's, by number, and then the fills.
    Array<Stretch> openings;  ///< The faces of each fill, until the parts are classified.
    std::uint32_t source_faces = 0;
    std::uint32_t sheet_body = 0;
    std::optional<Bounds> anchor_box;

    Triangle knots(const ShellFace& face) const noexcept {
        return {wedges[face.wedges[0]].knot, wedges[face.wedges[1]].knot, wedges[face.wedges[2]].knot};
    }
    Corners corners(const ShellFace& face) const noexcept {
        const auto [a, b, c] = knots(face);
        return {points[a], points[b], points[c]};
    }
    std::uint32_t submesh(const ShellFace& face) const noexcept { return wedges[face.wedges[0]].submesh; }

    /// A face that repeats a knot has no area and closes nothing.
    bool is_collapsed(const ShellFace& face) const noexcept {
        const auto [a, b, c] = knots(face);
        return a == b || b == c || c == a;
    }
    /// With some slack, so that a box that ends on a face has that face.
    bool reaches_anchor_box(const Bounds& bounds, double cell) const noexcept {
        for (std::size_t axis = 0; anchor_box && axis < 3; ++axis) {
            if (bounds.low[axis] > anchor_box->high[axis] + cell / 64 ||
                bounds.high[axis] < anchor_box->low[axis] - cell / 64)
                return false;
        }
        return true;
    }
    /// Whether it is part of the closed surface round something that erodes.
    bool bounds_volume(const ShellFace& face) const noexcept {
        return has_fragments(face.role) && face.body != sheet_body;
    }
};

inline double longest_edge(const Corners& corners) noexcept {
    const auto edge = [&](std::size_t a, std::size_t b) {
        return length(widen(corners[a]) - widen(corners[b]));
    };
    return std::max({edge(0, 1), edge(1, 2), edge(2, 0)});
}

/// Faces of kept submeshes are skin, and the others outer. Returns false when there is no memory.
bool read_shell(const MeshReader& mesh, std::span<const std::uint32_t> kept_submeshes, Shell& shell,
                Array<SubmeshFrame>& frames, const Allocator& allocator) noexcept;

/// Numbers the parts, and adds the fills that close each. Returns false when there is no memory.
bool close_parts(Shell& shell, Array<SolidPart>& parts, const Allocator& allocator) noexcept;

/// Decides what each of `solid.parts` is, turns the faces that need it, and gives each its body and role.
Result<void> classify_parts(Shell& shell, std::span<const PartChoice> choices, SolidData& solid,
                            const Allocator& allocator) noexcept;

}  // namespace mordant::detail
