// A brick's nodes as blocks of points for the kernels.
#pragma once

#include "src/solid/lattice.hpp"

namespace mordant::detail {

/// For each axis, the coordinate of each of a brick's planes of nodes.
using NodePlanes = std::array<std::array<float, brick_span>, 3>;

inline NodePlanes planes_in_cells(std::uint32_t key) noexcept {
    NodePlanes planes{};
    for (std::size_t axis = 0; axis < 3; ++axis) {
        for (std::size_t i = 0; i < brick_span; ++i)
            planes[axis][i] = static_cast<float>(first_node_of(key)[axis] - 1) + static_cast<float>(i);
    }
    return planes;
}

inline NodePlanes planes_in_mesh(const Lattice& lattice, std::uint32_t key) noexcept {
    NodePlanes planes = planes_in_cells(key);
    for (std::size_t axis = 0; axis < 3; ++axis) {
        for (float& plane : planes[axis])
            plane = static_cast<float>(to_array(lattice.origin)[axis] + plane * lattice.cell);
    }
    return planes;
}

/// The block of nodes that starts at `first`. Those past the last of the brick repeat it.
inline void load_nodes(const NodePlanes& planes, std::size_t first, simd::PointBlock& block) noexcept {
    static constexpr auto places = [] {
        std::array<std::array<std::uint8_t, 3>, simd::brick_nodes> table{};
        for (std::int32_t node = 0; node < std::ssize(table); ++node) {
            const Int3 at = node_in_brick(std::min(node, brick_span * node_steps[2] - 1));
            for (std::size_t axis = 0; axis < 3; ++axis)
                table[static_cast<std::size_t>(node)][axis] = static_cast<std::uint8_t>(at[axis] + 1);
        }
        return table;
    }();
    block.count = std::min(simd::block_size, simd::brick_nodes - first);
    for (std::size_t i = 0; i < block.count; ++i) {
        for (std::size_t axis = 0; axis < 3; ++axis)
            block.axes[axis][i] = planes[axis][places[first + i][axis]];
    }
}

}  // namespace mordant::detail
