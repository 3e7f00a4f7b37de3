#pragma once

#include <cassert>
#include <cstdint>
#include <span>

#include "src/base/array.hpp"

namespace mordant::detail {

inline constexpr std::uint32_t no_number = 0xFFFFFFFF;

/// Some neighbours in a column.
struct Stretch {
    std::uint32_t first = 0;
    std::uint32_t count = 0;

    std::uint32_t end() const noexcept { return first + count; }

    template <class Values>
    auto of(Values& column) const noexcept {
        assert(end() <= column.size());
        return std::span{column.data() + first, count};
    }
};

/// Sorts them, and drops those that repeat.
inline void make_unique(Array<std::uint32_t>& numbers) noexcept {
    std::ranges::sort(numbers);
    numbers.resize(numbers.size() - std::ranges::unique(numbers).size());
}

}  // namespace mordant::detail
