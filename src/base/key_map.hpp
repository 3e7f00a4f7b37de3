#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <utility>

#include "src/base/memory.hpp"
#include "src/base/number_table.hpp"

namespace mordant::detail {

/// A hash table from 64-bit keys to 32-bit numbers, on the host's hooks. Only `reserve` allocates.
class KeyMap {
public:
    /// Makes room for `more` new keys. Returns false when there is no memory.
    [[nodiscard]] bool reserve(std::size_t more, const Allocator& allocator) noexcept {
        const std::uint64_t needed = 2 * (std::uint64_t{size_} + more);
        if (needed <= cells_.size()) return true;
        Buffer<Cell> other;
        if (!allocate(other, std::bit_ceil(needed), allocator)) return false;
        std::ranges::fill(other, Cell{});
        std::swap(cells_, other);
        for (const Cell& cell : other) {
            if (cell.is_used) cells_[place_of(cell.key)] = cell;
        }
        return true;
    }

    /// Null for a key that it does not have.
    const std::uint32_t* find(std::uint64_t key) const noexcept {
        if (size_ == 0) return nullptr;
        const Cell& cell = cells_[place_of(key)];
        return cell.is_used ? &cell.number : nullptr;
    }
    std::uint32_t* find(std::uint64_t key) noexcept {
        return const_cast<std::uint32_t*>(std::as_const(*this).find(key));
    }

    /// A new key needs room, and starts at 0.
    std::uint32_t& operator[](std::uint64_t key) noexcept {
        Cell& cell = cells_[place_of(key)];
        if (!cell.is_used) {
            cell = {key, 0, true};
            ++size_;
        }
        return cell.number;
    }

    void erase(std::uint64_t key) noexcept {
        if (find(key) == nullptr) return;
        --size_;
        std::size_t at = place_of(key);
        cells_[at].is_used = false;
        // A search for any key in the rest of the run might stop at the gap, so each is put in again.
        for (at = next(at); cells_[at].is_used; at = next(at)) {
            const Cell moved = std::exchange(cells_[at], Cell{});
            cells_[place_of(moved.key)] = moved;
        }
    }

    /// Takes time in proportion to the keys that it held, so a table that was mostly empty gives up its room.
    void clear() noexcept {
        if (cells_.size() > 64 * size_ + 4096) cells_ = {};
        std::ranges::fill(cells_, Cell{});
        size_ = 0;
    }

private:
    struct Cell {
        std::uint64_t key = 0;
        std::uint32_t number = 0;
        bool is_used = false;
    };

    std::size_t next(std::size_t at) const noexcept { return (at + 1) & (cells_.size() - 1); }

    std::size_t place_of(std::uint64_t key) const noexcept {
        std::size_t at = next(static_cast<std::size_t>(scramble(key) >> 32U));
        while (cells_[at].is_used && cells_[at].key != key) at = next(at);
        return at;
    }

    Buffer<Cell> cells_;
    std::size_t size_ = 0;
};

}  // namespace mordant::detail
