// The polygon on which the field is 0 in a tetrahedron, for each way that its nodes' signs can fall.
#pragma once

#include <bit>

#include "src/solid/lattice.hpp"

namespace mordant::detail {

/// An edge of the lattice, within a cell.
struct CellEdge {
    std::uint8_t lower;  ///< Its lower node's number, less the cell's.
    std::uint8_t line;

    bool operator==(const CellEdge&) const = default;
};

/// The polygon's corners, counter-clockwise from outside, as a positive and a negative node.
struct CapShape {
    std::uint8_t count = 0;
    std::array<std::array<std::uint8_t, 2>, 4> corners{};
    std::array<CellEdge, 4> edges{};  ///< That they lie on.
    /// By node: the polygon's edge in the side of the tetrahedron that lies opposite.
    std::array<std::uint8_t, 4> opposite{};
};

/// By the positive nodes' bits, for a tetrahedron whose chain is right-handed.
constexpr CapShape right_handed_shape(unsigned positives) {
    std::array<std::uint8_t, 4> order{};  // The positive nodes first, in an even permutation.
    std::size_t count = 0;
    for (const unsigned wanted : {1U, 0U}) {
        for (std::uint8_t node = 0; node < 4; ++node) {
            if ((positives >> node & 1U) == wanted) order[count++] = node;
        }
    }
    bool is_odd = false;
    for (std::size_t i = 0; i < 16; ++i) is_odd = is_odd != (i / 4 < i % 4 && order[i / 4] > order[i % 4]);
    const int left = std::popcount(positives);
    if (is_odd) std::swap(order[left == 3 ? 0 : 2], order[left == 3 ? 1 : 3]);
    const auto [a, b, c, d] = order;
    if (left == 1) return {3, {{{a, b}, {a, c}, {a, d}}}};
    if (left == 2) return {4, {{{a, c}, {a, d}, {b, d}, {b, c}}}};
    if (left == 3) return {3, {{{a, d}, {b, d}, {c, d}}}};
    return {};
}

inline constexpr auto cap_shapes = [] {
    std::array<std::array<CapShape, 16>, 6> shapes{};
    for (std::size_t tet = 0; tet < 6; ++tet) {
        for (unsigned positives = 0; positives < 16; ++positives) {
            CapShape& shape = shapes[tet][positives] = right_handed_shape(positives);
            const bool is_right_handed = (tet_axes[tet][0] + 1) % 3 == tet_axes[tet][1];
            if (!is_right_handed && shape.count != 0)
                std::swap(shape.corners[1], shape.corners[shape.count - 1U]);
            // So that the winding count at the first corner follows from the cell's lowest node.
            while (shape.count != 0 && shape.corners[0][0] != 0 && shape.corners[0][1] != 0)
                std::rotate(shape.corners.begin(), shape.corners.begin() + 1,
                            shape.corners.begin() + shape.count);
            for (std::size_t i = 0; i < shape.count; ++i) {
                const auto [lower, upper] = std::minmax({shape.corners[i][0], shape.corners[i][1]});
                shape.edges[i] = {static_cast<std::uint8_t>(tet_nodes(0, tet)[lower]),
                                  static_cast<std::uint8_t>(tet_lines(tet)[upper] ^ tet_lines(tet)[lower])};
                const auto [next_left, next_gone] = shape.corners[(i + 1) % shape.count];
                const unsigned nodes = 1U << lower | 1U << upper | 1U << next_left | 1U << next_gone;
                shape.opposite[static_cast<std::size_t>(std::countr_one(nodes))] =
                    static_cast<std::uint8_t>(i);
            }
        }
    }
    return shapes;
}();

/// From the signs of the cell's corners.
constexpr const CapShape& cap_shape(unsigned signs, std::size_t tet) noexcept {
    const std::array lines = tet_lines(tet);
    return cap_shapes[tet][(signs & 1U) | (signs >> lines[1] & 1U) << 1U | (signs >> lines[2] & 1U) << 2U |
                           (signs >> 7U) << 3U];
}

}  // namespace mordant::detail
