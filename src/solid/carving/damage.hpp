// What brushes and falls have done to a carving. Each tile has its own copy of the nodes that it shares with
// others, and whatever changes one copy does the same to the rest.
#pragma once

#include "src/base/function_ref.hpp"
#include "src/solid/carving/tile_pool.hpp"

namespace mordant::detail {

using DamageNodes = std::array<std::int16_t, simd::tile_nodes>;

inline constexpr std::int16_t no_damage = simd::undamaged;
inline constexpr std::int16_t most_damage = -1 - simd::undamaged;

class Damage {
public:
    /// Null for a tile that has none.
    const std::int16_t* of(std::uint32_t tile) const noexcept {
        const Held* held = pool_.find(tile);
        return held == nullptr ? nullptr : held->nodes.data();
    }
    std::span<const std::uint32_t> tiles() const noexcept { return pool_.tiles(); }

    /// For `more` tiles that have none to be changed. Returns false when there is no memory.
    [[nodiscard]] bool make_room(const SolidData& solid, std::size_t more,
                                 const Allocator& allocator) noexcept {
        return pool_.make_room(solid, more, allocator);
    }

    /// `change(nodes)` returns whether it changed any, and so does this.
    bool edit(std::uint32_t tile, FunctionRef<bool(std::int16_t*)> change) noexcept;

    /// Gives a tile what it has in another.
    void copy(std::uint32_t tile, const Damage& from) noexcept;

    void clear() noexcept {
        pool_.clear();
        hash_ = 0;
    }

    /// It does not depend on how the damage came about.
    std::uint64_t hash() const noexcept { return hash_; }

    std::size_t memory() const noexcept { return pool_.memory(); }

private:
    struct Held {
        DamageNodes nodes;
        std::uint64_t hash;
    };

    void release(std::uint32_t tile) noexcept;

    TilePool<Held> pool_;
    std::uint64_t hash_ = 0;  // The sum over the tiles.
};

}  // namespace mordant::detail
