#include "src/solid/mesher/field.hpp"

namespace mordant::detail {

void read_field(const SolidData& solid, const TileData& tile, const TileField& field, Lane& lane) noexcept {
    field.mix(lane.whole_field.data());
    lane.field = lane.whole_field;
    field.leave_out(lane.field.data());
    simd::corner_signs(lane.field.data(), lane.signs.data());
    simd::Stencils stencils{};
    for (std::size_t i = 0; i < 4; ++i) {
        stencils.nodes[i] = solid.sites.nodes[i].data() + tile.sites.first;
        stencils.weights[i] = solid.sites.weights[i].data() + tile.sites.first;
    }
    simd::interpolate(lane.field.data(), stencils, tile.sites.count, lane.values.data());
}

}  // namespace mordant::detail
