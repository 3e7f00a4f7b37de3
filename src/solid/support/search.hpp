// What has come loose.
//
// An edit can cut off only the pieces in the bricks that it changed, or that a blade passes through. If these
// suspects all still hang together, nothing is loose. Otherwise a flood goes out from each, and cuts the
// bricks on its way. With anchors it heads for those, and what it cannot leave is loose. Without, the floods
// get more and more room until only one has not come to an end, and that is the largest. So the cost follows
// the edit and what falls, and at worst the way to an anchor.
#pragma once

#include "src/solid/support/graph.hpp"

namespace mordant::detail {

/// Which of the pieces stay.
enum class Stays : std::uint8_t {
    anchored,  ///< Those that reach an anchor or a kept face.
    largest,   ///< Those that reach a kept face, or if none does, the largest.
    drawn,     ///< Those that reach one which is not hidden.
    nothing,
};

struct Flood {
    enum class End : std::uint8_t { loose, held, too_large, joins_another };

    Stretch members;  ///< Among those that were seen.
    double bulk = 0;
    End end = End::loose;
};

struct SearchLists {
    Array<std::size_t> offsets;
    PieceStore split;
    Array<std::uint32_t> keys;  ///< Of the suspects' bricks.
    Array<PieceName> suspects;
    Pool<std::uint32_t, std::uint64_t> seen;  ///< By piece: which flood reached it.
    Array<std::pair<std::uint32_t, Step>> queue;
    Array<Flood> floods;
    /// What falls. Their order, and that of their pieces, depends on the state alone.
    Array<Stretch> falls;
    Array<PieceName> falling;
};

// These find the pieces of some bricks again, and list what falls. They return false when there is no memory.

/// For bricks whose field has changed. With anchors, what is loose falls only if `may_fall` and some of it
/// was drawn. The rest of it is hidden, until it has support again.
[[nodiscard]] bool find_loose(Graph& graph, std::span<const std::uint32_t> keys, Stays stays, bool may_fall,
                              Workshop& shop) noexcept;

/// It leaves the graph split.
[[nodiscard]] bool find_severed(Graph& graph, const Damage& blade, Stays stays, Workshop& shop) noexcept;

}  // namespace mordant::detail
