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

/// The exact cap of a whole cell.
struct CellShape {
    std::uint8_t ring_count =
        0;  ///< Its first edges are the polygon's corners. 0 if it is not one plain polygon.
    std::uint8_t edge_count = 0;
    std::uint8_t triangle_count = 0;
    std::array<std::uint8_t, 13> edges{};  ///< Eight times the corner that each leaves, plus its line.
    std::array<std::array<std::uint8_t, 3>, 12> triangles{};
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

/// Seen from outside the cell, the cap's border runs from where a walk round a square enters the material to
/// where it leaves.
constexpr void trace_ring(unsigned signs, CellShape& shape) {
    std::array<std::uint8_t, 64> next{};
    std::uint8_t first = 0;
    std::size_t squares = 0;
    for (std::uint32_t side = 0; side < 6; ++side) {
        std::array<std::uint8_t, 2> ends{};
        for (std::size_t i = 0; i < 4; ++i) {
            const std::uint32_t from = round_square(side / 2)[i] | (side % 2U) << side / 2;
            const std::uint32_t to = round_square(side / 2)[i + 1] | (side % 2U) << side / 2;
            if ((signs >> from & 1U) == (signs >> to & 1U)) continue;
            if (std::exchange(ends[(signs >> to & 1U) ^ side % 2], edge_between(from, to)) != 0) return;
        }
        if (ends[0] != 0) next[first = ends[0]] = ends[1];
        squares += ends[0] != 0 ? 1U : 0U;
    }
    std::uint8_t count = 0;
    for (std::uint8_t edge = first; first != 0 && (count == 0 || edge != first); edge = next[edge])
        shape.edges[count++] = edge;
    shape.ring_count = shape.edge_count = count == squares ? count : 0;
}

constexpr CellShape shape_of_cell(unsigned signs) {
    CellShape shape;
    trace_ring(signs, shape);
    for (std::size_t tet = 0; tet < 6 && shape.ring_count != 0; ++tet) {
        const CapShape& cap = cap_shape(signs, tet);
        std::array<std::uint8_t, 4> corners{};
        for (std::size_t i = 0; i < cap.count; ++i) {
            const std::uint8_t edge =
                edge_between(tet_lines(tet)[cap.corners[i][0]], tet_lines(tet)[cap.corners[i][1]]);
            while (corners[i] < shape.edge_count && shape.edges[corners[i]] != edge) ++corners[i];
            if (corners[i] == shape.edge_count) shape.edges[shape.edge_count++] = edge;
            if (i >= 2) shape.triangles[shape.triangle_count++] = {corners[0], corners[i - 1], corners[i]};
        }
    }
    return shape;
}

/// Each is worked out by itself, since compilers limit the steps of one constant.
template <unsigned signs>
constexpr CellShape cell_shape = shape_of_cell(signs);

constexpr auto cell_shapes = []<unsigned... signs>(std::integer_sequence<unsigned, signs...>) {
    return std::array<CellShape, 256>{cell_shape<signs>...};
}(std::make_integer_sequence<unsigned, 256>{});

/// Where the cap crosses one side of a cell, if it crosses that square's diagonal.
struct SquareCrossing {
    std::uint16_t node;
    std::array<std::uint8_t, 3>
        edges{};  ///< From that node, in the order of the sliver. The diagonal is last.

    SquareCrossing(const Draft& draft, std::uint16_t cell, std::size_t side)
        : node(node_along(cell, static_cast<std::uint32_t>(side % 2) << side / 2)) {
        const std::array round = round_square(side / 2);
        const auto is_left = [&](std::size_t i) { return draft.field.nodes[node_along(node, round[i])] > 0; };
        if (is_left(0) == is_left(2)) return;
        const std::size_t first = is_left(0) == (side % 2 == 1) ? 1 : 0;
        edges[first] =
            is_left(0) != is_left(1) ? edge_between(0, round[1]) : edge_between(round[1], round[2]);
        edges[1 - first] =
            is_left(0) != is_left(3) ? edge_between(0, round[3]) : edge_between(round[3], round[2]);
        edges[2] = edge_between(0, round[2]);
    }

    bool exists() const { return edges[2] != 0; }

