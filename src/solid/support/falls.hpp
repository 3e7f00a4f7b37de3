// Turns what leaves a subject into the extents of new pieces, and into the damage that it leaves behind.
#pragma once

#include "src/solid/support/debris.hpp"
#include "src/solid/support/graph.hpp"

namespace mordant::detail {

struct Cut;

struct FallLists {
    Array<std::uint32_t> keys;  ///< These two are of the fall in hand.
    Array<std::uint32_t> bodies;
    Array<bool> is_falling;  ///< By piece, in the brick in hand.
    Array<ImprintBlock> imprint;
    Array<Vector> places;
    Array<Vector> seeds;
    Array<std::uint32_t> covered;  ///< For each cut of the update: the places that it covered at the start.
};

/// A member's field as damage, without its hidden pieces.
DamageNodes baked_field(const BrickField& field, const Brick& brick, const Member& member) noexcept;

// These return false when there is no memory. The new pieces are still to meet the cuts from `next_cut` on.

/// For the falls that the last search listed, with its blade if it had one.
[[nodiscard]] bool list_falls(Graph& graph, const Damage* blade, std::uint32_t next_cut, DebrisList& debris,
                              Workshop& shop) noexcept;
/// What the same leave behind is left in the workshop's `change`.
[[nodiscard]] bool press_falls(Graph& graph, const Damage* blade, Workshop& shop) noexcept;

// These two are in shards.cpp.

/// Appends to `covered`.
[[nodiscard]] bool measure_cover(Graph& graph, const Cut& cut, Workshop& shop) noexcept;

/// Lists the subject's share of a shatter's shards, and leaves its hole in the workshop's `change`. It has
/// all of them unless the shatter once `covered` more.
[[nodiscard]] bool list_shards(Graph& graph, const Cut& cut, std::uint32_t covered, std::uint32_t next_cut,
                               DebrisList& debris, Workshop& shop) noexcept;

}  // namespace mordant::detail
