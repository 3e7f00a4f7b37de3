// The lattice's nodes in blocks of 8 × 8 × 8, which have each node once, where bricks overlap.
//
// A block starts with the first node that the brick of the same key keeps. So that brick has all of one
// block, and three planes of the next along each axis.
#pragma once

#include "src/solid/brick/map.hpp"

namespace mordant::detail {

inline constexpr std::size_t block_nodes = 512;

constexpr std::size_t place_in_block(const Int3& at) noexcept {
    const std::int32_t place = (at[2] * brick_cells + at[1]) * brick_cells + at[0];
    return static_cast<std::size_t>(place);
}

/// From a brick's first node to that of one of its eight blocks.
constexpr Int3 block_offset(std::int32_t corner) noexcept {
    return {(corner & 1) * brick_cells, (corner >> 1 & 1) * brick_cells, (corner >> 2) * brick_cells};
}

constexpr std::uint32_t block_key(std::uint32_t brick, std::int32_t corner) noexcept {
    return brick + brick_key(block_offset(corner));
}

/// Calls `body(place in the block, number in the brick, count)` for the rows that a brick has of one of its
/// blocks.
template <class Body>
void for_each_block_row(std::int32_t corner, const Body& body) {
    const Int3 offset = block_offset(corner);
    const auto along = [&](std::size_t axis) { return std::min(brick_cells, brick_span - offset[axis]); };
    for_each_in_box({}, {1, along(1), along(2)}, [&](const Int3& at) {
        body(place_in_block(at), std::size_t{node_number(minus(plus(at, offset), {1, 1, 1}))},
             static_cast<std::size_t>(along(0)));
    });
}

/// The same for each node, with no count.
template <class Body>
void for_each_block_node(std::int32_t corner, const Body& body) {
    for_each_block_row(corner, [&](std::size_t place, std::size_t node, std::size_t count) {
        for (std::size_t i = 0; i < count; ++i) body(place + i, static_cast<std::uint16_t>(node + i));
    });
}

/// Turns the keys of bricks into those of all their blocks, each once and in ascending order. Returns false
/// when there is no memory.
[[nodiscard]] inline bool widen_to_blocks(Array<std::uint32_t>& keys, const Allocator& allocator) noexcept {
    const std::size_t bricks = keys.size();
    if (!keys.reserve(8 * bricks, allocator)) return false;
    for (std::size_t i = 0; i < bricks; ++i) {
        for (std::int32_t corner = 1; corner < 8; ++corner) keys.push_back(block_key(keys[i], corner));
    }
    make_unique(keys);
    return true;
}

/// A block's position among those, or `no_number`.
inline std::uint32_t block_among(std::span<const std::uint32_t> keys, std::uint32_t key) noexcept {
    const auto found = std::ranges::lower_bound(keys, key);
    return found != keys.end() && *found == key ? static_cast<std::uint32_t>(found - keys.begin())
                                                : no_number;
}

/// Calls `visit(brick, corner)` for each brick that has nodes of a block.
template <class Visit>
void for_each_brick_of_block(const BrickMap& map, std::uint32_t key, const Visit& visit) {
    for (std::int32_t corner = 0; corner < 8; ++corner) {
        const Int3 first = minus(first_node_of(key), block_offset(corner));
        if (std::ranges::min(first) >= 0 && map.has(brick_key(first))) visit(brick_key(first), corner);
    }
}

/// The kernels' padding repeats a brick's last node.
template <class T>
void pad_nodes(T* nodes) noexcept {
    constexpr std::size_t last = node_number({brick_cells + 1, brick_cells + 1, brick_cells + 1});
    std::fill(nodes + last + 1, nodes + simd::brick_nodes, nodes[last]);
}

}  // namespace mordant::detail
