// Cuts one brick. The result depends on the solid alone, and not on which bricks were cut before.
#pragma once

#include "src/solid/brick/brick.hpp"
#include "src/solid/brick/cutter.hpp"
#include "src/solid/work/shelf.hpp"

namespace mordant::detail {

struct Lane;

struct PlacedFragment {
    Fragment fragment;
    std::uint16_t cell;
};

/// A brick's columns in the making, and what it takes to make them.
struct CutLists {
    explicit CutLists(ScratchSet& of) noexcept : set(of) {}

    ScratchSet& set;
    Scratch<Layer> layers{set};
    Scratch<Member> members{set};
    Scratch<LayerCell> cells{set};
    Scratch<std::int32_t> windings{set};
    Scratch<std::uint32_t> first_piercings{set};  ///< By node, as those are.
    Scratch<Piercing> piercings{set};
    Scratch<Patch> patches{set};
    Scratch<simd::Facet> facets{set};
    Scratch<simd::BoxBlock> boxes{set};
    Scratch<BundledPatch> bundled{set};
    Scratch<PatchSide> sides{set};
    Scratch<BorderSite> borders{set};
    Scratch<InnerSite> inner_sites{set};
    Scratch<Fragment> fragments{set};
    Scratch<FragmentCorner> corners{set};
    Scratch<Site> sites{set};
    Scratch<SiteWeights> weights{set};

    /// The faces and bodies that may be in the brick, or the seams that are.
    Scratch<std::uint64_t> entries{set};
    Scratch<PlacedFragment> unsorted{set};  ///< Of the layer in hand.
    Scratch<FragmentCorner> unsorted_corners{set};
    Scratch<std::uint16_t> fragment_cells{set};  ///< Once those are sorted.
    Scratch<std::uint32_t> counts{set};

    // Of the patch in hand.
    Scratch<Levels> levels{set};
    Scratch<std::uint16_t> next_on_border{set};
    Scratch<std::uint32_t> on_lines{set};  ///< The site where each two planes meet, among the brick's.
};

// The stages of `Brick::make`, which return false if there was no room.

/// Adds a face's patch, if it has one, with its fragments among the unsorted.
bool cut_patch(const SolidData& solid, const Int3& first_node, std::uint32_t face, CutLists& lists) noexcept;

/// Gives a layer that has its patches its cells, and with a `first_winding`, that of the brick's first node,
/// its nodes. A layer that has nothing is left out.
bool add_layer(Layer layer, std::optional<std::int32_t> first_winding, CutLists& lists) noexcept;

}  // namespace mordant::detail
