// Damage by blocks, which have each node once.
#pragma once

#include "src/solid/blocks.hpp"
#include "src/solid/carving/damage.hpp"
#include "src/solid/carving/tile_set.hpp"

namespace mordant::detail {

using BlockDamage = std::array<std::int16_t, block_nodes>;

/// A node that no tile keeps has no damage.
inline BlockDamage gather_block(const SolidData& solid, const Damage& damage, std::uint32_t key) noexcept {
    BlockDamage block;
    block.fill(no_damage);
    for_each_tile_of_block(solid, key, [&](std::uint32_t tile, std::int32_t corner) {
        if (const std::int16_t* nodes = damage.of(tile))
            for_each_block_node(corner,
                                [&](std::size_t place, std::uint16_t node) { block[place] = nodes[node]; });
    });
    return block;
}

/// There must be room for the tiles, eight at most, that it is the first to damage.
inline void scatter_block(const SolidData& solid, std::uint32_t key, const BlockDamage& block, Damage& damage,
                          TileSet& edited) noexcept {
    for_each_tile_of_block(solid, key, [&](std::uint32_t tile, std::int32_t corner) {
        const std::int16_t* before = damage.of(tile);
        bool differs = false;
        for_each_block_node(corner, [&](std::size_t place, std::uint16_t node) {
            differs = differs || block[place] != (before != nullptr ? before[node] : no_damage);
        });
        if (!differs) return;
        edited.add(tile);
        damage.edit(tile, [&](std::int16_t* nodes) {
            for_each_block_node(corner,
                                [&](std::size_t place, std::uint16_t node) { nodes[node] = block[place]; });
            pad_nodes(nodes);
            return true;
        });
    });
}

}  // namespace mordant::detail
