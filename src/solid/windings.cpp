#include "src/solid/windings.hpp"

namespace mordant::detail {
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

}  // namespace

Windings windings_at(const SolidData& solid, const Vector& point) noexcept {
    Windings windings;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const double at = to_array(point)[axis];
        if (at <= solid.bounds.low[axis] || at >= solid.bounds.high[axis]) return windings;
    }
    const Vector place = solid.lattice.in_cells(point);
    auto [low, high] = cells_round(place, place, 1);
    high[0] = solid.lattice.cells[0];
    solid.for_each_tile_in(low, high, [&](std::uint32_t number) {
        const TileData& tile = solid.tiles[number];
        for (const Patch& patch : tile.patches.of(solid.patches)) {
            if (!patch.encloses) continue;
            (has_fragments(patch.role) ? windings.eroding : windings.fixed) +=
                crossings_of(solid, tile, patch, point);
        }
    });
    return windings;
}

}  // namespace mordant::detail
