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

/// Makes each parent the lowest number of its set.
inline void flatten(std::span<std::uint32_t> parents) noexcept {
    for (std::uint32_t& parent : parents) parent = parents[parent];  // Parents come first.
}

/// Replaces each parent by its set's number, counted in the order of their lowest. Returns how many there
/// are.
inline std::uint32_t renumber(std::span<std::uint32_t> parents) noexcept {
    std::uint32_t count = 0;
    for (std::size_t i = 0; i < parents.size(); ++i)
        parents[i] = parents[i] == i ? count++ : parents[parents[i]];
    return count;
}

}  // namespace mordant::detail
