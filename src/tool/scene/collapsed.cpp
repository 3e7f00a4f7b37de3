#include "src/tool/scene/collapsed.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace tool {
namespace {

/// To within the rounding of a blend.
bool move_together(const Vertices& vertices, std::size_t a, std::size_t b) {
    return std::ranges::all_of(vertices.attributes, [&](const Attribute& attribute) {
        const Column& column = *attribute.column;
        if (attribute.role == Role::position && attribute.morph) {
            const double size = column.vector(a).norm() + vertices.positions().vector(a).norm();
            return (column.vector(a) - column.vector(b)).norm() <= 1e-5 * size;
        }
        if (attribute.role != Role::joints && attribute.role != Role::weights) return true;
        return std::ranges::equal(column.row(a), column.row(b),
                                  [](double x, double y) { return std::abs(x - y) <= 1e-4; });
    });
}

}  // namespace

void drop_collapsed(const Vertices& vertices, Indices& triangles) {
    const auto as_float = [](double value) { return static_cast<float>(value); };
    const auto are_one = [&](std::uint32_t a, std::uint32_t b) {
        return std::ranges::equal(vertices.positions().row(a), vertices.positions().row(b), {}, as_float,
                                  as_float) &&
               move_together(vertices, a, b);
    };
    std::size_t kept = 0;
    for (std::size_t i = 0; i < triangles.size(); i += 3) {
        const std::array corners{triangles[i], triangles[i + 1], triangles[i + 2]};
        if (are_one(corners[0], corners[1]) || are_one(corners[1], corners[2]) ||
            are_one(corners[2], corners[0]))
            continue;
        for (const std::uint32_t corner : corners) triangles[kept++] = corner;
    }
    triangles.resize(kept);
}

}  // namespace tool
