// A point has material if the source's closed surfaces wind round it, and the field has not taken it.
#include "src/base/float_mode.hpp"
#include "src/solid/carving/state.hpp"
#include "src/solid/windings.hpp"

namespace mordant {
namespace detail {
namespace {

bool is_left_at(const BrickField& field, std::uint32_t body, const Vector& place) {
    const Int3 cell = cell_at(place);
    alignas(64) std::array<float, simd::brick_nodes> values;
    field.mix(Stuff::volumes, body, values.data());
    field.leave_out_hidden(body, values.data());
    const std::array in_cell = to_array(place - to_vector(cell));
    const std::size_t tet =
        tet_of(in_cell[0] >= in_cell[1], in_cell[1] >= in_cell[2], in_cell[0] >= in_cell[2]);
    const TetNodes nodes = tet_nodes(node_number(minus(cell, first_node_of(brick_key(cell)))), tet);
    const std::array weights = tet_weights(in_cell, tet);
    double value = 0;
    for (std::size_t i = 0; i < 4; ++i) value += weights[i] * values[nodes[i]];
    return value > 0;
}

}  // namespace
}  // namespace detail

bool Carving::contains(const Eigen::Vector3f& point) const noexcept {
    using namespace detail;
    const DefaultFloatMode mode;
    const SolidData& solid = state_->data();
    const Float3 at = to_float3(point);
    if (!is_finite(at)) return false;
    if (solid.map.count() == 0) return false;
    const Vector place = solid.lattice.in_cells(widen(at));
    const Int3 cell = cell_at(place);
    if (std::ranges::min(cell) < 0 || std::ranges::max(minus(cell, solid.lattice.cells)) >= 0) return false;
    const auto is_fixed = [](const ShellFace& face) { return !erodes(face.role); };
    if (solid.has_fixed_faces && !state_->extent && winding_at(solid, widen(at), is_fixed) != 0) return true;
    if (!state_->map().has(brick_key(cell))) return false;

    // Faces come in runs of one body, and most bodies share their field.
    const BrickField field = state_->shown_field(brick_key(cell));
    std::pair<std::uint32_t, bool> last{
        other_bodies,
        is_left_at(BrickField{field.scores, 0, field.levels, field.damage}, other_bodies, place)};
    const bool is_shared_left = last.second;
    return winding_at(solid, widen(at), [&](const ShellFace& face) {
               if (!erodes(face.role) || !field.has(face.body)) return false;
               if (field.pieces == nullptr && field.late == nullptr &&
                   (field.damage == nullptr || &field.damage->of(face.body) == &field.damage->shared))
                   return is_shared_left;
               if (last.first != face.body) last = {face.body, is_left_at(field, face.body, place)};
               return last.second;
           }) != 0;
}

}  // namespace mordant
