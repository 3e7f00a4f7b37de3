#include "src/solid/mesher/mesher.hpp"

#include "src/solid/mesher/draft.hpp"

namespace mordant::detail {
namespace {

bool start_draft(const Draft& draft, const TileField& field) {
    Lane& lane = draft.lane;
    const TileData& tile = draft.tile;
    lane.is_short = false;
    Lane::for_each_list([&](auto list) { (lane.*list).clear(); });
    lane.fits(tile.sites.count + simd::max_lanes, lane.values, lane.uses, lane.is_drawn);
    lane.fits(tile.plates.count, lane.plates);
    lane.fits(tile.patches.count, lane.is_coarse);
    if (!lane.fits(tile.submeshes.count + 1, lane.index_counts)) return false;
    lane.uses.fill(tile.sites.count, {});
    lane.is_drawn.fill(tile.sites.count, false);

    read_field(draft.solid, tile, field, lane);
    return true;
}

/// Only where a cell's corners differ in sign is there a rim or a cap.
void cut_cells(Draft& draft) {
    Lane& lane = draft.lane;
    bool is_first = true;
    for (const Layer& layer : draft.tile.layers.of(draft.solid.layers)) {
        draft.layer_caps = lane.caps.size();
        for (const LayerCell& cell : layer.cells.of(draft.solid.layer_cells)) {
            const std::uint8_t signs = lane.signs[layer.stuff][cell.cell];
            if (signs == 0 || signs == 255) continue;
            if (std::exchange(is_first, false)) lane.crossings.fill(0);
            const std::uint32_t end = (&cell)[1].first_fragment;
            std::uint32_t next = cell.first_fragment;
            for (std::size_t tet = 0; tet < 6; ++tet) {
                const std::uint32_t first = next;
                while (next != end && draft.fragments[next].tet == tet) ++next;
                const std::span fragments = draft.fragments.subspan(first, next - first);
                clip_fragments(draft, fragments);
                if (layer.has_caps() && !lane.is_short)
                    cap_tetrahedron(draft, layer, cell.cell, tet, fragments);
                if (lane.is_short) return;
            }
        }
    }
}

}  // namespace

std::optional<TileBlock> mesh_tile(const SolidData& solid, const TileData& tile, const TileField& field,
                                   Lane& lane, Moments* debris) noexcept {
    Draft draft{solid, tile, lane, debris};
    if (!start_draft(draft, field)) return {};
    judge_plates(draft);
    cut_cells(draft);
    if (!lane.is_short) draw_uncut(draft);
    if (lane.is_short) return {};

    lane.index_counts.fill(tile.submeshes.count + 1, 0);
    for (const DrawnFace& face : lane.faces) lane.index_counts[face.draw] += 3;
    return TileBlock{.vertex_count = lane.outer.size() + lane.caps.size(),
                     .cap_count = lane.caps.size(),
                     .index_count = 3 * lane.faces.size(),
                     .draw_count = count_draws(lane.index_counts),
                     .volume = draft.six_volumes / 6};
}

void write_tile(const SolidData& solid, const TileData& tile, Lane& lane, const TileBlock& counts,
                std::byte* bytes) noexcept {
    const TileColumns block(bytes, counts);
    std::size_t next = 0;
    for (const OuterVertex& vertex : lane.outer) {
        block.positions[next] = vertex.position;
        block.rim_distances[next] = vertex.rim_distance;
        block.origins[next++] = vertex.origin;
    }
    for (const CapVertex& vertex : lane.caps) {
        block.positions[next] = vertex.position;
        block.rim_distances[next] = 0;
        block.cap_normals[next - lane.outer.size()] = vertex.normal;
        block.origins[next++] = vertex.origin;
    }
    block.lay_draws(lane.index_counts, [&](std::uint32_t draw) {
        return draw == tile.submeshes.count ? solid.frames.count()
                                            : tile.submeshes.of(solid.tile_submeshes)[draw];
    });
    for (DrawnFace face : lane.faces) {
        for (std::uint32_t& vertex : face.vertices)
            vertex += vertex >= CapVertex::flag ? lane.outer.size() - CapVertex::flag : 0;
        block.put_face(lane.index_counts[face.draw], face.vertices, solid.winding);
    }
    block.measure_bounds();
}

}  // namespace mordant::detail
