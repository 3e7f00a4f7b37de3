#include "src/solid/carving/join.hpp"

#include "src/base/fail.hpp"

namespace mordant::detail {

Result<TileBlock> count_joined(const SolidData& solid, ForEachBlock blocks,
                               Array<std::uint32_t>& index_counts, const Allocator& allocator) noexcept {
    if (!index_counts.assign(solid.frames.size() + 1, 0, allocator)) return out_of_memory();
    TileBlock counts;
    std::uint64_t indices = 0;
    blocks([&](const TileBlock& block) {
        counts.vertex_count += block.vertex_count;
        counts.cap_count += block.cap_count;
        indices += block.index_count;
        for (const DrawRange& draw : block.view(solid).draws) index_counts[draw.submesh] += draw.index_count;
    });
    if (indices / 3 > max_faces)
        return fail(ErrorCode::too_large, "the carving has more than ", max_faces, " faces");
    counts.index_count = static_cast<std::uint32_t>(indices);
    counts.draw_count = count_draws(index_counts);
    return counts;
}

/// Outer vertices come first, and the caps' after them all.
void write_joined(const SolidData& solid, ForEachBlock blocks, const TileBlock& counts,
                  std::span<std::uint32_t> index_counts, std::byte* bytes) noexcept {
    const TileColumns whole(bytes, counts);
    whole.lay_draws(index_counts);
    const std::uint32_t first_cap = counts.vertex_count - counts.cap_count;
    std::uint32_t next_outer = 0;
    std::uint32_t next_cap = first_cap;
    blocks([&](const TileBlock& block) {
        const Tile tile = block.view(solid);
        const std::uint32_t outer = block.vertex_count - block.cap_count;
        const auto place_of = [&](std::uint32_t i) {
            return i < outer ? next_outer + i : next_cap + (i - outer);
        };
        for (std::uint32_t i = 0; i < block.vertex_count; ++i) {
            const std::uint32_t place = place_of(i);
            whole.positions[place] = to_float3(tile.vertices.positions[i]);
            whole.rim_distances[place] = tile.vertices.rim_distances[i];
            whole.origins[place] = tile.vertices.origins[i];
            if (i >= outer)
                whole.cap_normals[place - first_cap] = to_float3(tile.vertices.cap_normals[i - outer]);
        }
        for (const DrawRange& draw : tile.draws) {
            for (const std::uint32_t index : tile.indices.subspan(draw.first_index, draw.index_count))
                whole.indices[index_counts[draw.submesh]++] = place_of(index);
        }
        next_outer += outer;
        next_cap += block.cap_count;
    });
    whole.measure_bounds();
}

void list_submeshes(std::span<const DrawRange> draws, std::span<Submesh> submeshes) noexcept {
    auto draw = draws.begin();
    std::uint32_t first = 0;
    for (std::uint32_t i = 0; i < submeshes.size(); ++i) {
        const std::uint32_t count = draw != draws.end() && draw->submesh == i ? (draw++)->index_count : 0;
        std::construct_at(&submeshes[i], Submesh{first, count});
        first += count;
    }
}

}  // namespace mordant::detail
