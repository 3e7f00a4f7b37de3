#include "src/solid/load/statics.hpp"

namespace mordant::detail {
namespace {

constexpr double tension_share = 0.5;

/// The greater principal stress.
double principal(double normal, double shear) {
    return normal / 2 + std::sqrt(normal * normal / 4 + shear * shear);
}

}  // namespace

/// Plane sections stay plane. The furthest fibre is that of a rectangle with the same second moments.
Stress stress_of(const Spot& section, const CellBox& box, std::size_t axis, const Wrench& load) noexcept {
    const std::array across{(axis + 1) % 3, (axis + 2) % 3};
    const auto [u, v] = across;
    const std::array force = to_array(load.force * (1.0 / section.amount));
    const std::array moment = to_array(load.moment * (1.0 / section.amount));
    const double uu = section.spread[u];
    const double vv = section.spread[v];
    const double uv = section.skew[axis];
    const double per_area = 1 / std::max(uu * vv - uv * uv, 1e-6);
    const std::array slope{(-vv * moment[v] - uv * moment[u]) * per_area,
                           (uu * moment[u] + uv * moment[v]) * per_area};
    const double bending = std::sqrt(3 * std::abs(slope[1] * moment[u] - slope[0] * moment[v]));
    double pulled = 0;
    double pressed = 0;
    for (std::size_t i = 0; i < 2; ++i) {
        const double centre = section.centre[across[i]];
        const auto [least, most] = std::minmax(
            {slope[i] * (box.low[across[i]] - centre), slope[i] * (box.high[across[i]] - centre)});
        pulled += most;
        pressed -= least;
    }
    const double shear = std::sqrt(force[u] * force[u] + force[v] * force[v]) +
                         std::abs(moment[axis]) * std::sqrt(3 / (uu + vv));
    const double tearing = principal(std::min(pulled, bending) + force[axis], shear) / tension_share;
    const double crushing = principal(std::min(pressed, bending) - force[axis], shear);

    const double strain = std::max(tearing, crushing);
    Stress stress{narrow({strain < 1e30 ? strain : 1e30, 0, 0})[0], crushing > tearing};
    if (stress.is_crushing && strain > 1 && strain < 1e30 && bending > strain / 8) {
        const double scale = -127 / std::max(std::abs(slope[0]), std::abs(slope[1]));
        stress.lean = {static_cast<std::int8_t>(slope[0] * scale),
                       static_cast<std::int8_t>(slope[1] * scale)};
    }
    return stress;
}

}  // namespace mordant::detail
