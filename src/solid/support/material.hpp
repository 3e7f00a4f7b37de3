// Which tetrahedra have material in them.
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

/// One body's material in one cell, with a bit for each tetrahedron.
struct CellMaterial {
    std::uint16_t cell;
    unsigned tets = 0;
    unsigned anchored_tets = 0;  ///< Those in which some of an anchor, or of a kept face, is left.
};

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

/// Calls `visit(CellMaterial)` for each body's cells. `signs_of(cell)` gives the corners at which the field
/// is positive, and `is_left(site)` whether it is at a site.
///
/// Where the field is positive, a tetrahedron is convex. That region has material if it meets the surface, or
/// else if its nodes are inside.
template <class SignsOf, class IsLeft, class Visit>
void for_each_material(const SolidData& solid, const TileData& tile, const SignsOf& signs_of,
                       const IsLeft& is_left, const Visit& visit) {
    const std::span entries = tile.entries.of(solid.entries);
    const auto add_fragment = [&](const Fragment& fragment, CellMaterial& material) {
        const Patch& patch = tile.patches.of(solid.patches)[fragment.patch];
        const bool holds = patch.is_anchor || is_kept(patch.role);
        const unsigned tet = 1U << fragment.tet;
        if ((!holds && (material.tets & tet) != 0) ||
            std::ranges::none_of(entries.subspan(fragment.first_entry, fragment.entry_count), is_left,
                                 &BorderEntry::site))
            return;
        material.tets |= tet;
        material.anchored_tets |= holds ? tet : 0;
    };
    for (const Layer& layer : tile.layers.of(solid.layers)) {
        for (const LayerCell& cell : layer.cells.of(solid.layer_cells)) {
            unsigned full = signs_of(cell.cell);
            if (full == 0) continue;
            const std::span fragments =
                tile.fragments.of(solid.fragments)
                    .subspan(cell.first_fragment, (&cell)[1].first_fragment - cell.first_fragment);
            if (!fragments.empty()) full &= corners_inside(solid, layer, cell.cell);
            CellMaterial material{cell.cell};
            for (std::size_t tet = 0; tet < 6; ++tet)
                material.tets |= (full & tet_corners[tet]) != 0 ? 1U << tet : 0;
            for (const Fragment& fragment : fragments) add_fragment(fragment, material);
            if (material.tets != 0) visit(material);
        }
    }
}

}  // namespace mordant::detail
