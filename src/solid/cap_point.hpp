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
        const std::array place = to_array((widen(position) - lattice.origin) * (1 / lattice.cell));
        // The same as `cap_axes`, as the axis of each and whether it runs backward.
        static constexpr std::array<std::array<std::uint8_t, 4>, 6> ways{
            {{2, 1, 0, 0}, {2, 1, 1, 0}, {0, 2, 0, 0}, {0, 2, 0, 1}, {0, 1, 1, 0}, {0, 1, 0, 0}}};
        for (std::size_t i = 0; i < 2; ++i) {
            const double is_backward = ways[side()][2 + i];
            uv[i] = static_cast<float>(place[ways[side()][i]] * (1 - 2 * is_backward) +
                                       mapped_cells(lattice) * is_backward);
        }
    }
};

}  // namespace mordant::detail
