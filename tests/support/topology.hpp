#pragma once

#include <map>

#include "tests/support/plain_model.hpp"

namespace support {

/// Whether each directed edge, by the bits of its positions, is met by as many in the other direction.
inline bool is_watertight(const mordant::MeshView& mesh) {
    using Point = std::array<float, 3>;
    std::map<std::pair<Point, Point>, int> balance;
    for (const plain::Corners& corners : plain::corners(mesh)) {
        for (std::size_t i = 0; i < 3; ++i) {
            const Eigen::Vector3f& next = corners[(i + 1) % 3];
            const Point a{corners[i].x(), corners[i].y(), corners[i].z()};
            const Point b{next.x(), next.y(), next.z()};
            ++balance[{a, b}];
            --balance[{b, a}];
        }
    }
    return std::ranges::all_of(balance, [](const auto& edge) { return edge.second == 0; });
}

}  // namespace support
