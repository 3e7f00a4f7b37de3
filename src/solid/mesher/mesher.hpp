// Makes one tile's triangles from the field at its nodes, and from nothing else that changes.
#pragma once

#include <optional>

#include "src/solid/mesher/lane.hpp"
#include "src/solid/tile_block.hpp"

namespace mordant::detail {

/// What `simd::mix_field` takes. With neither column, the tile is at rest.
struct TileField {
    const float* scores = nullptr;
    float threshold = 0;
    float scale = 0;
    const std::int16_t* damage = nullptr;
};

/// Leaves the triangles in the lane, and returns their counts. Nothing, if the lane is too small.
std::optional<TileBlock> mesh_tile(const SolidData& solid, const TileData& tile, const TileField& field,
                                   Lane& lane) noexcept;

/// Moves them into `counts.size()` bytes.
void write_tile(const SolidData& solid, const TileData& tile, Lane& lane, const TileBlock& counts,
                std::byte* bytes) noexcept;

}  // namespace mordant::detail
