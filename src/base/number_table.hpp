#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#include "src/base/memory.hpp"
#include "src/base/prefetch.hpp"

namespace mordant::detail {

/// Makes the high bits depend on every bit.
inline std::uint64_t scramble(std::uint64_t key) noexcept {
    key *= 0x9E3779B97F4A7C15U;
    return (key ^ key >> 32U) * 0xD6E8FEB86659FD93U;
}

/// A hash table of numbers, whose keys the caller keeps. It never grows.
class NumberTable {
public:
    static constexpr std::uint32_t vacant = ~0U;

    /// Returns false when there is no memory.
    [[nodiscard]] bool reserve(std::uint64_t most, const Allocator& allocator) noexcept {
        if (!allocate(cells_, std::bit_ceil(most + most / 2 + 2), allocator)) return false;
        std::ranges::fill(cells_, vacant);
        shift_ = 64 - std::countr_zero(cells_.size());
        return true;
    }

    /// The cell whose number `matches`, or else the vacant one where that number belongs.
    template <class Matches>
    std::uint32_t& find(std::uint64_t hash, const Matches& matches) noexcept {
        return find_from(fetch_home(hash), matches);
    }

    // The two halves of `find`, for a caller with many to look up.
    std::size_t fetch_home(std::uint64_t hash) const noexcept {
        const auto home = static_cast<std::size_t>(scramble(hash) >> shift_);
        prefetch(&cells_[home]);
        return home;
    }
    template <class Matches>
    std::uint32_t& find_from(std::size_t at, const Matches& matches) noexcept {
        while (cells_[at] != vacant && !matches(cells_[at])) at = (at + 1) & (cells_.size() - 1);
        return cells_[at];
    }

private:
    Buffer<std::uint32_t> cells_;
    int shift_ = 0;
};

}  // namespace mordant::detail