    /// Both cells must find the same, so it does not go by the sliver's order.
    bool is_straight(const Draft& draft) const {
        const auto at = [&](std::uint8_t edge) {
            return way_along(edge / 8U) +
                   way_along(edge % 8U) * draft.share_along(node_along(node, edge / 8U), edge % 8U);
        };
        const Place from = at(std::min(edges[0], edges[1]));
        const Place way = at(std::max(edges[0], edges[1])) - from;
        const Place area = cross(way, at(edges[2]) - from);
        return dot(area, area) <= most_bend * most_bend * draft.slack * draft.slack * dot(way, way);
    }
};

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

/// Returns whether the cell is plain. There is room for its polygon.
bool cap_if_plain(Draft& draft, std::uint16_t cell, double& volume) {
    const CellShape& shape = cell_shapes[draft.field.signs[cell]];
    const std::size_t count = shape.ring_count;
    if (count == 0 || draft.brick.node(*draft.layer, cell).winding != 1) return false;
    std::array<Place, std::tuple_size_v<decltype(shape.edges)>> places;
    const Place first = place_of_node(cell);
    for (std::size_t i = 0; i < shape.edge_count; ++i) {
        const std::uint32_t corner = shape.edges[i] / 8U;
        const std::uint32_t line = shape.edges[i] % 8U;
        places[i] =
            first + way_along(corner) + way_along(line) * draft.share_along(node_along(cell, corner), line);
    }
    // The fan starts at the corner that gives a quadrilateral its shorter diagonal.
    const auto gap = [&](std::size_t i) { return dot(places[i] - places[i + 2], places[i] - places[i + 2]); };
    const std::size_t hub = count >= 4 && gap(1) < gap(0) ? 1 : 0;
    const auto corner = [&](std::size_t i) { return hub + i == count ? 0 : hub + i; };
    std::array<Place, 6> normals;
    Place sum{};
    for (std::size_t i = 2; i < count; ++i)
        sum =
            sum + (normals[i] = cross(places[corner(i - 1)] - places[hub], places[corner(i)] - places[hub]));
    float facing = 1;
    for (std::size_t i = 2; i < count; ++i) facing = std::min(facing, dot(normals[i], sum));
    float low = 0;
    float high = 0;
    for (std::size_t i = 1; i < shape.edge_count; ++i) {
        const float height = dot(places[i] - places[0], sum);
        low = std::min(low, height);
        high = std::max(high, height);
    }
    // A small polygon may be all of a crumb's side, and must be flatter.
    const float squared = dot(sum, sum);
    if (facing <= 0 || (high - low) * (high - low) > most_thickness * most_thickness * draft.slack *
                                                         draft.slack * squared *
                                                         std::min(std::sqrt(squared) * 4, 1.0F))
        return false;
    for (unsigned sides = border_sides(cell); sides != 0; sides &= sides - 1) {
        const SquareCrossing square(draft, cell, static_cast<std::size_t>(std::countr_zero(sides)));
        if (square.exists() && !square.is_straight(draft)) return false;
    }

    for (const auto& [a, b, c] : std::span{shape.triangles}.first(shape.triangle_count))
        volume += draft.volume_under(places[a], places[b], places[c]);
    std::array<std::uint32_t, 6> zeros;
    for (std::size_t i = 0; i < count; ++i)
        zeros[i] = draft.crossing_at(node_along(cell, shape.edges[i] / 8U), shape.edges[i] % 8U);
    for (std::size_t i = 2; i < count; ++i)
        draft.lists.collapser.faces.add({zeros[hub], zeros[corner(i - 1)], zeros[corner(i)]});
    return true;
}

}  // namespace

bool cap_plain_cells(Draft& draft, double& volume) noexcept {
    MesherLists& lists = draft.lists;
    lists.rough_cells.clear();
    if (!lists.rough_cells.fits(draft.layer->cells.count)) return false;
    std::uint32_t count = 0;
    lists.rough_cells.resize(draft.layer->cells.count);
    for (const LayerCell& cell : draft.layer->cells.of(draft.brick.cells)) {
        lists.rough_cells[count] = &cell;
        count += static_cast<std::uint8_t>(draft.field.signs[cell.cell] + 1) > 1 ? 1 : 0;
    }
    lists.rough_cells.resize(count);
    for (const LayerCell* cell : lists.rough_cells)
        prefetch(cell->fragments.of(draft.brick.fragments).data());
    if (count == 0 || !draft.layer->has_volume()) return true;
    if (!all_fit(std::size_t{6} * count, lists.zeros, lists.collapser.places, lists.collapser.faces))
        return false;
    lists.is_plain.fill(false);
    count = 0;
    for (const LayerCell* cell : lists.rough_cells) {
        lists.is_plain[cell->cell] = cell->fragments.count == 0 && cap_if_plain(draft, cell->cell, volume);
        lists.rough_cells[count] = cell;
        count += lists.is_plain[cell->cell] ? 0U : 1U;
    }
    lists.rough_cells.resize(count);
    return true;
}

bool join_plain_cells(Draft& draft, const LayerCell& cell) noexcept {
    const unsigned on_border = border_sides(cell.cell);
    unsigned sides = on_border & ~unsigned{cell.crossed};
    for (std::size_t side = 0; side < 6; ++side) {
        const std::int32_t beside = cell.cell + (side % 2 == 0 ? -1 : 1) * node_steps[side / 2];
        sides |= static_cast<unsigned>(draft.lists.is_plain[static_cast<std::size_t>(beside)]) << side;
    }
    for (; sides != 0; sides &= sides - 1) {
        const auto side = static_cast<std::size_t>(std::countr_zero(sides));
        const SquareCrossing square(draft, cell.cell, side);
        if (!square.exists() || draft.brick.node(*draft.layer, square.node).winding != 1 ||
            ((on_border >> side & 1U) != 0 && !square.is_straight(draft)))
            continue;
        Triangle sliver{};
        for (std::size_t i = 0; i < 3; ++i)
            sliver[i] =
                draft.crossing_at(node_along(square.node, square.edges[i] / 8U), square.edges[i] % 8U);
        draft.lists.zeros[sliver[2]].is_pinned = false;
        if (!draft.lists.collapser.faces.append(sliver)) return false;
    }
    return true;
}

}  // namespace mordant::detail
