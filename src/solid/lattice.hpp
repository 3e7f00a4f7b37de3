// The grid on which the field is stored, its bricks, and the six tetrahedra of each cell.
//
// The tetrahedra are the regions between the planes at whole values of x, y, z, x - y, y - z and x - z. Each
// of those six is a family of planes. A tetrahedron is a chain of four nodes, which starts at its cell's
// lowest and steps along each axis once.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "simd/kernels.hpp"
#include "src/base/vector.hpp"

namespace mordant::detail {

using Int3 = std::array<std::int32_t, 3>;

/// A brick is a cube of this many cells along each side.
inline constexpr std::int32_t brick_cells = 8;

/// A brick keeps its nodes and one more on each side, from which come the normals. A node's number is its
/// position in that block, and a cell has the number of its lowest node.
inline constexpr std::int32_t brick_span = simd::brick_span;
inline constexpr Int3 node_steps{1, brick_span, brick_span* brick_span};

constexpr std::uint16_t node_number(const Int3& in_brick) noexcept {
    return static_cast<std::uint16_t>((in_brick[0] + 1) + (in_brick[1] + 1) * node_steps[1] +
                                      (in_brick[2] + 1) * node_steps[2]);
}

constexpr Int3 node_in_brick(std::int32_t number) noexcept {
    // These products divide by 11 and by 121, for any number that a node has.
    const std::int32_t row = number * 5958 >> 16;
    const std::int32_t slab = number * 542 >> 16;
    return {number - row * brick_span - 1, row - slab * brick_span - 1, slab - 1};
}

static_assert([] {
    bool is_exact = true;
    for (std::int32_t number = 0; number < brick_span * node_steps[2]; ++number) {
        const Int3 at = node_in_brick(number);
        is_exact = is_exact && std::ranges::min(at) >= -1 && std::ranges::max(at) < brick_span - 1 &&
                   node_number(at) == number;
    }
    return is_exact;
}());

constexpr Int3 plus(const Int3& a, const Int3& b) noexcept {
    return {a[0] + b[0], a[1] + b[1], a[2] + b[2]};
}

constexpr Int3 minus(const Int3& a, const Int3& b) noexcept {
    return {a[0] - b[0], a[1] - b[1], a[2] - b[2]};
}

/// Of the brick that holds a cell.
constexpr std::uint32_t brick_key(const Int3& node) noexcept {
    return static_cast<std::uint32_t>(((node[2] / brick_cells) * 1024 + node[1] / brick_cells) * 1024 +
                                      node[0] / brick_cells);
}

constexpr Int3 first_node_of(std::uint32_t key) noexcept {
    const auto bits = static_cast<std::int32_t>(key);
    return {bits % 1024 * brick_cells, bits / 1024 % 1024 * brick_cells, bits / (1024 * 1024) * brick_cells};
}

/// Calls `body(at)` for each place from `low` up to, but not including, `low + size`, with x fastest.
template <class Body>
void for_each_in_box(const Int3& low, const Int3& size, const Body& body) {
    for (std::int32_t z = 0; z < size[2]; ++z) {
        for (std::int32_t y = 0; y < size[1]; ++y) {
            for (std::int32_t x = 0; x < size[0]; ++x) body(plus(low, {x, y, z}));
        }
    }
}

/// Calls `body(ours, theirs)` with the two numbers of each node that a brick shares with one `offset` cells
/// away. With a `margin` of 0 those are the corners of their cells, and with 1 all that they keep.
template <class Body>
void for_each_shared_node(const Int3& offset, std::int32_t margin, const Body& body) {
    Int3 low{};
    Int3 size{};
    for (std::size_t axis = 0; axis < 3; ++axis) {
        low[axis] = std::max(offset[axis], 0) - margin;
        size[axis] = brick_cells + 1 + 2 * margin - std::max(offset[axis], -offset[axis]);
    }
    for_each_in_box(low, size,
                    [&](const Int3& at) { body(node_number(at), node_number(minus(at, offset))); });
}

/// The first and the size of the box of nodes that a brick keeps from `low` to `high`. The size may be 0 or
/// less.
constexpr std::pair<Int3, Int3> nodes_within(std::uint32_t key, Int3 low, const Int3& high) noexcept {
    Int3 size{};
    for (std::size_t axis = 0; axis < 3; ++axis) {
        low[axis] = std::max(low[axis] - first_node_of(key)[axis], -1);
        size[axis] = std::min(high[axis] - first_node_of(key)[axis], brick_cells + 1) + 1 - low[axis];
    }
    return {low, size};
}

/// The node at the far end of a line of the lattice, which runs along the axes whose bits are in `line`.
constexpr std::uint16_t node_along(std::uint16_t node, std::uint32_t line) noexcept {
    const auto bits = static_cast<std::int32_t>(line);
    return static_cast<std::uint16_t>(node + (bits & 1) + (bits >> 1 & 1) * node_steps[1] +
                                      (bits >> 2) * node_steps[2]);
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

/// The corners of a cell that a tetrahedron has, as `simd::corner_signs` numbers them.
inline constexpr auto tet_corners = [] {
    std::array<unsigned, 6> corners{};
    for (std::size_t tet = 0; tet < 6; ++tet) {
        for (const std::uint32_t corner : tet_lines(tet)) corners[tet] |= 1U << corner;
    }
    return corners;
}();

struct Lattice {
    /// Its origin lies a little below the mesh's lowest corner. No plane of the lattice then holds a wall or
    /// its diagonal.
    static Lattice from_corner(const Float3& lowest, double cell) noexcept {
        return {widen(lowest) - Vector{0.382, 0.268, 0.142} * cell, cell};
    }

    Vector origin;  ///< Of node (0, 0, 0), in mesh space.
    double cell = 0;
    Int3 cells{};

    Vector in_cells(const Vector& point) const noexcept {
        const Vector from = point - origin;
        return {from.x / cell, from.y / cell, from.z / cell};
    }
    double cell_volume() const noexcept { return cell * cell * cell; }
    Vector in_mesh(const Vector& place) const noexcept { return origin + place * cell; }
};

inline Vector to_vector(const Int3& node) noexcept {
    return {static_cast<double>(node[0]), static_cast<double>(node[1]), static_cast<double>(node[2])};
}

/// The cell that holds a place, which may be far outside the lattice.
inline Int3 cell_at(const Vector& place) noexcept {
    const auto whole = [](double at) {
        return static_cast<std::int32_t>(std::floor(std::clamp(at, -1e6, 1e6)));
    };
    return {whole(place.x), whole(place.y), whole(place.z)};
}

/// The lowest and the highest cell within `margin` of the box round two places.
inline std::pair<Int3, Int3> cells_round(const Vector& a, const Vector& b, double margin) noexcept {
    const Vector more{margin, margin, margin};
    return {cell_at(Vector{std::min(a.x, b.x), std::min(a.y, b.y), std::min(a.z, b.z)} - more),
            cell_at(Vector{std::max(a.x, b.x), std::max(a.y, b.y), std::max(a.z, b.z)} + more)};
}

}  // namespace mordant::detail
