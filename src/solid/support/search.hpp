// What still holds each of a carving's pieces up.
//
// Bricks' pieces are the vertices of a graph, linked where they share a node. An edit can cut off only the
// pieces in the bricks that it changed. If these suspects all still hang together, nothing is loose.
// Otherwise a flood from each heads for the anchors, and cuts the bricks on its way. What it cannot leave is
// loose, unless it reached no anchor at rest either. So the cost follows the edit and what falls, and at
// worst the way to an anchor.
#pragma once

#include "src/base/pool.hpp"
#include "src/solid/stretch.hpp"
#include "src/solid/support/pieces.hpp"

namespace mordant::detail {

struct CarvingState;
struct Workshop;

struct FloodLists {
    /// From a piece into a brick beside its own, which need not be cut yet.
    struct Step {
        std::uint32_t rank;
        std::uint32_t brick;
        PieceName from;

        auto operator<=>(const Step&) const = default;
    };

    Pool<std::uint32_t, std::uint64_t> seen;  ///< By piece: which flood reached it.
    Array<Step> queue;
};

struct SearchLists {
    FloodLists now;
    FloodLists at_rest;
    Array<bool> is_supported;  ///< By flood.
    Array<PieceName> stack;

    /// What falls. Their order, and that of their pieces, depends on the state alone.
    Array<Stretch> falls;
    Array<PieceName> falling;
};

/// Finds the pieces of the pending bricks, and lists what falls: whatever is loose, if any of it was drawn
/// and `may_fall`. The rest of what is loose is hidden, until it has support again. Each brick in which that
/// changes anything joins the pending ones. Returns false when there is no memory.
[[nodiscard]] bool find_loose_pieces(const CarvingState& state, bool may_fall, Workshop& shop) noexcept;

}  // namespace mordant::detail
