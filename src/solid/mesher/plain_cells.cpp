// Most of a cap lies in cells that have no surface in them, and is nearly flat there. Such a plain cell gets
// one polygon, with corners on the cell's own edges and none on its diagonals.
//
// The cell beside it may need its exact cap, which has a corner on the diagonal of the square between them.
// It then adds the sliver that lies in that square. The square has no surface in it, so the sliver is in the
// body. On the brick's border neither cell knows what the other does, so both go by the square alone.
#include "src/base/prefetch.hpp"
#include "src/solid/mesher/cap_shapes.hpp"
#include "src/solid/mesher/draft.hpp"

namespace mordant::detail {
namespace {

// In cells.
/// How far the corner on a border square's diagonal may lie from the way between its neighbours.
constexpr float most_bend = 0.17F;
/// How thick a slab the exact cap of a plain cell may need.
constexpr float most_thickness = 0.33F;

/// The polygon of a plain cell.
struct CellShape {
    std::uint8_t count = 0;  ///< 0 if no plane parts its corners so.
    std::array<CellEdge, 6> edges{};
};

/// A square's corners, counter-clockwise as seen against an axis, and the first again.
constexpr std::array<std::uint32_t, 5> round_square(std::size_t axis) {
    const std::uint32_t u = 1U << (axis + 1) % 3;
    const std::uint32_t v = 1U << (axis + 2) % 3;
    return {0, u, u | v, v, 0};
}

constexpr std::uint8_t edge_between(std::uint32_t a, std::uint32_t b) {
    return static_cast<std::uint8_t>(8 * (a & b) + (a ^ b));
}

constexpr CellEdge to_cell_edge(std::uint8_t edge) {
    return {static_cast<std::uint8_t>(node_along(0, edge / 8U)), static_cast<std::uint8_t>(edge % 8U)};
}

/// Seen from outside the cell, the cap's border runs from where a walk round a square enters the material to
/// where it leaves.
constexpr CellShape shape_of_cell(unsigned signs) {
    std::array<std::uint8_t, 64> next{};
    std::uint8_t first = 0;
    std::size_t squares = 0;
    for (std::uint32_t side = 0; side < 6; ++side) {
        std::array<std::uint8_t, 2> ends{};
        for (std::size_t i = 0; i < 4; ++i) {
            const std::uint32_t from = round_square(side / 2)[i] | (side % 2U) << side / 2;
            const std::uint32_t to = round_square(side / 2)[i + 1] | (side % 2U) << side / 2;
            if ((signs >> from & 1U) == (signs >> to & 1U)) continue;
            if (std::exchange(ends[(signs >> to & 1U) ^ side % 2], edge_between(from, to)) != 0) return {};
        }
        if (ends[0] != 0) next[first = ends[0]] = ends[1];
        squares += ends[0] != 0 ? 1U : 0U;
    }
    CellShape shape;
    for (std::uint8_t edge = first; first != 0 && (shape.count == 0 || edge != first); edge = next[edge])
        shape.edges[shape.count++] = to_cell_edge(edge);
    bool is_round_a_corner = false;  // Any other ring of six is a zigzag.
    for (unsigned corner = 0; corner < 8; ++corner)
        is_round_a_corner = is_round_a_corner || signs == (1U << corner | 1U << (corner ^ 1U) |
                                                           1U << (corner ^ 2U) | 1U << (corner ^ 4U));
    return shape.count == squares && (squares < 6 || is_round_a_corner) ? shape : CellShape{};
}

/// Each is worked out by itself, since compilers limit the steps of one constant.
template <unsigned signs>
constexpr CellShape cell_shape = shape_of_cell(signs);

constexpr auto cell_shapes = []<unsigned... signs>(std::integer_sequence<unsigned, signs...>) {
    return std::array<CellShape, 256>{cell_shape<signs>...};
}(std::make_integer_sequence<unsigned, 256>{});

/// Where the cap crosses the diagonal of one side of a cell: its edges, in the order of the sliver. The
/// diagonal is last.
constexpr std::array<CellEdge, 3> sliver_on(unsigned signs, std::size_t side) {
    std::array round = round_square(side / 2);
    for (std::uint32_t& corner : round) corner |= static_cast<std::uint32_t>(side % 2) << side / 2;
    const auto is_left = [&](std::size_t i) { return (signs >> round[i] & 1U) != 0; };
    const auto via = [&](std::size_t i) {
        return to_cell_edge(edge_between(round[is_left(0) != is_left(i) ? 0 : 2], round[i]));
    };
    const bool turns = is_left(0) == (side % 2 == 1);
    return {via(turns ? 3 : 1), via(turns ? 1 : 3), to_cell_edge(edge_between(round[0], round[2]))};
}

/// The sides of a cell on which it does.
unsigned sides_crossed_aslant(unsigned signs) {
    const auto differ = [signs](unsigned a, unsigned b) { return (signs >> a ^ signs >> b) & 1U; };
    return differ(0, 6) | differ(1, 7) << 1U | differ(0, 5) << 2U | differ(2, 7) << 3U | differ(0, 3) << 4U |
           differ(4, 7) << 5U;
}

/// The sides of a cell that lie on the brick's border.
unsigned border_sides(std::uint16_t cell) {
    const Int3 at = node_in_brick(cell);
    unsigned sides = 0;
    for (std::size_t axis = 0; axis < 3; ++axis)
        sides |=
            (static_cast<unsigned>(at[axis] == 0) | static_cast<unsigned>(at[axis] == brick_cells - 1) << 1U)
            << (2 * axis);
    return sides;
}

}  // namespace

bool sort_cells(Draft& draft) noexcept {
    MesherLists& lists = draft.lists;
    const Layer& layer = *draft.layer;
    clear_all(lists.mixed_cells, lists.rough_cells);
    if (!all_fit(layer.cells.count, lists.mixed_cells, lists.rough_cells)) return false;
    for (const LayerCell& cell : layer.cells.of(draft.brick.cells))
        lists.mixed_cells.add_if(&cell, static_cast<std::uint8_t>(draft.field.signs[cell.cell] + 1) > 1);
    if (lists.mixed_cells.empty()) return true;
    for (std::uint32_t i = 0; i < lists.mixed_cells.size(); ++i) {
        prefetch(lists.mixed_cells[i]->fragments.of(draft.brick.fragments).data());
        lists.mixed.cells[i] = lists.mixed_cells[i]->cell;
    }
    simd::judge_cells(draft.field.nodes.data(), lists.mixed_cells.size(), most_bend * draft.slack,
                      most_thickness * draft.slack, lists.mixed);
    lists.is_plain.fill(false);
    for (std::uint32_t i = 0; i < lists.mixed_cells.size(); ++i) {
        const LayerCell& cell = *lists.mixed_cells[i];
        const unsigned signs = draft.field.signs[cell.cell];
        const auto verdict = static_cast<unsigned>(lists.mixed.verdicts[i]);
        const unsigned needed =
            (border_sides(cell.cell) & sides_crossed_aslant(signs)) | simd::CellColumns::flat_bit;
        const bool is_plain =
            layer.has_volume() &&
            every(cell.fragments.count == 0, cell_shapes[signs].count != 0, (verdict & needed) == needed,
                  draft.brick.node(layer, cell.cell).winding == 1);
        lists.is_plain[cell.cell] = is_plain;
        lists.rough_cells.add_if({&cell, verdict}, !is_plain);
    }
    return true;
}

bool cap_plain_cells(Draft& draft, double& volume) noexcept {
    MesherLists& lists = draft.lists;
    Scratch<Triangle>& faces = lists.collapser.faces;
    if (!all_fit(std::size_t{6} * (lists.mixed_cells.size() - lists.rough_cells.size()) + 1,
                 lists.crossed_lines, lists.quadrilaterals, faces))
        return false;
    for (std::uint32_t number = 0; number < lists.mixed_cells.size(); ++number) {
        const std::uint16_t cell = lists.mixed_cells[number]->cell;
        if (!lists.is_plain[cell]) continue;
        volume += lists.mixed.volumes[number] +
                  double{lists.mixed.shadows[number]} * (draft.first_node[2] + node_in_brick(cell)[2]);
        const CellShape& shape = cell_shapes[draft.field.signs[cell]];
        const auto corner = [&](std::size_t i) {
            return draft.crossing_at(cell + unsigned{shape.edges[i].lower}, shape.edges[i].line);
        };
        const std::uint32_t hub = corner(0);
        std::uint32_t last = corner(1);
        lists.quadrilaterals.add_if(faces.size(), shape.count == 4);
        for (std::size_t i = 2; i < shape.count; ++i) {
            const std::uint32_t next = corner(i);
            faces.add({hub, std::exchange(last, next), next});
        }
    }
    return true;
}

bool join_plain_cells(Draft& draft) noexcept {
    MesherLists& lists = draft.lists;
    for (const auto& [cell, straight_sides] : lists.rough_cells) {
        const unsigned signs = draft.field.signs[cell->cell];
        unsigned sides = border_sides(cell->cell) & straight_sides & ~unsigned{cell->crossed};
        for (std::size_t side = 0; side < 6; ++side) {
            const std::int32_t beside = cell->cell + (side % 2 == 0 ? -1 : 1) * node_steps[side / 2];
            sides |= static_cast<unsigned>(lists.is_plain[static_cast<std::size_t>(beside)]) << side;
        }
        for (sides &= sides_crossed_aslant(signs); sides != 0; sides &= sides - 1) {
            const std::array edges = sliver_on(signs, static_cast<std::size_t>(std::countr_zero(sides)));
            if (draft.brick.node(*draft.layer, static_cast<std::uint16_t>(cell->cell + edges[2].lower))
                    .winding != 1)
                continue;
            if (!all_fit(3, lists.crossed_lines, lists.collapser.faces)) return false;
            Triangle sliver{};
            for (std::size_t i = 0; i < 3; ++i)
                sliver[i] = draft.crossing_at(cell->cell + unsigned{edges[i].lower}, edges[i].line);
            if (sliver[2] < lists.zeros.size()) lists.zeros[sliver[2]].is_pinned = false;
            lists.collapser.faces.add(sliver);
        }
    }
    return true;
}

}  // namespace mordant::detail
