// What channels need to know of a cap's vertex, beyond its place and its normal.
#pragma once

#include "src/solid/lattice.hpp"

namespace mordant::detail {

/// A cap is mapped along an axis, from one side or the other. A *side* is twice the axis, and one more for
/// the upper. These are the ways in which u and v then run.
inline constexpr std::array<std::array<Vector, 2>, 6> cap_axes{{{{{0, 0, 1}, {0, 1, 0}}},
                                                                {{{0, 0, -1}, {0, 1, 0}}},
                                                                {{{1, 0, 0}, {0, 0, 1}}},
                                                                {{{1, 0, 0}, {0, 0, -1}}},
                                                                {{{-1, 0, 0}, {0, 1, 0}}},
                                                                {{{1, 0, 0}, {0, 1, 0}}}}};

inline std::uint32_t side_facing(const Vector& normal) noexcept {
    const std::array along = to_array(normal);
    std::uint32_t axis = 0;
    for (const std::uint32_t other : {1U, 2U}) {
        if (std::abs(along[other]) > std::abs(along[axis])) axis = other;
    }
    return 2 * axis + (along[axis] > 0 ? 1 : 0);
}

/// The lattice's longest side, in whole bricks.
inline double mapped_cells(const Lattice& lattice) noexcept {
    return (std::ranges::max(lattice.cells) + brick_cells - 1) & -brick_cells;
}

struct CapPoint {
    std::array<float, 2> uv{};  ///< In cells, from 0 to `mapped_cells`.
    float depth = 0;
    std::uint32_t swatch_and_side = 0;

    std::uint32_t swatch() const noexcept { return swatch_and_side / 8; }  ///< Among the solid's.
    std::uint32_t side() const noexcept { return swatch_and_side % 8; }

    /// Of a point in mesh space.
    void map(const Lattice& lattice, const Float3& position, std::uint32_t look) noexcept {
        swatch_and_side = look;
        const Vector place = lattice.in_cells(widen(position));
        for (std::size_t i = 0; i < 2; ++i) {
            const Vector& way = cap_axes[side()][i];
            uv[i] =
                static_cast<float>(dot(place, way) + (way.x + way.y + way.z < 0 ? mapped_cells(lattice) : 0));
        }
    }
};

}  // namespace mordant::detail
