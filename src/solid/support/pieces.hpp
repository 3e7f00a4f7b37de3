// What hangs together within one brick.
//
// Two nodes are joined when a layer's field is positive at both, and they share a tetrahedron in which that
// layer has material left. So no tetrahedron has a layer's material of two pieces, and turning the field over
// at one piece's nodes takes exactly that piece.
#pragma once

#include <algorithm>
#include <span>

#include "src/solid/lattice.hpp"

namespace mordant::detail {

struct Brick;
struct BrickField;
class LayerField;

struct BrickPieces {
    static constexpr std::size_t most = std::size_t{brick_cells + 1} * (brick_cells + 1) * (brick_cells + 1);

    struct Flags {
        bool is_anchored : 1;  ///< By something in this brick.
        bool is_hidden : 1;    ///< It is not drawn: nothing holds it up, but it never was there to fall.
        bool is_falling : 1;   ///< Only while its debris is made.
    };

    /// Pieces count from 1, in the order of their first nodes. 0 is for a node with no material.
    std::array<std::uint16_t, simd::brick_nodes> of_node{};
    std::array<Flags, most + 1> flags{};
    std::uint16_t count = 0;

    std::span<const Flags> all() const noexcept { return std::span{flags}.subspan(1, count); }

    bool is_drawn(std::size_t node) const noexcept {
        return of_node[node] != 0 && !flags[of_node[node]].is_hidden;
    }
    bool hides_any() const noexcept {
        return std::ranges::any_of(all(), [](const Flags& piece) { return piece.is_hidden; });
    }
};

struct PieceName {
    std::uint32_t brick;
    std::uint16_t piece;

    auto operator<=>(const PieceName&) const = default;
};

/// It flags only which are anchored. Returns false if there is no room.
[[nodiscard]] bool find_pieces(const Brick& brick, const BrickField& field, LayerField& values,
                               BrickPieces& pieces) noexcept;

}  // namespace mordant::detail
