// Makes one tile's triangles from the field at its nodes, and from nothing else that changes.
#pragma once

#include <optional>

#include "src/solid/mesher/field.hpp"
#include "src/solid/mesher/moments.hpp"
#include "src/solid/tile_block.hpp"

namespace mordant::detail {

/// Leaves the triangles in the lane, and returns their counts. Nothing, if the lane is too small.
///
/// With `debris`, they are those of a piece that falls, and are added to its moments. Such a piece has its
/// fills, and no kept face.
std::optional<TileBlock> mesh_tile(const SolidData& solid, const TileData& tile, const TileField& field,
                                   Lane& lane, Moments* debris = nullptr) noexcept;

/// Moves them into `counts.size()` bytes.
void write_tile(const SolidData& solid, const TileData& tile, Lane& lane, const TileBlock& counts,
                std::byte* bytes) noexcept;

}  // namespace mordant::detail
