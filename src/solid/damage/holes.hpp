// Where damage has made holes, as distinct from only coming near.
#pragma once

#include "src/solid/brick/map.hpp"
#include "src/solid/damage/damage.hpp"

namespace mordant::detail {

/// For each of a brick's nodes, whether a body's damage has taken any node within three cells along each
/// axis. All the bricks that share a node agree.
std::array<bool, simd::brick_nodes> near_holes(const BrickMap& map, const Damage& damage, std::uint32_t body,
                                               std::uint32_t key) noexcept;

}  // namespace mordant::detail
