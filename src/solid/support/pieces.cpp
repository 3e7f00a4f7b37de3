#include "src/solid/support/pieces.hpp"

#include <bit>
#include <numeric>

#include "src/base/disjoint_sets.hpp"
#include "src/solid/field.hpp"

namespace mordant::detail {
namespace {

/// One body's material in one cell, with a bit for each tetrahedron.
struct CellMaterial {
    std::uint16_t cell;
    unsigned tets = 0;
    unsigned anchored_tets = 0;  ///< Those in which some of an anchor, or of a kept face, is left.
};

/// Where the field is positive, a tetrahedron is convex. That region has material if it meets the surface, or
/// else if its nodes are inside.
CellMaterial material_in(const Brick& brick, const Layer& layer, const LayerCell& cell,
                         const LayerField& values) {
    const unsigned full = values.signs[cell.cell] & brick.corners_inside(layer, cell);
    CellMaterial material{cell.cell};
    for (std::size_t tet = 0; tet < 6; ++tet) material.tets |= (full & tet_corners[tet]) != 0 ? 1U << tet : 0;
    for (const Fragment& fragment : cell.fragments.of(brick.fragments)) {
        const unsigned tet = 1U << fragment.tet_number();
        const Patch& patch = brick.patches[fragment.patch_number()];
        const bool holds = fragment.is_anchor != 0 || is_kept(patch.role);
        const float* at_sites = &values.sites[patch.sites.first];
        if ((!holds && (material.tets & tet) != 0) ||
            std::ranges::none_of(brick.corners_of(fragment),
                                 [&](FragmentCorner corner) { return at_sites[corner.site] > 0; }))
            continue;
        material.tets |= tet;
        material.anchored_tets |= holds ? tet : 0;
    }
    return material;
}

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
        if (is_one && all != 0) join(material.cell, all);
    }

    void number(const Footing& footing, BrickPieces& pieces) {
        pieces = {};
        for (std::uint32_t node = 0; node < simd::brick_nodes; ++node) {
            if (!has_material_[node]) continue;
            const std::uint32_t root = root_in(parents_, node);
            const std::uint16_t piece = pieces.of_node[node] =
                root == node ? ++pieces.count : pieces.of_node[root];
            if (is_anchored_[node] || footing.is_held[node]) pieces.flags[piece].is_anchored = true;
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

    std::array<std::uint32_t, simd::brick_nodes> parents_;
    std::array<bool, simd::brick_nodes> has_material_{};
    std::array<bool, simd::brick_nodes> is_anchored_{};
};

}  // namespace

bool find_pieces(const Brick& brick, const BrickField& field, LayerField& values,
                 BrickPieces& pieces) noexcept {
    NodeSets sets;
    for (const Layer& layer : brick.layers) {
        if (!values.read(brick, layer, field)) return false;
        for (const LayerCell& cell : layer.cells.of(brick.cells)) {
            if (const unsigned signs = values.signs[cell.cell]; signs != 0)
                sets.add(material_in(brick, layer, cell, values), signs);
        }
    }
    sets.number(brick.footing[0], pieces);
    return true;
}

}  // namespace mordant::detail
