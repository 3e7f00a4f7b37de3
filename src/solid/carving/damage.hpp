// What brushes have done to a carving. Each tile has its own copy of the nodes that it shares with others,
// and a brush does the same arithmetic on each copy.
#pragma once

#include "mordant/carving.hpp"
#include "src/base/function_ref.hpp"
#include "src/solid/data.hpp"

namespace mordant::detail {

Result<void> check(const Brush& brush) noexcept;

class Damage {
public:
    /// Null for a tile that has none.
    const std::int16_t* of(std::uint32_t tile) const noexcept {
        return slots_.empty() || slots_[tile] == no_number ? nullptr : pool_[slots_[tile]].data();
    }

    /// Called for each tile that a brush changes.
    using Changed = FunctionRef<void(std::uint32_t)>;

    /// Returns false, having done nothing, when there is no memory.
    [[nodiscard]] bool carve(const SolidData& solid, const Pattern& pattern, const Brush& brush,
                             Changed changed, const Allocator& allocator) noexcept;
    void heal(const SolidData& solid, const Pattern& pattern, const Brush& brush, Changed changed) noexcept;

    std::size_t memory() const noexcept { return slots_.bytes() + pool_.bytes() + free_.bytes(); }

private:
    using Nodes = std::array<std::int16_t, simd::tile_nodes>;

    bool make_room(std::size_t tiles, std::size_t more, const Allocator& allocator) noexcept;
    Nodes& claim(std::uint32_t tile) noexcept;
    void release(std::uint32_t tile) noexcept;

    Array<std::uint32_t> slots_;  // By tile.
    Array<Nodes> pool_;
    Array<std::uint32_t> free_;
};

}  // namespace mordant::detail
