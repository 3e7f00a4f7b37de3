#pragma once

#include "src/solid/data.hpp"

namespace mordant::detail {

/// A value for some of a solid's tiles. Making room and releasing move the values.
template <class T>
class TilePool {
public:
    /// Null for a tile that has none.
    const T* find(std::uint32_t tile) const noexcept {
        return slots_.empty() || slots_[tile] == no_number ? nullptr : &values_[slots_[tile]];
    }

    /// Those that have one, in no useful order.
    std::span<const std::uint32_t> tiles() const noexcept { return tiles_; }

    /// For `more` tiles to claim one. Returns false when there is no memory.
    [[nodiscard]] bool make_room(const SolidData& solid, std::size_t more,
                                 const Allocator& allocator) noexcept {
        const std::size_t count = std::min(tiles_.size() + more, solid.tiles.size());
        return (!slots_.empty() || slots_.assign(solid.tiles.size(), no_number, allocator)) &&
               values_.reserve(count, allocator) && tiles_.reserve(count, allocator);
    }

    /// The tile's value, which is `first` if it had none.
    T& claim(std::uint32_t tile, const T& first) noexcept {
        if (slots_[tile] == no_number) {
            slots_[tile] = tiles_.count();
            tiles_.push_back(tile);
            values_.push_back(first);
        }
        return at(tile);
    }
    T& at(std::uint32_t tile) noexcept { return values_[slots_[tile]]; }

    void release(std::uint32_t tile) noexcept {
        const std::uint32_t slot = slots_[tile];
        if (tile != tiles_.back()) values_[slot] = values_.back();
        slots_[tiles_[slot] = tiles_.back()] = slot;
        slots_[tile] = no_number;
        tiles_.pop_back();
        values_.pop_back();
    }

    void clear() noexcept {
        while (!tiles_.empty()) release(tiles_.back());
    }

    std::size_t memory() const noexcept { return slots_.bytes() + tiles_.bytes() + values_.bytes(); }

private:
    Array<std::uint32_t> slots_;  // By tile.
    Array<std::uint32_t> tiles_;
    Array<T> values_;
};

}  // namespace mordant::detail
