// Finds a tile's pieces, and those that they join in the tiles round it.
#pragma once

#include "src/solid/mesher/lane.hpp"

namespace mordant::detail {

/// Of the field that `read_field` left in the lane. It marks only which are anchored.
void find_pieces(const SolidData& solid, std::uint32_t tile, Lane& lane, TilePieces& pieces) noexcept;

/// Calls `visit(ours, PieceName theirs)` for the pieces that share a node across a tile's border, some pairs
/// more than once. `pieces_of(tile)` gives a tile's pieces, which must stay where they are meanwhile.
template <class PiecesOf, class Visit>
void for_each_link(const SolidData& solid, std::uint32_t tile, const PiecesOf& pieces_of,
                   const Visit& visit) {
    const TilePieces& here = pieces_of(tile);
    solid.for_each_tile_round(tile, [&](std::uint32_t other, const Int3& offset) {
        if (other == tile) return;
        const TilePieces& there = pieces_of(other);
        std::pair<std::uint16_t, std::uint16_t> last;
        for_each_shared_node(offset, 0, [&](std::uint16_t ours, std::uint16_t theirs) {
            const std::pair link{here.of_node[ours], there.of_node[theirs]};
            if (link == last || link.first == 0 || link.second == 0) return;
            last = link;
            visit(link.first, PieceName{other, link.second});
        });
    });
}

}  // namespace mordant::detail
