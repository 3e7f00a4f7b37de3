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
    const std::array in_cell = to_array(place - to_vector(cell));
    const std::size_t tet =
        tet_of(in_cell[0] >= in_cell[1], in_cell[1] >= in_cell[2], in_cell[0] >= in_cell[2]);
    const TetNodes nodes = tet_nodes(node_number(minus(cell, first_node_of(brick_key(cell)))), tet);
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
    const auto winds = [&](const auto& counts) { return winding_at(solid, widen(at), counts) != 0; };
    if (solid.has_fixed_faces && winds([](const ShellFace& face) { return !erodes(face.role); })) return true;
    if (solid.map.count() == 0) return false;
    const Vector place = solid.lattice.in_cells(widen(at));
    const Int3 cell = cell_at(place);
    if (std::ranges::min(cell) < 0 || std::ranges::max(minus(cell, solid.lattice.cells)) >= 0) return false;
    const BrickField field = state_->shown_field(brick_key(cell));
    const auto has_material = [&](std::uint32_t body) {
        return is_left_at(field, body, place) && winds([&](const ShellFace& face) {
                   return erodes(face.role) && field.damage_of(face.body) == field.damage_of(body);
               });
    };
    return has_material(other_bodies) ||
           (field.damage != nullptr &&
            std::ranges::any_of(field.damage->own, has_material, &BrickDamage::Own::body));
}

}  // namespace mordant
