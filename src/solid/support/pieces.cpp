#include "src/solid/support/pieces.hpp"

#include <bit>
#include <numeric>

#include "src/base/disjoint_sets.hpp"
#include "src/solid/support/material.hpp"

namespace mordant::detail {
namespace {

class NodeSets {
public:
    NodeSets() { std::iota(parents_.begin(), parents_.end(), 0U); }

    void add(const CellMaterial& material, unsigned signs) {
        // Every tetrahedron has the cell's first and last corners, so either joins them all.
        const bool is_one = (signs & 0x81U) != 0;
        unsigned all = 0;
        for (std::size_t tet = 0; tet < 6; ++tet) {
            if ((material.tets >> tet & 1U) == 0) continue;
            const unsigned corners = signs & tet_corners[tet];
            all |= corners;
            if (!is_one) join(material.cell, corners);
            if ((material.anchored_tets >> tet & 1U) != 0)
                is_anchored_[first_of(material.cell, corners)] = true;
        }
        if (is_one) join(material.cell, all);
    }

    void number(const TileSupport& support, TilePieces& pieces) {
        pieces = {};
        for (std::uint32_t node = 0; node < simd::tile_nodes; ++node) {
            if (!has_material_[node]) continue;
            const std::uint32_t root = root_in(parents_, node);
            const std::uint16_t piece = pieces.of_node[node] =
                root == node ? ++pieces.count : pieces.of_node[root];
            if (is_anchored_[node] || support.is_held[node]) pieces.marks[piece].is_anchored = true;
        }
    }

private:
    static std::uint16_t first_of(std::uint16_t cell, unsigned corners) {
        return node_along(cell, static_cast<std::uint32_t>(std::countr_zero(corners)));
    }

    void join(std::uint16_t cell, unsigned corners) {
        std::uint32_t root = root_in(parents_, first_of(cell, corners));
        for (; corners != 0; corners &= corners - 1) {
            const std::uint16_t node = first_of(cell, corners);
            has_material_[node] = true;
            if (parents_[node] == root) continue;
            const auto [low, high] = std::minmax({root, root_in(parents_, node)});
            root = parents_[high] = low;
        }
    }

    std::array<std::uint32_t, simd::tile_nodes> parents_;
    std::array<bool, simd::tile_nodes> has_material_{};
    std::array<bool, simd::tile_nodes> is_anchored_{};
};

}  // namespace

void find_pieces(const SolidData& solid, std::uint32_t tile, Lane& lane, TilePieces& pieces) noexcept {
    NodeSets sets;
    for_each_material(
        solid, solid.tiles[tile], [&](std::uint16_t cell) { return lane.signs[cell]; },
        [&](std::uint32_t site) { return lane.values[site] > 0; },
        [&](const CellMaterial& material) { sets.add(material, lane.signs[material.cell]); });
    sets.number(solid.supports[tile], pieces);
}

}  // namespace mordant::detail
