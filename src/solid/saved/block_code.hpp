// The damage of one block of nodes, in few bytes, as docs/saved-data.md lays it out. Damage is a distance,
// and so smooth: each node is guessed from those before it, and only the miss is written.
#pragma once

#include "src/solid/damage/blocks.hpp"

namespace mordant::detail {

/// No node takes more than three bytes.
inline constexpr std::size_t most_block_bytes = 3 + 3 * block_nodes;

/// Writes the box round the nodes that differ from `before`, of which there must be some, and returns how
/// many bytes that took.
std::size_t encode_block(const BlockDamage& damage, const BlockDamage& before,
                         std::span<std::byte, most_block_bytes> out) noexcept;

/// Changes the nodes in that box. Returns how many bytes it read, or nothing if they are not a block.
std::optional<std::size_t> decode_block(std::span<const std::byte> bytes, BlockDamage& damage) noexcept;

}  // namespace mordant::detail
