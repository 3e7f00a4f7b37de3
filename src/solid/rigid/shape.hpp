#pragma once

#include "src/solid/rigid/mass.hpp"

namespace mordant::detail {

/// Of one or more.
inline Bounds bounds_of_all(std::span<const Float3> points) noexcept {
    Bounds bounds{points[0], points[0]};
    for (const Float3& point : points) include(bounds, point);
    return bounds;
}

/// `corners` are three for each triangle, counter-clockwise. It uses them up.
Result<RigidShape> make_rigid_shape(Array<Float3>& corners, const Mass& mass, double cell,
                                    const Allocator& allocator) noexcept;

/// Appends a tile's, in a pose that has been checked. Returns false when there is no memory.
[[nodiscard]] bool append_corners(const Tile& tile, const SolidPose& pose, Winding winding,
                                  Array<Float3>& corners, const Allocator& allocator) noexcept;

}  // namespace mordant::detail
