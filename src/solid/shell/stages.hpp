// The stages that close a shell, in their order. Those that return a bool return false when there is no
// memory.
#pragma once

#include "src/base/parallel.hpp"
#include "src/solid/shell/edges.hpp"

namespace mordant::detail {

/// A face of a polygon that the mesh has several copies of.
struct Double {
    std::uint32_t stack;  ///< The lowest face of all the copies.
    std::uint32_t copy;   ///< The lowest face of its own.
    std::uint32_t face;
    bool is_reversed;  ///< Against the first copy.

    auto operator<=>(const Double&) const = default;
};

/// Faces that meet along edges, with their fills. Each is judged by itself. A part is the hulls of one kind
/// that touch.
struct Hull {
    SolidPart part{};
    bool is_kept = true;  ///< Whether all of its faces are.
    /// As the artist has it. A hull with two sides goes by the copies that come first.
    bool faces_inward = false;

    double gap = 0;  ///< The widest crack that it was closed across.
    double fill_area = 0;
    double warped_area = 0;  ///< Of the fills that are far from flat, as that of a cape's outline is.
    double flat_area = 0;    ///< Of those that lie in one plane, as a base does.
    double loose_area = 0;   ///< Of those that are not even made of flat sides.

    double area = 0;  ///< Of its own faces.
    double lined_area = 0;
    double volume = 0;  ///< With its fills, and negative if its faces point inward.
    Bounds bounds{};
    bool is_sheet = false;  ///< Unless it turns out to be a cavity.
    bool may_be_cavity = false;
    bool is_panel = false;  ///< A sheet that erodes with the solids that it is set in.

    std::uint32_t container = no_number;  ///< The smallest hull round it that might make it a cavity.
    std::uint32_t content = no_number;    ///< If it faces inward, the largest within it that does not.
    std::optional<SolidPart::Kind> chosen{};
};

/// What the stages hand on.
struct Mending {
    Shell& shell;
    const Allocator& allocator;
    const JobSystem& jobs;
    EdgeTable edges{};
    Cracks cracks{};
    Array<Double> doubles{};  ///< In order.
    Array<Hull> hulls{};      ///< In the order of their first faces.

    [[nodiscard]] bool list_edges() noexcept { return edges.build(shell, cracks, allocator, jobs); }
};

/// Lists the doubles afresh, and then the edges without their later copies.
bool find_doubles(Mending& mending) noexcept;

/// Finds the open edges that nearly meet, and leaves the doubles and the edges as they then are.
bool find_cracks(Mending& mending, double diagonal) noexcept;

/// What `turn_faces` finds of each source face.
enum class Lie : std::uint8_t {
    outer,   ///< It parts its hull from what is outside.
    inner,   ///< Its hull lies on both sides.
    fin,     ///< Its hull lies on neither.
    unsure,  ///< It is left as the artist has it, copies and all.
};

/// Numbers the hulls, and turns each face to agree with the rest of its own. It settles the doubles, and
/// leaves the edges as they then are.
bool turn_faces(Mending& mending) noexcept;

/// Chooses which copies bound anything, given how the first copy of each lies and whether it should turn.
void settle_doubles(Mending& mending, std::span<const Lie> lies, std::span<const bool> should_turn) noexcept;

/// These two add the fills that leave no hull an open edge.
bool fill_openings(Mending& mending, const Bounds& bounds) noexcept;
bool bridge_cracks(Mending& mending) noexcept;

/// Measures the hulls, and finds those that enclose nothing.
bool find_sheets(Mending& mending) noexcept;

/// Finds each hull's container and content.
bool find_nesting(Mending& mending) noexcept;

/// Gives each hull its kind, and its volume as that kind.
Result<void> classify_hulls(Mending& mending, double diagonal) noexcept;

bool find_panels(Mending& mending) noexcept;

}  // namespace mordant::detail
