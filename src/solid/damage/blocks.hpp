// One body's damage by blocks, which have each node once.
#pragma once

#include "src/solid/blocks.hpp"
#include "src/solid/damage/damage.hpp"

namespace mordant::detail {

using BlockDamage = std::array<std::int16_t, block_nodes>;

inline constexpr BlockDamage whole_block = [] {
    BlockDamage block{};
    block.fill(no_damage);
    return block;
}();

/// A length that the compiler knows takes no call.
inline void copy_row(const std::int16_t* from, std::size_t count, std::int16_t* to) noexcept {
    if (count == brick_cells)
        std::memcpy(to, from, brick_cells * sizeof *to);
    else
        std::memcpy(to, from, (brick_span - brick_cells) * sizeof *to);
}

/// A node that no brick keeps has no damage.
inline BlockDamage gather_block(const BrickMap& map, const Damage& damage, std::uint32_t body,
                                std::uint32_t key) noexcept {
    BlockDamage block = whole_block;
    for_each_brick_of_block(map, key, [&](std::uint32_t brick, std::int32_t corner) {
        const BrickDamage* held = damage.of(brick);
        if (held == nullptr) return;
        const DamageNodes& nodes = held->of(body);
        for_each_block_row(corner, [&](std::size_t place, std::size_t node, std::size_t count) {
            copy_row(&nodes[node], count, &block[place]);
        });
    });
    return block;
}

/// Returns false when there is no memory.
[[nodiscard]] inline bool scatter_block(const BrickMap& map, const BlockDamage& block, std::uint32_t body,
                                        std::uint32_t key, Damage& damage) noexcept {
    bool has_memory = true;
    for_each_brick_of_block(map, key, [&](std::uint32_t brick, std::int32_t corner) {
        const DamageNodes& before = damage.of(brick, body);
        DamageNodes after = before;
        for_each_block_row(corner, [&](std::size_t place, std::size_t node, std::size_t count) {
            copy_row(&block[place], count, &after[node]);
        });
        if (!has_memory || after == before) return;
        pad_nodes(after.data());
        DamageNodes* nodes = damage.open(brick, body);
        has_memory = nodes != nullptr;
        if (has_memory) *nodes = after;
    });
    return has_memory;
}

}  // namespace mordant::detail
