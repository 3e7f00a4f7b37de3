// Where damage has made holes, as distinct from only coming near.
#pragma once

#include "src/solid/carving/damage.hpp"

namespace mordant::detail {

/// For each of a tile's nodes, whether damage has taken any node within three cells along each axis. All the
/// tiles that share a node agree.
std::array<bool, simd::tile_nodes> near_holes(const SolidData& solid, const Damage& damage,
                                              std::uint32_t tile) noexcept;

}  // namespace mordant::detail
