#include "src/solid/mesher/field.hpp"

namespace mordant::detail {

void read_field(const SolidData& solid, const TileData& tile, const TileField& field, Lane& lane) noexcept {
    const auto read = [&](Stuff stuff, std::uint32_t first_site, std::uint32_t end, float* nodes) {
        field.leave_out(nodes);
        simd::corner_signs(nodes, lane.signs[stuff].data());
        simd::Stencils stencils{};
        for (std::size_t i = 0; i < 4; ++i) {
            stencils.nodes[i] = solid.sites.nodes[i].data() + tile.sites.first + first_site;
            stencils.weights[i] = solid.sites.weights[i].data() + tile.sites.first + first_site;
        }
        simd::interpolate(nodes, stencils, end - first_site, lane.values.data() + first_site);
    };
    const std::uint32_t first_sheet_site = tile.sites.count - tile.sheet_sites;
    field.mix(Stuff::volumes, lane.whole_field.data());
    lane.field = lane.whole_field;
    read(Stuff::volumes, 0, first_sheet_site, lane.field.data());
    if (tile.sheet_sites == 0) return;
    alignas(64) std::array<float, simd::tile_nodes> nodes;
    field.mix(Stuff::sheets, nodes.data());
    read(Stuff::sheets, first_sheet_site, tile.sites.count, nodes.data());
}

}  // namespace mordant::detail
