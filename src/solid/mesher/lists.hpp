// The mesher's share of a lane.
#pragma once

#include "src/solid/field.hpp"
#include "src/solid/mesher/collapser.hpp"
#include "src/solid/mesher/halving.hpp"
#include "src/solid/mesher/writer.hpp"

namespace mordant::detail {

/// A point where the field is 0: on an edge of a fragment, where it is part of a rim, or of the lattice. It
/// has the same number as its place in the collapser, and those of rims come first.
struct Zero {
    /// The site that is left and the one that is gone. Or the lower node, and the line from there.
    std::uint32_t from;
    std::uint32_t to;
    float share;             ///< Of the way.
    bool is_pinned = false;  ///< Another brick has it too.
    bool is_dropped = false;
    std::uint16_t flats = 0;  ///< A bit for each that it lies on.
    float depth = -1;         ///< Below its body's surface, in cells, once thinning has asked.
};

/// The rest of a rim's zero. A rim runs on with what is left of the face on its left.
struct Rim {
    std::uint32_t patch;
    std::uint32_t next_at_site;
    std::uint32_t next_in_patch;
    std::uint32_t onward = no_number;
    std::uint32_t back = no_number;
    std::uint32_t first_onward = no_number;  ///< Before any were dropped.
    std::uint32_t stand_in = no_number;      ///< On a seam, caps have the point of one of its faces for both.
    std::uint32_t link = no_number;          ///< In its patch's outline.
};

struct PatchState {
    /// In the order of how little the field matters to it.
    enum class Kind : std::uint8_t { gone, rimmed, glowing, whole };

    Kind kind;
    std::uint32_t first_site;
    std::uint32_t first_rim = no_number;
    Stretch rim_points{};
};

/// A cell whose corners differ in sign, and whose cap is not one polygon.
struct RoughCell {
    const LayerCell* cell;
    unsigned straight_sides;  ///< As `simd::judge_cells` finds them.
};

/// A fragment that a rim crosses.
struct CrossedFragment {
    std::uint32_t fragment;
    std::uint16_t cell;
    std::uint16_t left;  ///< A bit for each corner.
};

/// Ends come in pairs: where a fragment's border enters the material, and where it leaves again.
struct RimEnd {
    std::uint32_t rim;
    std::uint32_t face;
    std::uint16_t tet;  ///< Eight times its cell, and its number there.
    std::uint16_t side;

    bool is_on_seam() const noexcept { return side >= FragmentCorner::source_edge; }
};

/// An end, in its order round the cap or among those that meet.
struct SortedEnd {
    std::uint32_t edge;
    double along;
    std::array<std::uint32_t, 2> ties;
    std::uint32_t end;

    auto operator<=>(const SortedEnd&) const = default;
};

/// What all the vertices at a zero have in common.
struct CapCorner {
    Float3 position;
    VertexOrigin origin;
    Float3 normal;
    float depth;
    std::uint32_t side;                     ///< That the first of them is mapped from, or 6.
    std::array<std::uint32_t, 6> vertices;  ///< The last for each side.
};

/// One of those vertices.
struct CapVertex {
    std::uint32_t corner;
    std::uint32_t look;  ///< As a `CapPoint` has it.
    std::uint32_t flat;  ///< Whose normal it has, on the edge between two.
    std::uint32_t owner;
};

/// A patch that has something to say about its face's remainder.
struct MarkedPatch {
    std::uint32_t face;
    const Brick* brick;
    std::uint32_t patch;
    PatchMark mark;
};

/// A corner of a marked patch.
struct RemainderPoint {
    std::uint32_t name;
    Float3 weights;
    bool is_used;
    bool starts_stretch;  ///< On a source edge: the stretch from here is one that a mark singles out.
};

struct MesherLists {
    explicit MesherLists(ScratchSet& of) noexcept : set(of) {}

    ScratchSet& set;
    TileWriter tile{set};
    Collapser collapser{set};
    Outline outline{set};
    Chart chart{set};
    Halver halver{set};

    Scratch<PatchState> patches{set};
    Scratch<bool> is_seam_taken{set};
    Scratch<std::uint32_t> first_rims{set};  ///< By site, of those between it and a lower one.

    // Of the layer in hand.
    Scratch<Zero> zeros{set};
    Scratch<Rim> rims{set};
    Scratch<CrossedFragment> crossed{set};
    Scratch<RimEnd> ends{set};  ///< In the order of their tetrahedra.
    Scratch<std::uint32_t> crossed_lines{
        set};  ///< Of the zeros after the rims': eight times the lower node, and the line.
    Scratch<std::uint32_t> quadrilaterals{set};  ///< The first of the two faces of each.
    simd::CellColumns mixed;
    Scratch<const LayerCell*> mixed_cells{set};
    /// For each edge of the lattice, by lower node and line: its zero plus `crossings_from`. Any lower number
    /// is of an earlier layer.
    Scratch<std::uint32_t> crossings{set};
    std::uint32_t crossings_from = 0;
    bool has_flats = false;
    std::array<Float3, 16> flat_normals{};
    Scratch<RoughCell> rough_cells{set};
    std::array<bool, simd::brick_nodes> is_plain{};  ///< By cell.
    std::array<Scratch<float>, 2> rim_points{Scratch<float>{set},
                                             Scratch<float>{set}};  ///< In their charts, by patch.
    Star star;
    Scratch<Place> normals{set};  ///< By face of the collapser.
    Scratch<simd::TriangleBlock> triangle_blocks{set};
    Scratch<std::array<std::uint32_t, 2>> opposed{set};
    Scratch<std::uint32_t> nearby{set};
    Scratch<std::uint32_t> corner_numbers{set};  ///< By zero.
    Scratch<std::uint32_t> cornered{set};        ///< The zeros that have one.
    Scratch<CapCorner> cap_corners{set};
    Scratch<CapVertex> cap_vertices{set};
    simd::NearColumns near;

    // Of the tetrahedron in hand.
    Scratch<SortedEnd> sorted_ends{set};
    Scratch<std::uint32_t> open_links{set};

    Scratch<MarkedPatch> marked{set};
    Scratch<RemainderPoint> remainder_points{set};
};

}  // namespace mordant::detail
