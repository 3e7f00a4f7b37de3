#include "src/solid/damage/holes.hpp"

#include "src/solid/blocks.hpp"

namespace mordant::detail {
namespace {

constexpr std::int32_t hole_reach = 3;
constexpr std::int32_t window = brick_span + 2 * hole_reach;

/// The nodes round a brick, by z and y, with a bit for each x.
using HoleRows = std::array<std::array<std::uint32_t, window>, window>;

/// `offset` is from the brick's first node to its neighbour's.
void mark_holes(const std::int16_t* damage, const Int3& offset, HoleRows& rows) {
    for (std::int32_t node = 0; node < brick_span * node_steps[2]; ++node) {
        if (damage[node] >= 0) continue;
        const Int3 at =
            plus(plus(node_in_brick(node), offset), {hole_reach + 1, hole_reach + 1, hole_reach + 1});
        if (std::ranges::min(at) < 0 || std::ranges::max(at) >= window) continue;
        rows[static_cast<std::size_t>(at[2])][static_cast<std::size_t>(at[1])] |= 1U << at[0];
    }
}

}  // namespace

std::array<bool, simd::brick_nodes> near_holes(const BrickMap& map, const Damage& damage, std::uint32_t body,
                                               std::uint32_t key) noexcept {
    HoleRows rows{};
    map.for_each_round(key, [&](std::uint32_t other, const Int3& offset) {
        if (damage.of(other) != nullptr) mark_holes(damage.of(other)->of(body).data(), offset, rows);
    });
    constexpr std::size_t side = brick_span;
    constexpr std::size_t width = 2 * hole_reach + 1;
    std::array<bool, simd::brick_nodes> is_near{};
    for (std::size_t row = 0; row < side * side; ++row) {
        std::uint32_t bits = 0;
        for (std::size_t i = 0; i < width * width; ++i)
            bits |= rows[row / side + i / width][row % side + i % width];
        for (std::size_t x = 0; x < side; ++x) is_near[row * side + x] = (bits >> x) % (1U << width) != 0;
    }
    pad_nodes(is_near.data());
    return is_near;
}

}  // namespace mordant::detail
