// What hangs together within one tile.
//
// Two nodes are joined when the field is positive at both, and they share a tetrahedron with material left in
// it. So no tetrahedron has material of two pieces, and turning the field over at one piece's nodes takes
// exactly that piece. That holds between volumes and sheets too, since one's positive nodes are among the
// other's.
#pragma once

#include <algorithm>
#include <span>

#include "src/solid/lattice.hpp"

namespace mordant::detail {

struct TilePieces {
    struct Marks {
        bool is_anchored : 1;  ///< By something in this tile.
        bool is_hidden : 1;    ///< It is loose, but had not been drawn, so it did not fall.
        bool is_gone : 1;      ///< It fell, and has no nodes.

        // Within an update.
        bool is_suspect : 1;
        bool is_seen : 1;
        bool is_supported : 1;
        bool is_falling : 1;
    };

    /// Pieces count from 1, in the order of their first nodes. 0 is for a node with no material.
    std::array<std::uint16_t, simd::tile_nodes> of_node{};
    std::array<Marks, 1 + (tile_cells + 1) * (tile_cells + 1) * (tile_cells + 1)> marks{};
    std::uint16_t count = 0;

    std::span<const Marks> all() const noexcept { return std::span{marks}.subspan(1, count); }

    bool is_drawn(std::size_t node) const noexcept {
        return of_node[node] != 0 && !marks[of_node[node]].is_hidden;
    }
    bool hides_any() const noexcept {
        return std::ranges::any_of(all(), [](const Marks& piece) { return piece.is_hidden; });
    }
};

struct PieceName {
    std::uint32_t tile;
    std::uint16_t piece;

    auto operator<=>(const PieceName&) const = default;
};

}  // namespace mordant::detail
