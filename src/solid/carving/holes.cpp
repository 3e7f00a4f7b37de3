#include "src/solid/carving/holes.hpp"

#include "src/solid/blocks.hpp"

namespace mordant::detail {
namespace {

constexpr std::int32_t hole_reach = 3;
constexpr std::int32_t window = tile_span + 2 * hole_reach;

/// The nodes round a tile, by z and y, with a bit for each x.
using HoleRows = std::array<std::array<std::uint32_t, window>, window>;

/// `offset` is from the tile's first node to its neighbour's.
void mark_holes(const std::int16_t* damage, const Int3& offset, HoleRows& rows) {
    for (std::int32_t node = 0; node < tile_span * node_steps[2]; ++node) {
        if (damage[node] >= 0) continue;
        const Int3 at =
            plus(plus(node_in_tile(node), offset), {hole_reach + 1, hole_reach + 1, hole_reach + 1});
        if (std::ranges::min(at) < 0 || std::ranges::max(at) >= window) continue;
        rows[static_cast<std::size_t>(at[2])][static_cast<std::size_t>(at[1])] |= 1U << at[0];
    }
}

}  // namespace

std::array<bool, simd::tile_nodes> near_holes(const SolidData& solid, const Damage& damage,
                                              std::uint32_t tile) noexcept {
    HoleRows rows{};
    solid.for_each_tile_round(tile, [&](std::uint32_t other, const Int3& offset) {
        if (damage.of(other) != nullptr) mark_holes(damage.of(other), offset, rows);
    });
    constexpr std::size_t side = tile_span;
    constexpr std::size_t width = 2 * hole_reach + 1;
    std::array<bool, simd::tile_nodes> is_near{};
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
