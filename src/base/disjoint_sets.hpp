// Sets of numbers that only ever merge. Each number has a parent, and starts as its own.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

namespace mordant::detail {

/// The lowest number of the set.
inline std::uint32_t root_in(std::span<std::uint32_t> parents, std::uint32_t number) noexcept {
    while (parents[number] != number) number = parents[number] = parents[parents[number]];
    return number;
}

inline void unite(std::span<std::uint32_t> parents, std::uint32_t a, std::uint32_t b) noexcept {
    const auto [low, high] = std::minmax({root_in(parents, a), root_in(parents, b)});
    parents[high] = low;
}

}  // namespace mordant::detail
