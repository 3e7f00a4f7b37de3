// What one body has in one cell at rest.
#pragma once

#include "src/solid/data.hpp"

namespace mordant::detail {

/// The corners of a cell that a tetrahedron has, as `simd::corner_signs` numbers them.
inline constexpr auto tet_corners = [] {
    std::array<unsigned, 6> corners{};
    for (std::size_t tet = 0; tet < 6; ++tet) {
        for (const std::uint32_t corner : tet_lines(tet)) corners[tet] |= 1U << corner;
    }
    return corners;
}();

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

/// The corners of the tile's tetrahedra that have any.
inline std::array<bool, simd::tile_nodes> nodes_with_material(const SolidData& solid,
                                                              const TileData& tile) noexcept {
    std::array<bool, simd::tile_nodes> has_material{};
    for (const Layer& layer : tile.layers.of(solid.layers)) {
        for (const LayerCell& cell : layer.cells.of(solid.layer_cells)) {
            unsigned corners = corners_inside(solid, layer, cell.cell);
            for (const Fragment& fragment : fragments_of(solid, tile, cell))
                corners |= tet_corners[fragment.tet];
            for (std::uint32_t corner = 0; corner < 8; ++corner) {
                if ((corners >> corner & 1U) != 0) has_material[node_along(cell.cell, corner)] = true;
            }
        }
    }
    return has_material;
}

}  // namespace mordant::detail
