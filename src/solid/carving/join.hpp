// Tiles' blocks as one block, and that as a mesh.
#pragma once

#include "src/base/function_ref.hpp"
#include "src/solid/mesher/tile_block.hpp"

namespace mordant::detail {

/// Calls its argument with each of the blocks to join.
using ForEachBlock = FunctionRef<void(FunctionRef<void(const TileBlock&)>)>;

/// The counts of the whole. It leaves the whole's draws in `draws`, for `write_joined`.
Result<TileBlock> count_joined(const SolidData& solid, ForEachBlock blocks, Array<DrawRange>& draws,
                               const Allocator& allocator) noexcept;

/// Into `counts.size()` bytes.
void write_joined(const SolidData& solid, ForEachBlock blocks, const TileBlock& counts,
                  std::span<DrawRange> draws, std::byte* bytes) noexcept;

/// Makes each of the source's submeshes, empty or not, and then the caps'.
void list_submeshes(std::span<const DrawRange> draws, std::span<Submesh> submeshes) noexcept;

}  // namespace mordant::detail
