#include "src/solid/carving/join.hpp"

#include "src/base/fail.hpp"
#include "src/base/heap_sort.hpp"

namespace mordant::detail {

Result<TileBlock> count_joined(const SolidData& solid, ForEachBlock blocks, Array<DrawRange>& draws,
                               const Allocator& allocator) noexcept {
    draws.clear();
    bool has_memory = true;
    TileBlock counts;
    std::uint64_t indices = 0;
    blocks([&](const TileBlock& block) {
        counts.vertex_count += block.vertex_count;
        counts.cap_count += block.cap_count;
        indices += block.index_count;
        has_memory = has_memory && draws.extend(block.view(solid).draws, allocator);
    });
    if (!has_memory) return out_of_memory();
    if (indices / 3 > max_faces)
        return fail(ErrorCode::too_large, "the carving has more than ", max_faces, " faces");
    counts.index_count = static_cast<std::uint32_t>(indices);
    heap_sort(draws, &DrawRange::submesh);
    std::uint32_t first = 0;
    for (const DrawRange draw : draws) {
        if (counts.draw_count == 0 || draws[counts.draw_count - 1].submesh != draw.submesh)
            draws[counts.draw_count++] = {first, 0, draw.submesh, 0};
        draws[counts.draw_count - 1].index_count += draw.index_count;
        first += draw.index_count;
    }
    draws.resize(counts.draw_count);
    return counts;
}

/// Outer vertices come first, and the caps' after them all.
void write_joined(const SolidData& solid, ForEachBlock blocks, const TileBlock& counts,
                  std::span<DrawRange> draws, std::byte* bytes) noexcept {
    const TileColumns whole(bytes, counts);
    std::ranges::copy(draws, whole.draws.begin());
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
            if (i < outer) continue;
            whole.cap_normals[place - first_cap] = to_float3(tile.vertices.cap_normals[i - outer]);
            whole.caps[place - first_cap] = SolidAccess::caps(tile.vertices)[i - outer];
        }
        for (const DrawRange& draw : tile.draws) {
            std::uint32_t& next =
                std::ranges::lower_bound(draws, draw.submesh, {}, &DrawRange::submesh)->first_index;
            for (const std::uint32_t index : tile.indices.subspan(draw.first_index, draw.index_count))
                whole.indices[next++] = place_of(index);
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
