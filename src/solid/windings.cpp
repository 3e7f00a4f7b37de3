#include "src/solid/windings.hpp"

namespace mordant::detail {

/// Each edge is followed upward, so neighbours leave no gap.
std::int32_t crossings_of(const Corners& corners, const Vector& point) noexcept {
    std::int32_t turns = 0;
    Vector far_side;  // These two are where the ray's level cuts the border.
    Vector near_side;
    Vector last = widen(corners[2]) - point;
    for (const Float3& corner : corners) {
        const Vector next = widen(corner) - point;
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

std::int64_t winding_at(const SolidData& solid, const Vector& point,
                        FunctionRef<bool(const ShellFace&)> counts) noexcept {
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const double at = to_array(point)[axis];
        if (at <= solid.bounds.low[axis] || at >= solid.bounds.high[axis]) return 0;
    }
    const Float3 place = narrow(solid.lattice.in_cells(point));
    std::int64_t winding = 0;
    solid.face_tree.for_each_in({place, {HUGE_VALF, place[1], place[2]}}, [&](std::uint32_t number) {
        const ShellFace& face = solid.shell.faces[number];
        if (face.encloses && counts(face)) winding += crossings_of(solid.shell.corners(face), point);
    });
    return winding;
}

}  // namespace mordant::detail
