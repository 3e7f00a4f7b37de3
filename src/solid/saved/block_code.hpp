// The damage of one block of nodes, in few bytes, as docs/saved-data.md lays it out. Damage is a distance,
// and so smooth: each node is guessed from those before it, and only the miss is written.
#pragma once

#include "src/solid/blocks.hpp"
#include "src/solid/carving/damage.hpp"

namespace mordant::detail {

using BlockDamage = std::array<std::int16_t, block_nodes>;

/// No node takes more than three bytes.
inline constexpr std::size_t most_block_bytes = 3 + 3 * block_nodes;

/// A node that no tile keeps has no damage.
BlockDamage gather_block(const SolidData& solid, const Damage& damage, std::uint32_t key) noexcept;

/// Writes the box round the nodes that differ from `before`, of which there must be some, and returns how
/// many bytes that took.
std::size_t encode_block(const BlockDamage& damage, const BlockDamage& before,
                         std::span<std::byte, most_block_bytes> out) noexcept;

/// Changes the nodes in that box. Returns how many bytes it read, or nothing if they are not a block.
std::optional<std::size_t> decode_block(std::span<const std::byte> bytes, BlockDamage& damage) noexcept;

}  // namespace mordant::detail
