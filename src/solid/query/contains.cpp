// A point has material if the source's closed surfaces wind round it, and the field has not taken it.
#include "src/base/float_mode.hpp"
#include "src/solid/carving/state.hpp"
#include "src/solid/windings.hpp"

namespace mordant {
namespace detail {
namespace {

bool is_left_at(const CarvingState& state, const Vector& place) {
    const Int3 cell = cell_at(place);
    const auto tile = state.data().tile_holding(cell);
    if (!tile) return false;
    const TileField field = state.shown_field(*tile);
    alignas(64) std::array<float, simd::tile_nodes> values;
    field.mix(Stuff::volumes, values.data());
    const std::array in_cell = to_array(place - to_vector(cell));
    const std::size_t tet =
        tet_of(in_cell[0] >= in_cell[1], in_cell[1] >= in_cell[2], in_cell[0] >= in_cell[2]);
    const TetNodes nodes = tet_nodes(node_number(minus(cell, first_node_of(tile_key(cell)))), tet);
    const std::array weights = tet_weights(in_cell, tet);
    double value = 0;
    for (std::size_t i = 0; i < 4; ++i) value += weights[i] * values[nodes[i]];
    return value > 0 && std::ranges::none_of(nodes, [&](std::uint16_t node) {
               return values[node] > 0 && field.leaves_out(node);
           });
}

}  // namespace
}  // namespace detail

bool Carving::contains(const Eigen::Vector3f& point) const noexcept {
    using namespace detail;
    const DefaultFloatMode mode;
    const SolidData& solid = state_->data();
    const Float3 at = to_float3(point);
    if (!is_finite(at)) return false;
    const auto [eroding, fixed] = windings_at(solid, widen(at));
    return fixed != 0 || (eroding != 0 && is_left_at(*state_, solid.lattice.in_cells(widen(at))));
}

}  // namespace mordant
