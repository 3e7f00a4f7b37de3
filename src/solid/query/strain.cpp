// What a carving says of its load.
#include "src/base/float_mode.hpp"
#include "src/solid/carving/state.hpp"

namespace mordant {

bool Carving::is_collapsing() const noexcept {
    return state_->is_collapsing();
}

double Carving::strain_at(const Eigen::Vector3f& point) const noexcept {
    using namespace detail;
    const DefaultFloatMode mode;
    if (state_->loads() == nullptr || !is_finite(to_float3(point))) return 0;
    return state_->loads()->strain_at(state_->data().lattice.in_cells(widen(to_float3(point))));
}

Strain Carving::greatest_strain() const noexcept {
    using namespace detail;
    const DefaultFloatMode mode;
    const Loads* loads = state_->loads();
    if (loads == nullptr || loads->peak.key == no_number) return {};
    const auto& [strain, key, section] = loads->peak;
    const Vector place =
        to_vector(first_node_of(key)) + widen(loads->frame(key)->sections[section].spot.centre);
    return {to_eigen(narrow(state_->data().lattice.in_mesh(place))), strain};
}

}  // namespace mordant
