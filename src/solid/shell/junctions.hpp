// Where several openings meet at one knot, as where modules without their hidden sides are stacked, which way
// each of them goes on.
#pragma once

#include "src/base/key_map.hpp"
#include "src/solid/shell/stages.hpp"

namespace mordant::detail {

/// For each edge of a fill that ends at a junction, the knot that comes next on the border of the same
/// stretch of surface. Returns false when there is no memory.
bool find_ways_on(const Mending& mending, std::span<const bool> is_junction, KeyMap& next_knots) noexcept;

}  // namespace mordant::detail
