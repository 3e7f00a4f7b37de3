// The grid on which the field is stored, its tiles, and the six tetrahedra of each cell.
//
// The tetrahedra are the regions between the planes at whole values of x, y, z, x - y, y - z and x - z. Each
// of those six is a family of planes. A tetrahedron is a chain of four nodes, which starts at its cell's
// lowest and steps along each axis once.
#pragma once

#include <array>
#include <cstdint>

#include "simd/kernels.hpp"
#include "src/base/vector.hpp"

namespace mordant::detail {

using Int3 = std::array<std::int32_t, 3>;

inline constexpr std::int32_t tile_cells = 8;

/// A tile keeps its nodes and one more on each side, from which come the normals. A node's number is its
/// position in that block, and a cell has the number of its lowest node.
inline constexpr std::int32_t tile_span = simd::tile_span;
inline constexpr Int3 node_steps{1, tile_span, tile_span* tile_span};

constexpr std::uint16_t node_number(const Int3& in_tile) noexcept {
    return static_cast<std::uint16_t>((in_tile[0] + 1) + (in_tile[1] + 1) * node_steps[1] +
                                      (in_tile[2] + 1) * node_steps[2]);
}

constexpr Int3 node_in_tile(std::int32_t number) noexcept {
    return {number % tile_span - 1, number / tile_span % tile_span - 1, number / node_steps[2] - 1};
}

constexpr Int3 plus(const Int3& a, const Int3& b) noexcept {
    return {a[0] + b[0], a[1] + b[1], a[2] + b[2]};
}

constexpr Int3 minus(const Int3& a, const Int3& b) noexcept {
    return {a[0] - b[0], a[1] - b[1], a[2] - b[2]};
}

/// Tiles are kept in the order of their keys.
constexpr std::uint32_t tile_key(const Int3& node) noexcept {
    return static_cast<std::uint32_t>(((node[2] / tile_cells) * 1024 + node[1] / tile_cells) * 1024 +
                                      node[0] / tile_cells);
}

constexpr Int3 first_node_of(std::uint32_t key) noexcept {
    const auto bits = static_cast<std::int32_t>(key);
    return {bits % 1024 * tile_cells, bits / 1024 % 1024 * tile_cells, bits / (1024 * 1024) * tile_cells};
}

/// The axes along which each tetrahedron's chain steps, which is the order of x, y and z inside it.
inline constexpr std::array<std::array<std::uint8_t, 3>, 6> tet_axes{
    {{0, 1, 2}, {0, 2, 1}, {1, 0, 2}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0}}};

constexpr std::uint8_t tet_of(bool x_above_y, bool y_above_z, bool x_above_z) noexcept {
    if (x_above_y && x_above_z) return y_above_z ? 0 : 1;
    if (y_above_z) return x_above_z ? 2 : 3;
    return x_above_y ? 4 : 5;
}

using TetNodes = std::array<std::uint16_t, 4>;

constexpr TetNodes tet_nodes(std::uint16_t cell, std::size_t tet) noexcept {
    TetNodes nodes{cell};
    for (std::size_t i = 0; i < 3; ++i)
        nodes[i + 1] = static_cast<std::uint16_t>(nodes[i] + node_steps[tet_axes[tet][i]]);
    return nodes;
}

/// The axes, as bits, along which each of those nodes lies from the first.
constexpr std::array<std::uint32_t, 4> tet_lines(std::size_t tet) noexcept {
    return {0, 1U << tet_axes[tet][0], 7U ^ 1U << tet_axes[tet][2], 7};
}

/// The weights of a tetrahedron's nodes at a point, given as shares of the cell.
template <class Real>
constexpr std::array<Real, 4> tet_weights(const std::array<Real, 3>& in_cell, std::size_t tet) noexcept {
    const auto [first, second, third] = tet_axes[tet];
    return {1 - in_cell[first], in_cell[first] - in_cell[second], in_cell[second] - in_cell[third],
            in_cell[third]};
}

struct Lattice {
    Vector origin;  ///< Of node (0, 0, 0), in mesh space.
    double cell = 0;
    Int3 cells{};

    Vector in_cells(const Vector& point) const noexcept {
        const Vector from = point - origin;
        return {from.x / cell, from.y / cell, from.z / cell};
    }
    Vector in_mesh(const Vector& place) const noexcept { return origin + place * cell; }
};

inline Vector to_vector(const Int3& node) noexcept {
    return {static_cast<double>(node[0]), static_cast<double>(node[1]), static_cast<double>(node[2])};
}

inline std::array<double, 3> to_array(const Vector& v) noexcept {
    return {v.x, v.y, v.z};
}

}  // namespace mordant::detail
