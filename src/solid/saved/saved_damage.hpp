// Damage as a snapshot has it: on the lattice that it was saved on, with each node once.
#pragma once

#include "src/solid/damage/blocks.hpp"
#include "src/solid/subject.hpp"

namespace mordant::detail {

/// In its own cells: how far beyond its bricks a saved piece may grow.
inline constexpr double piece_margin = 2;

struct Workshop;

struct SavedDamage {
    Lattice lattice;
    /// By `vertex_key` of body and block. A body has the shared damage wherever it has no block.
    Pool<BlockDamage, std::uint64_t> blocks;
    /// Of a piece, in ascending order. All outside them is gone.
    std::optional<std::span<const std::uint32_t>> bricks;
    bool is_blade = false;

    const BlockDamage& block(std::uint32_t body, std::uint32_t key) const noexcept {
        const BlockDamage* found = blocks.find(vertex_key(body, key));
        if (found == nullptr) found = blocks.find(vertex_key(other_bodies, key));
        return found != nullptr ? *found : whole_block;
    }
};

inline bool is_same(const Lattice& a, const Lattice& b) noexcept {
    return a.cell == b.cell && to_array(a.origin) == to_array(b.origin);
}

/// Adds the map's bricks that have any of a brick's place on another lattice, or come within `margin` of its
/// cells. Returns false when there is no memory.
[[nodiscard]] bool add_bricks_at(const SolidData& solid, const BrickMap& map, const Lattice& other,
                                 std::uint32_t key, double margin, Array<std::uint32_t>& keys,
                                 const Allocator& allocator) noexcept;

/// Puts it on the solid's lattice, in the same place. `damage` is the subject's, and has none yet.
Result<void> restore(const SavedDamage& saved, const Subject& subject, Damage& damage,
                     Workshop& shop) noexcept;

}  // namespace mordant::detail
