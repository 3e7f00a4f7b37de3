// The mesher's share of a lane.
#pragma once

#include "src/solid/field.hpp"
#include "src/solid/mesher/collapser.hpp"
#include "src/solid/mesher/halving.hpp"
#include "src/solid/mesher/writer.hpp"

namespace mordant::detail {

/// A point where the field is 0: on an edge of a fragment, where it is part of a rim, or of the lattice. It
/// has the same number as its place in the collapser.
struct Zero {
    /// The site that is left and the one that is gone. Or the lower node, and the line from there.
    std::uint32_t from;
    std::uint32_t to;
    float share;             ///< Of the way.
    bool is_pinned = false;  ///< Another brick or face has it too.
    bool is_dropped = false;
    std::uint16_t flats = 0;           ///< A bit for each that it lies on.
    std::uint32_t vertex = no_number;  ///< Its cap's, in the tile.
    float depth = -1;                  ///< Below its body's surface, in cells, once thinning has asked.

    // The rest is for rims, which run on with what is left of the face on their left.
    std::uint32_t patch = no_number;
    std::uint32_t onward = no_number;
    std::uint32_t back = no_number;
    std::uint32_t first_onward = no_number;  ///< Before any were dropped.
    std::uint32_t next_at_site = no_number;
    std::uint32_t next_in_patch = no_number;
    std::uint32_t stand_in = no_number;  ///< On a seam, caps have the point of one of its faces for both.
    std::uint32_t link = no_number;      ///< In its patch's outline.

    bool is_rim() const noexcept { return patch != no_number; }
};

struct PatchState {
    /// In the order of how little the field matters to it.
    enum class Kind : std::uint8_t { gone, rimmed, glowing, whole };

    Kind kind;
    std::uint32_t first_rim = no_number;
    Stretch rim_points{};
};

/// Ends come in pairs: where a fragment's border enters the material, and where it leaves again.
struct RimEnd {
    std::uint32_t rim;
    std::uint32_t side;
    std::uint32_t face;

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

/// The glow at a place along a patch's side.
struct SideSample {
    float along;
    float glow;
    bool is_kept = false;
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
    /// For each edge of the lattice, by lower node and line: its zero plus `crossings_from`. Any lower number
    /// is of an earlier layer.
    Scratch<std::uint32_t> crossings{set};
    std::uint32_t crossings_from = 0;
    bool has_flats = false;
    std::array<Float3, 16> flat_normals{};
    Scratch<const LayerCell*> rough_cells{set};
    std::array<bool, simd::brick_nodes> is_plain{};  ///< By cell.
    std::array<Scratch<float>, 2> rim_points{Scratch<float>{set},
                                             Scratch<float>{set}};  ///< In their charts, by patch.
    Scratch<float> rooms{set};  ///< By zero: the least field at a site that is left on its edge.
    Scratch<std::uint32_t> nearby{set};
    Scratch<std::uint32_t> face_slices{set};
    std::array<Scratch<float>, 3> face_normals{Scratch<float>{set}, Scratch<float>{set}, Scratch<float>{set}};

    // Of the tetrahedron in hand.
    Scratch<RimEnd> ends{set};
    Scratch<SortedEnd> sorted_ends{set};
    Scratch<std::uint32_t> open_links{set};

    Scratch<std::uint32_t> next_looks{set};  ///< By vertex of the layer's caps: another at the same zero.
    Scratch<SideSample> samples{set};
    Scratch<MarkedPatch> marked{set};
    Scratch<RemainderPoint> remainder_points{set};
};

}  // namespace mordant::detail
