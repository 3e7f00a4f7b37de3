// The triangles that a solid's carvings share until they change them.
#include "src/solid/builder/stages.hpp"
#include "src/solid/mesher/mesher.hpp"

namespace mordant::detail {
namespace {

bool write_source(const Shell& shell, SolidData& solid, const Allocator& allocator) {
    const auto faces = std::span{shell.faces}.first(shell.source_faces);
    Array<std::uint32_t> next_index;  // By submesh.
    if (!next_index.assign(solid.frames.size(), 0, allocator)) return false;
    for (const ShellFace& face : faces) next_index[shell.submesh(face)] += 3;
    const TileBlock counts{.vertex_count = shell.source_wedges,
                           .index_count = 3 * shell.source_faces,
                           .draw_count = count_draws(next_index)};
    std::byte* bytes = add_block(counts, solid.blocks, allocator);
    if (bytes == nullptr) return false;

    const TileColumns block(bytes, counts);
    for (std::size_t i = 0; i < shell.source_wedges; ++i) {
        const auto& [submesh, vertex, knot] = shell.wedges[i];
        block.positions[i] = shell.points[knot];
        block.rim_distances[i] = solid.rim_limit();
        block.origins[i] = {submesh, {vertex, vertex, vertex}, {1, 0, 0}};
    }
    block.lay_draws(next_index, [](std::uint32_t submesh) { return submesh; });
    for (const ShellFace& face : faces)
        block.put_face(next_index[shell.submesh(face)], face.wedges, solid.winding);
    block.measure_bounds();
    return true;
}

}  // namespace

bool write_rest(const Shell& shell, SolidData& solid, const Allocator& allocator) noexcept {
    Lane lane;
    if (!write_source(shell, solid, allocator)) return false;
    for (TileData& tile : solid.tiles) {
        std::optional<TileBlock> counts;
        while (!(counts = mesh_tile(solid, tile, {}, lane))) {
            if (!Lane::grow_alike({&lane, 1}, allocator)) return false;
        }
        tile.rest = solid.blocks.size();
        std::byte* bytes = add_block(*counts, solid.blocks, allocator);
        if (bytes == nullptr) return false;
        write_tile(solid, tile, lane, *counts, bytes);
    }
    return true;
}

}  // namespace mordant::detail
