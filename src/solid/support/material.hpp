// What one body has in one cell at rest.
#pragma once

#include "src/solid/data.hpp"

namespace mordant::detail {

/// The corners of a cell that lie inside a layer's body.
inline unsigned corners_inside(const SolidData& solid, const Layer& layer, std::uint16_t cell) noexcept {
    if (!layer.has_caps()) return 0;
    const Int3 first = node_in_tile(cell);
    unsigned corners = 0;
    for (std::int32_t corner = 0; corner < 8; ++corner) {
        const Int3 node = plus(first, {corner & 1, corner >> 1 & 1, corner >> 2});
        corners |= solid.layer_nodes[layer.place_of(node)].winding != 0 ? 1U << corner : 0;
    }
    return corners;
}

inline std::span<const Fragment> fragments_of(const SolidData& solid, const TileData& tile,
                                              const LayerCell& cell) noexcept {
    return tile.fragments.of(solid.fragments)
        .subspan(cell.first_fragment, (&cell)[1].first_fragment - cell.first_fragment);
}

}  // namespace mordant::detail
