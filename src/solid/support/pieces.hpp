// What hangs together within one brick.
//
// Each member has nodes of its own. Two of them are joined when the field is positive at both, and they share
// a tetrahedron in which that body has material left. So no tetrahedron has a body's material of two pieces,
// and turning the body's field over at one piece's nodes takes exactly that piece. Bodies are joined to each
// other only at their contacts, and at nodes that are left inside both.
//
// A blade is a signed distance at the nodes that it comes near, and `no_damage` at all others. It splits each
// tetrahedron that it has all of, and the two sides are then joined each by itself.
#pragma once

#include "src/solid/brick/brick.hpp"
#include "src/solid/work/scratch.hpp"

namespace mordant::detail {

struct BrickDamage;
struct BrickField;

/// Where a contact or a tie ends.
struct Grip {
    std::uint32_t piece = 0;  ///< 0 where that place is gone.
    std::int32_t side = 0;    ///< Of the blade, or 0 far from it.

    bool holds(const Grip& other) const noexcept {
        return piece != 0 && other.piece != 0 && side * other.side >= 0;
    }
};

struct BrickPieces {
    /// At rest, which is the brick's *footing*. The brick has its contacts.
    static std::optional<std::size_t> make(const SolidData& solid, std::uint32_t key, Lane& lane,
                                           Shelf& shelf) noexcept;

    struct Flags {
        std::uint32_t ways : 27;        ///< The bricks round this that have any of its nodes: see `way_to`.
        std::uint32_t is_anchored : 1;  ///< By something in this brick, as is the next.
        std::uint32_t is_held : 1;      ///< By a kept face.
        std::uint32_t
            is_hidden : 1;         ///< It is not drawn: nothing holds it up, but it never was there to fall.
        std::uint32_t is_cut : 1;  ///< The blade passes through it.
        float bulk;                ///< Roughly its mass, in cubic cells.
    };

    /// Of the brick that is `offset` cells away.
    static constexpr std::uint32_t way_to(const Int3& offset) noexcept {
        return 1U << (13 + (offset[0] + 3 * offset[1] + 9 * offset[2]) / brick_cells);
    }

    std::size_t size = 0;  ///< In bytes, with its columns.
    const Brick* brick = nullptr;
    std::uint32_t first_tie = 0;  ///< Among the solid's ends.
    /// For the members' nodes. Pieces count from 1, in the order of their first nodes, and 0 is for no
    /// material.
    Column<std::uint32_t> of_node;
    Column<Flags> flags;
    Column<Grip> ties;

    std::uint32_t count() const noexcept { return flags.size() - 1; }
    bool hides_any() const noexcept {
        return std::ranges::any_of(flags, [](const Flags& piece) { return piece.is_hidden != 0; });
    }
    bool is_drawn(std::size_t node) const noexcept {
        return of_node[node] != 0 && !flags[of_node[node]].is_hidden;
    }
};

struct PieceName {
    std::uint32_t brick;
    std::uint32_t piece;

    auto operator<=>(const PieceName&) const = default;
};

struct PieceLists {
    explicit PieceLists(ScratchSet& of) noexcept : set(of) {}

    ScratchSet& set;
    // By the members' nodes.
    Scratch<std::uint32_t> sets{set};
    Scratch<BrickPieces::Flags> node_flags{set};
    Scratch<std::uint32_t> of_node{set};

    Scratch<Grip> grips{set};  ///< By slot.
    Scratch<BrickPieces::Flags> flags{set};
};

/// Leaves them on the shelf, with none hidden, and returns where. Nothing, if there was no room. The brick
/// has its contacts, and the blade may be null.
std::optional<std::size_t> find_pieces(const SolidData& solid, std::uint32_t key, const BrickField& field,
                                       const BrickDamage* blade, Lane& lane, Shelf& shelf) noexcept;

}  // namespace mordant::detail
