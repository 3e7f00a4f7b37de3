// Where several openings meet at one knot, as where modules without their hidden sides are stacked, which way
// each of them goes on.
#pragma once

#include "src/base/key_map.hpp"
#include "src/solid/builder/shell.hpp"

namespace mordant::detail {

constexpr std::uint64_t directed_edge(std::uint32_t from, std::uint32_t to) noexcept {
    return std::uint64_t{from} << 32U | to;
}

/// For each edge of a fill that ends at a junction, the knot that comes next on the border of the same
/// stretch of surface. Returns false when there is no memory.
bool find_ways_on(const Shell& shell, std::span<const bool> is_junction, KeyMap& next_knots,
                  const Allocator& allocator) noexcept;

}  // namespace mordant::detail
