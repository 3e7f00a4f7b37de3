// The surface that a solid is cut from: the mesh's faces, welded, turned to agree, and closed.
#pragma once

#include <cstdint>

#include "mordant/solid.hpp"
#include "src/mesh/reader.hpp"
#include "src/solid/lattice.hpp"
#include "src/solid/shell/role.hpp"
#include "src/solid/stretch.hpp"

namespace mordant::detail {

struct SolidData;

/// What carrying attributes needs to know of a submesh.
struct SubmeshFrame {
    std::optional<std::uint32_t> last_vertex{};  ///< The highest that it uses.
    std::optional<Transform> transform{};
};

/// Two numbers as one that sorts by both, such as a submesh and one of its vertices.
constexpr std::uint64_t vertex_key(std::uint32_t upper, std::uint32_t lower) noexcept {
    return std::uint64_t{upper} << 32U | lower;
}

/// A source vertex. Those at one position share a knot.
struct Wedge {
    std::uint32_t submesh;
    std::uint32_t vertex;
    std::uint32_t knot;
};

/// Where the mesh has a face several times over, what each copy is for.
enum class Duty : std::uint8_t {
    bounds,
    lining,   ///< It faces into the material, and shows only through an opening.
    repeats,  ///< It never shows, so the tiles leave it out.
};

struct ShellFace {
    Triangle wedges;  ///< Counter-clockwise from outside.
    std::uint32_t hull = 0;
    std::uint32_t body = 0;  ///< Its part, or for a cavity the part round that.
    Role role = Role::outer;
    Duty duty = Duty::bounds;
    bool is_anchor = false;
    bool is_turned = false;
    bool encloses = false;  ///< It is one of the faces that close round its body, and not of a sheet.

    void turn() noexcept {
        std::swap(wedges[1], wedges[2]);
        is_turned = !is_turned;
    }
};

constexpr bool repeats_a_knot(const Triangle& knots) noexcept {
    return knots[0] == knots[1] || knots[1] == knots[2] || knots[2] == knots[0];
}

struct Shell {
    Array<Float3> points;    ///< By knot, in mesh space.
    Array<Wedge> wedges;     ///< The source's, and then those that only fills have.
    Array<ShellFace> faces;  ///< The source's, by number, and then the fills.
    /// For the edge from each corner of each face: a number that it shares with the faces across it.
    Array<Triangle> seams;
    std::uint32_t source_wedges = 0;
    std::uint32_t source_faces = 0;
    std::optional<Bounds> anchor_box;

    Vector point(std::uint32_t knot) const noexcept { return widen(points[knot]); }

    Triangle knots(const ShellFace& face) const noexcept {
        return {wedges[face.wedges[0]].knot, wedges[face.wedges[1]].knot, wedges[face.wedges[2]].knot};
    }
    Corners corners(const ShellFace& face) const noexcept {
        const auto [a, b, c] = knots(face);
        return {points[a], points[b], points[c]};
    }
    std::uint32_t submesh(const ShellFace& face) const noexcept { return wedges[face.wedges[0]].submesh; }
    Vector normal(const ShellFace& face) const noexcept { return normalized(area_normal(corners(face))); }

    /// One at a knot with the attributes of another. There must be room for it.
    std::uint32_t wedge_like(std::uint32_t wedge, std::uint32_t knot) noexcept {
        if (wedges[wedge].knot == knot) return wedge;
        wedges.push_back({wedges[wedge].submesh, wedges[wedge].vertex, knot});
        return wedges.count() - 1;
    }

    /// A face that repeats a knot has no area and closes nothing.
    bool is_collapsed(const ShellFace& face) const noexcept { return repeats_a_knot(knots(face)); }
    bool is_in_tiles(const ShellFace& face) const noexcept {
        return face.duty != Duty::repeats && !is_collapsed(face);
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
    static bool bounds_volume(const ShellFace& face) noexcept { return erodes(face.role) && face.encloses; }
};

inline Bounds bounds_of(const Corners& corners) noexcept {
    Bounds bounds{corners[0], corners[0]};
    for (const Float3& corner : corners) include(bounds, corner);
    return bounds;
}

inline double longest_edge(const Corners& corners) noexcept {
    const auto edge = [&](std::size_t a, std::size_t b) {
        return length(widen(corners[a]) - widen(corners[b]));
    };
    return std::max({edge(0, 1), edge(1, 2), edge(2, 0)});
}

/// Faces of kept submeshes are skin, and the others outer. Returns false when there is no memory.
bool read_shell(const MeshReader& mesh, std::span<const std::uint32_t> kept_submeshes, Shell& shell,
                Array<SubmeshFrame>& frames, const Allocator& allocator) noexcept;

/// Nothing for a choice that only gives matter.
inline std::optional<SolidPart::Kind> chosen_kind(const PartChoice& choice) noexcept {
    return choice.kind || choice.matter ? choice.kind : SolidPart::Kind::solid;
}

/// Closes the shell, gives each face its body and role, and gives the solid its parts and volume.
Result<void> mend_shell(Shell& shell, std::span<const PartChoice> choices, SolidData& solid,
                        const JobSystem& jobs) noexcept;

/// After that. Returns false when there is no memory.
bool number_seams(Shell& shell, const Allocator& allocator, const JobSystem& jobs) noexcept;

}  // namespace mordant::detail
