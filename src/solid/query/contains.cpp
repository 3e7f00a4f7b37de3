// A point has material if the source's closed surfaces wind round it, and the field has not taken it.
#include "src/base/float_mode.hpp"
#include "src/solid/carving/state.hpp"

namespace mordant {
namespace detail {
namespace {

/// What a patch adds to the winding count at a point, if the ray from there along x passes through it.
/// Patches list every site along their edges, and each edge is followed upward, so neighbours leave no gap.
std::int32_t crossings_of(const SolidData& solid, const TileData& tile, const Patch& patch,
                          const Vector& point) {
    const std::span border = solid.entries_of(tile, patch.border);
    const auto arm = [&](BorderEntry entry) {
        return widen(solid.sites.positions[tile.sites.first + entry.site()]) - point;
    };
    std::int32_t turns = 0;
    Vector far_side;  // These two are where the ray's level cuts the border.
    Vector near_side;
    Vector last = arm(border.back());
    for (const BorderEntry entry : border) {
        const Vector next = arm(entry);
        if ((last.z > 0) != (next.z > 0)) {
            const auto& [low, high] = last.z > 0 ? std::pair{next, last} : std::pair{last, next};
            const Vector cut = low + (high - low) * (low.z / (low.z - high.z));
            (cut.y > 0 ? far_side : near_side) = cut;
            if (cut.y > 0) turns += next.z > 0 ? 1 : -1;
        }
        last = next;
    }
    if (turns == 0) return 0;
    return near_side.x + (far_side.x - near_side.x) * (near_side.y / (near_side.y - far_side.y)) > 0 ? turns
                                                                                                     : 0;
}

bool is_left_at(const CarvingState& state, const Vector& place) {
    const Int3 cell = cell_at(place);
    const auto tile = state.data().tile_holding(cell);
    if (!tile) return false;
    const TileField field = state.shown_field(*tile);
    alignas(64) std::array<float, simd::tile_nodes> values;
    field.mix(values.data());
    const std::array in_cell = to_array(place - to_vector(cell));
    const std::size_t tet =
        tet_of(in_cell[0] >= in_cell[1], in_cell[1] >= in_cell[2], in_cell[0] >= in_cell[2]);
    const TetNodes nodes = tet_nodes(node_number(minus(cell, first_node_of(tile_key(cell)))), tet);
    const std::array weights = tet_weights(in_cell, tet);
    double value = 0;
    for (std::size_t i = 0; i < 4; ++i) value += weights[i] * values[nodes[i]];
    return value > 0 &&
           std::ranges::none_of(nodes, [&](std::uint16_t node) { return field.leaves_out(node); });
}

}  // namespace
}  // namespace detail

bool Carving::contains(const Eigen::Vector3f& point) const noexcept {
    using namespace detail;
    const DefaultFloatMode mode;
    const SolidData& solid = state_->data();
    const Float3 at = to_float3(point);
    if (!is_finite(at)) return false;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        if (at[axis] <= solid.bounds.low[axis] || at[axis] >= solid.bounds.high[axis]) return false;
    }
    const Vector place = solid.lattice.in_cells(widen(at));
    auto [low, high] = cells_round(place, place, 1);
    high[0] = solid.lattice.cells[0];
    std::int64_t eroding = 0;
    std::int64_t fixed = 0;
    solid.for_each_tile_in(low, high, [&](std::uint32_t number) {
        const TileData& tile = solid.tiles[number];
        for (const Patch& patch : tile.patches.of(solid.patches)) {
            if (patch.encloses)
                (has_fragments(patch.role) ? eroding : fixed) += crossings_of(solid, tile, patch, widen(at));
        }
    });
    return fixed != 0 || (eroding != 0 && is_left_at(*state_, place));
}

}  // namespace mordant
