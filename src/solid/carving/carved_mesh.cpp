// A carving's tiles as one mesh.
#include "src/base/fail.hpp"
#include "src/solid/carving/state.hpp"

namespace mordant {
namespace detail {
namespace {

/// Outer vertices come first, and the caps' after them all.
void copy_tiles(const CarvingState& state, const TileColumns& whole, std::span<std::uint32_t> next_index) {
    const SolidData& solid = state.data();
    const std::uint32_t first_cap = whole.head->vertex_count - whole.head->cap_count;
    std::uint32_t next_outer = 0;
    std::uint32_t next_cap = first_cap;
    for (std::uint32_t number = 0; number < solid.tiles.size(); ++number) {
        const TileBlock& block = state.store.block(solid, number);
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
                whole.indices[next_index[draw.submesh]++] = place_of(index);
        }
        next_outer += outer;
        next_cap += block.cap_count;
    }
}

Result<void> write_whole(const CarvingState& state, Buffer<std::byte>& memory) {
    const SolidData& solid = state.data();
    Array<std::uint32_t> index_counts;
    if (!index_counts.assign(solid.frames.size() + 1, 0, state.resources.allocator)) return out_of_memory();
    TileBlock counts;
    for (std::uint32_t number = 0; number < solid.tiles.size(); ++number) {
        const TileBlock& block = state.store.block(solid, number);
        if (block.index_count > 3 * max_faces - counts.index_count)
            return fail(ErrorCode::too_large, "the carving has more than ", max_faces, " faces");
        counts.vertex_count += block.vertex_count;
        counts.cap_count += block.cap_count;
        counts.index_count += block.index_count;
        for (const DrawRange& draw : block.view(solid).draws) index_counts[draw.submesh] += draw.index_count;
    }
    counts.draw_count = count_draws(index_counts);
    if (!allocate(memory, counts.size(), state.resources.allocator)) return out_of_memory();
    const TileColumns whole(memory.data(), counts);
    whole.lay_draws(index_counts, [](std::uint32_t submesh) { return submesh; });
    copy_tiles(state, whole, index_counts);
    return {};
}

}  // namespace

Result<CarvedMesh> join_tiles(const CarvingState& state) noexcept {
    const SolidData& solid = state.data();
    Buffer<std::byte> memory;
    const bool is_source = state.store.is_all_at_rest() && state.shown_progress < 1;
    if (!is_source) {
        if (auto ok = write_whole(state, memory); !ok) return pass(ok);
    }
    const Tile whole = TileBlock::at(is_source ? solid.blocks.data() : memory.data()).view(solid);

    Buffer<Submesh> submeshes;
    if (!allocate(submeshes, solid.frames.size() + 1, state.resources.allocator)) return out_of_memory();
    auto draw = whole.draws.begin();
    std::uint32_t first = 0;
    for (std::uint32_t i = 0; i < submeshes.size(); ++i) {
        const std::uint32_t count =
            draw != whole.draws.end() && draw->submesh == i ? (draw++)->index_count : 0;
        std::construct_at(&submeshes[i], Submesh{first, count});
        first += count;
    }
    return SolidAccess::mesh(state.solid, whole, std::move(memory), std::move(submeshes));
}

}  // namespace detail

MeshView CarvedMesh::view() const noexcept {
    return {vertices_.positions, indices_, submeshes_, detail::SolidAccess::data(solid_).winding};
}

}  // namespace mordant
