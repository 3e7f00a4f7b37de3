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

/// The block of nodes from `first`. Those past the last of the brick repeat it.
inline void load_nodes(const NodePlanes& planes, std::size_t first, simd::PointBlock& block) noexcept {
    constexpr std::size_t span = brick_span;
    block.count = std::min(simd::block_size, simd::brick_nodes - first);
    const std::size_t real = std::min(block.count, span * span * span - first);
    for (std::size_t done = 0; done < real;) {
        const std::size_t row = (first + done) / span;
        const std::size_t x = (first + done) % span;
        const auto fill = [&](std::size_t count) {
            std::copy_n(&planes[0][x], count, &block.axes[0][done]);
            std::fill_n(&block.axes[1][done], count, planes[1][row % span]);
            std::fill_n(&block.axes[2][done], count, planes[2][row / span]);
            done += count;
        };
        x == 0 && real - done >= span ? fill(span) : fill(std::min(span - x, real - done));
    }
    for (std::size_t axis = 0; axis < 3; ++axis)
        std::fill(&block.axes[axis][real - 1] + 1, &block.axes[axis][block.count - 1] + 1,
                  planes[axis].back());
}

}  // namespace mordant::detail
