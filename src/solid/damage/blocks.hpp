// One body's damage by blocks, which have each node once.
#pragma once

#include "src/solid/blocks.hpp"
#include "src/solid/damage/damage.hpp"

namespace mordant::detail {

using BlockDamage = std::array<std::int16_t, block_nodes>;

/// A node that no brick keeps has no damage.
inline BlockDamage gather_block(const BrickMap& map, const Damage& damage, std::uint32_t body,
                                std::uint32_t key) noexcept {
    BlockDamage block;
    block.fill(no_damage);
    for_each_brick_of_block(map, key, [&](std::uint32_t brick, std::int32_t corner) {
        const BrickDamage* held = damage.of(brick);
        if (held == nullptr) return;
        const DamageNodes& nodes = held->of(body);
        for_each_block_node(corner,
                            [&](std::size_t place, std::uint16_t node) { block[place] = nodes[node]; });
    });
    return block;
}

/// Returns false when there is no memory.
[[nodiscard]] inline bool scatter_block(const BrickMap& map, const BlockDamage& block, std::uint32_t body,
                                        std::uint32_t key, Damage& damage) noexcept {
    bool has_memory = true;
    for_each_brick_of_block(map, key, [&](std::uint32_t brick, std::int32_t corner) {
        const BrickDamage* held = damage.of(brick);
        const DamageNodes* before = held != nullptr ? &held->of(body) : nullptr;
        bool differs = false;
        for_each_block_node(corner, [&](std::size_t place, std::uint16_t node) {
            differs = differs || block[place] != (before != nullptr ? (*before)[node] : no_damage);
        });
        if (!differs || !has_memory) return;
        DamageNodes* nodes = damage.open(brick, body);
        has_memory = nodes != nullptr;
        if (!has_memory) return;
        for_each_block_node(corner,
                            [&](std::size_t place, std::uint16_t node) { (*nodes)[node] = block[place]; });
        pad_nodes(nodes->data());
    });
    return has_memory;
}

}  // namespace mordant::detail
