// The cap of one tetrahedron: the triangle or quadrilateral on which the field is 0, trimmed to the body.
//
// A walk round that polygon keeps the winding count, which changes at each end of a rim. The stretches along
// which it is not 0, joined by the rims, are the cap's outline. Every choice rests on signs and names that
// the neighbouring tetrahedron shares, so the two always leave the same edges between them.
#include <bit>

#include "src/base/heap_sort.hpp"
#include "src/solid/mesher/draft.hpp"

namespace mordant::detail {
namespace {

/// An edge of the lattice, within a cell.
struct CellEdge {
    std::uint8_t lower;  ///< Its lower node's number, less the cell's.
    std::uint8_t line;
};

/// The polygon's corners, counter-clockwise from outside, as a positive and a negative node.
struct CapShape {
    std::uint8_t count = 0;
    std::array<std::array<std::uint8_t, 2>, 4> corners{};
    std::array<CellEdge, 4> edges{};  ///< That they lie on.
};

/// By the positive nodes' bits, for a tetrahedron whose chain is right-handed.
constexpr CapShape right_handed_shape(unsigned positives) {
    std::array<std::uint8_t, 4> order{};  // The positive nodes first, in an even permutation.
    std::size_t count = 0;
    for (const unsigned wanted : {1U, 0U}) {
        for (std::uint8_t node = 0; node < 4; ++node) {
            if ((positives >> node & 1U) == wanted) order[count++] = node;
        }
    }
    bool is_odd = false;
    for (std::size_t i = 0; i < 16; ++i) is_odd = is_odd != (i / 4 < i % 4 && order[i / 4] > order[i % 4]);
    const int left = std::popcount(positives);
    if (is_odd) std::swap(order[left == 3 ? 0 : 2], order[left == 3 ? 1 : 3]);
    const auto [a, b, c, d] = order;
    if (left == 1) return {3, {{{a, b}, {a, c}, {a, d}}}};
    if (left == 2) return {4, {{{a, c}, {a, d}, {b, d}, {b, c}}}};
    if (left == 3) return {3, {{{a, d}, {b, d}, {c, d}}}};
    return {};
}

constexpr auto cap_shapes = [] {
    std::array<std::array<CapShape, 16>, 6> shapes{};
    for (std::size_t tet = 0; tet < 6; ++tet) {
        for (unsigned positives = 0; positives < 16; ++positives) {
            CapShape& shape = shapes[tet][positives] = right_handed_shape(positives);
            const bool is_right_handed = (tet_axes[tet][0] + 1) % 3 == tet_axes[tet][1];
            if (!is_right_handed && shape.count != 0)
                std::swap(shape.corners[1], shape.corners[shape.count - 1U]);
            for (std::size_t i = 0; i < shape.count; ++i) {
                const auto [lower, upper] = std::minmax({shape.corners[i][0], shape.corners[i][1]});
                shape.edges[i] = {static_cast<std::uint8_t>(tet_nodes(0, tet)[lower]),
                                  static_cast<std::uint8_t>(tet_lines(tet)[upper] ^ tet_lines(tet)[lower])};
            }
        }
    }
    return shapes;
}();

/// The outline is triangulated as if the polygon had these corners, however thin it really is.
constexpr std::array<Point2, 4> chart_corners{{{0, 0}, {1, 0}, {1, 1}, {0, 1}}};

/// Where the field is 0 on the lattice's edge from `node`, along the axes whose bits are in `line`.
std::uint32_t crossing_at(Draft& draft, std::uint16_t node, std::uint32_t line) {
    std::uint32_t& known = draft.lists.crossings[std::size_t{node} * 7 + line - 1];
    const Scratch<Zero>& zeros = draft.lists.zeros;
    if (known < zeros.size() && !zeros[known].is_rim() && zeros[known].from == node && zeros[known].to == line)
        return known;
    const std::uint16_t upper = node_along(node, line);
    const float share = draft.field.nodes[node] / (draft.field.nodes[node] - draft.field.nodes[upper]);
    const Int3 at = node_in_brick(node);
    Zero zero{.from = node, .to = line, .share = share};
    for (std::size_t axis = 0; axis < 3; ++axis)
        zero.is_pinned = zero.is_pinned || ((line >> axis & 1U) == 0 && at[axis] % brick_cells == 0);
    return known = draft.add_zero(zero, to_vector(at) + line_vector(line) * share);
}

class TetCapper {
public:
    TetCapper(Draft& draft, std::uint16_t cell, std::size_t tet, const CapShape& shape,
              std::span<const Fragment> fragments)
        : draft_(draft),
          lists_(draft.lists),
          links_(draft.lists.outline.links),
          faces_(draft.lists.collapser.faces),
          fragments_(fragments),
          shape_(shape),
          cell_(cell),
          tet_(tet) {}

    bool run() {
        winding_ = first_winding();
        const auto depth = static_cast<std::size_t>(std::abs(winding_));
        if (lists_.ends.empty() && depth == 0) return true;
        // Each end deepens the count by one at most, and each unit of it has a link at each corner.
        const std::size_t most = 4 * depth + std::size_t{5} * lists_.ends.size();
        if (!all_fit(4, lists_.zeros, lists_.collapser.places) || !faces_.fits(most)) return false;
        if (lists_.ends.empty()) {
            draw_whole();
            return true;
        }
        if (draw_one_side()) return true;
        clear_all(lists_.sorted_ends, lists_.open_links, links_);
        if (!all_fit(most, lists_.sorted_ends, lists_.open_links, links_)) return false;
        link_rims();
        walk_round(zip_inner_ends());
        return lists_.outline.fill(faces_);
    }

private:
    std::int32_t first_winding() const {
        const Brick& brick = draft_.brick;
        const auto lower = static_cast<std::uint16_t>(cell_ + shape_.edges[0].lower);
        std::int32_t winding = brick.node(*draft_.layer, lower).winding;
        const bool is_left = draft_.field.nodes[lower] > 0;
        for (const Fragment& fragment : fragments_) {
            for (const FragmentCorner corner : brick.corners_of(fragment)) {
                const std::uint32_t number = brick.patches[fragment.patch].sites.first + corner.site;
                const Site& site = brick.sites[number];
                if (site.line == shape_.edges[0].line && site.cell == lower && draft_.is_left(number) == is_left)
                    winding += site.step;
            }
        }
        return winding;
    }

    std::uint32_t corner_vertex(std::size_t corner) {
        return crossing_at(draft_, static_cast<std::uint16_t>(cell_ + shape_.edges[corner].lower),
                           shape_.edges[corner].line);
    }

    void draw_whole() {
        std::array<std::uint32_t, 4> v{};
        for (std::size_t i = 0; i < shape_.count; ++i) v[i] = corner_vertex(i);
        if (winding_ < 0) std::swap(v[0], v[2]);
        const auto gap = [&](std::size_t i) {
            const Vector across = lists_.collapser.places[v[i]] - lists_.collapser.places[v[i + 2]];
            return dot(across, across);
        };
        if (shape_.count == 4 && gap(1) < gap(0)) v = {v[1], v[2], v[3], v[0]};
        for (std::int32_t copy = std::abs(winding_); copy != 0; --copy) {
            faces_.add({v[0], v[1], v[2]});
            if (shape_.count == 4) faces_.add({v[0], v[2], v[3]});
        }
    }

    /// The usual case, in which one rim runs right across and the body lies on one side of it.
    bool draw_one_side() {
        if (lists_.ends.size() != 2) return false;
        const RimEnd& entry = lists_.ends[0];
        const RimEnd& exit = lists_.ends[1];
        if (entry.is_on_seam() || exit.is_on_seam()) return false;
        const std::uint32_t last = edge_on(entry.side);
        std::uint32_t edge = edge_on(exit.side);
        if (edge == last || winding_ != (edge > last ? 1 : 0)) return false;
        for (std::uint32_t before = exit.rim; edge != last;) {
            edge = edge + 1 == shape_.count ? 0 : edge + 1;
            const std::uint32_t corner = corner_vertex(edge);
            faces_.add({entry.rim, std::exchange(before, corner), corner});
        }
        return true;
    }

    /// How much of the field at a rim comes from each node. The positive and the negative ones balance.
    std::array<double, 4> pulls_at(const Zero& rim) const {
        const TetNodes nodes = tet_nodes(cell_, tet_);
        std::array<float, 4> weights{};
        draft_.for_each_node_of(rim, [&](std::uint16_t node, float weight) {
            for (std::size_t i = 0; i < 4; ++i) weights[i] += nodes[i] == node ? weight : 0.0F;
        });
        std::array<double, 4> pulls{};
        for (std::size_t i = 0; i < 4; ++i) pulls[i] = std::abs(double{weights[i]} * draft_.field.nodes[nodes[i]]);
        return pulls;
    }

    /// The map is projective, so straight lines stay straight.
    Point2 chart(const std::array<double, 4>& pulls) const {
        Point2 sum;
        double total = 0;
        for (std::size_t i = 0; i < shape_.count; ++i) {
            const double weight = pulls[shape_.corners[i][0]] * pulls[shape_.corners[i][1]];
            sum = {sum.x + chart_corners[i].x * weight, sum.y + chart_corners[i].y * weight};
            total += weight;
        }
        return total == 0 ? sum : Point2{sum.x / total, sum.y / total};
    }

    /// Which of the two nodes changes from a corner of the polygon to the next.
    std::size_t moving_node(std::uint32_t edge) const {
        return shape_.corners[edge][0] == shape_.corners[edge + 1 == shape_.count ? 0 : edge + 1][0] ? 1 : 0;
    }

    /// The polygon's edge in the side of the tetrahedron that lies opposite a node.
    std::uint32_t edge_on(std::uint32_t side) const {
        std::uint32_t edge = 0;
        for (; edge + 1 < shape_.count; ++edge) {
            const auto& here = shape_.corners[edge];
            if (std::cmp_equal(6 - here[0] - here[1] - shape_.corners[edge + 1][moving_node(edge)], side)) break;
        }
        return edge;
    }

    /// The place of an end along the polygon's border, measured from the lower node, as the neighbour does.
    SortedEnd on_border(std::uint32_t number, const std::array<double, 4>& pulls) const {
        const RimEnd& end = lists_.ends[number];
        const std::uint32_t edge = edge_on(end.side);
        const std::uint8_t from = shape_.corners[edge][moving_node(edge)];
        const auto [lower, upper] = std::minmax({from, shape_.corners[(edge + 1) % shape_.count][moving_node(edge)]});
        const double along = pulls[upper] == 0 ? 0 : pulls[upper] / (pulls[lower] + pulls[upper]);
        if (lower == from) return {edge, along, {end.face}, number};
        return {edge, -along, {~end.face}, number};
    }

    /// Each end becomes the link of the same number. A cap runs along a rim from its entry to its exit.
    void link_rims() {
        for (std::uint32_t number = 0; number < lists_.ends.size(); ++number) {
            const RimEnd& end = lists_.ends[number];
            const bool is_entry = number % 2 == 0;
            if (end.is_on_seam()) {
                const std::uint32_t seam = draft_.solid.shell.seams[end.face][end.side - FragmentCorner::source_edge];
                lists_.sorted_ends.add({4, 0, {seam, number % 2}, number});
                if (!is_entry) {
                    links_.add({{}, no_number});
                    continue;
                }
            }
            const std::array pulls = pulls_at(lists_.zeros[end.rim]);
            if (!end.is_on_seam()) lists_.sorted_ends.add(on_border(number, pulls));
            links_.add({chart(pulls), end.rim, is_entry ? number + 1 : no_number});
        }
        heap_sort(lists_.sorted_ends);
    }

    /// As many rims arrive at a seam as leave it. Returns the other ends.
    std::span<const SortedEnd> zip_inner_ends() {
        const SortedEnd* const inner = std::ranges::lower_bound(lists_.sorted_ends, 4U, {}, &SortedEnd::edge);
        for (const SortedEnd* entries = inner; entries != lists_.sorted_ends.end();) {
            std::size_t count = 1;
            while (entries[count].end % 2 == 0) ++count;
            assert(entries + 2 * count <= lists_.sorted_ends.end());
            for (std::size_t i = 0; i < count; ++i) {
                const std::uint32_t exit = entries[count + i].end;
                links_[exit].next = entries[i].end;
                lists_.zeros[lists_.ends[exit].rim].stand_in = lists_.ends[entries[i].end].rim;
            }
            entries += 2 * count;
        }
        return {lists_.sorted_ends.begin(), inner};
    }

    /// Carries a stretch of the border on to a link. Where the count is negative, it runs backward.
    void extend(std::uint32_t& last, std::uint32_t link) {
        if (winding_ > 0)
            links_[last].next = link;
        else
            links_[link].next = last;
        last = link;
    }

    /// One stretch is open for each unit of the winding count.
    void walk_round(std::span<const SortedEnd> ends) {
        Scratch<std::uint32_t>& open = lists_.open_links;
        const auto corner_link = [&](std::size_t i) {
            return links_.add({chart_corners[i], corner_vertex(i)});
        };
        std::uint32_t first = links_.size();
        for (std::int32_t i = std::abs(winding_); i != 0; --i) open.add(corner_link(0));
        auto end = ends.begin();
        for (std::size_t edge = 0; edge < shape_.count; ++edge) {
            if (edge != 0) {
                for (std::uint32_t& last : open) extend(last, corner_link(edge));
            }
            for (; end != ends.end() && end->edge == edge; ++end) {
                const std::int32_t step = end->end % 2 == 0 ? -1 : 1;
                if (winding_ * step >= 0) {
                    open.add(end->end);
                } else {
                    extend(open.back(), end->end);
                    open.pop();
                }
                winding_ += step;
            }
        }
        for (std::uint32_t& last : open) extend(last, first++);
    }

    Draft& draft_;
    MesherLists& lists_;
    Scratch<Outline::Link>& links_;
    Scratch<Triangle>& faces_;
    std::span<const Fragment> fragments_;
    const CapShape& shape_;
    std::uint16_t cell_;
    std::size_t tet_;
    std::int32_t winding_ = 0;
};

/// In cells. A cap's corner on the diagonal of a square may lie this far from the way between its neighbours.
constexpr double most_bend = 0.15;

/// Where the cap crosses a square on the brick's border, with its lowest node given, both bricks would have to
/// keep its corner on the diagonal. So each adds the sliver that makes that an inner corner. The square has no
/// surface in it, so the sliver lies in the body.
bool straighten_square(Draft& draft, std::uint16_t node, std::size_t axis, bool is_upper) {
    const std::uint32_t u = 1U << (axis + 1) % 3;
    const std::uint32_t v = 1U << (axis + 2) % 3;
    const std::array<std::uint32_t, 5> round{0, u, u | v, v, 0};
    const auto is_left = [&](std::size_t i) { return draft.field.nodes[node_along(node, round[i])] > 0; };
    const std::int32_t winding = draft.brick.node(*draft.layer, node).winding;
    if (winding == 0 || is_left(0) == is_left(2)) return true;
    Triangle sliver{0, 0, crossing_at(draft, node, u | v)};
    for (std::size_t i = 0; i < 4; ++i) {
        if (is_left(i) != is_left(i + 1))
            sliver[is_left(i) ? 1 : 0] = crossing_at(draft, node_along(node, round[i] & round[i + 1]), round[i] ^ round[i + 1]);
    }
    Collapser& collapser = draft.lists.collapser;
    const Vector way = collapser.places[sliver[1]] - collapser.places[sliver[0]];
    const Vector area = cross(way, collapser.places[sliver[2]] - collapser.places[sliver[0]]);
    if (dot(area, area) > most_bend * most_bend * dot(way, way)) return true;
    draft.lists.zeros[sliver[2]].is_pinned = false;
    if (is_upper != (winding > 0)) std::swap(sliver[0], sliver[1]);
    for (std::int32_t copy = std::abs(winding); copy != 0; --copy) {
        if (!collapser.faces.append(sliver)) return false;
    }
    return true;
}

}  // namespace

bool cap_tetrahedron(Draft& draft, std::uint16_t cell, std::size_t tet,
                     std::span<const Fragment> fragments) noexcept {
    const unsigned signs = draft.field.signs[cell];
    unsigned positives = 0;
    for (std::size_t i = 0; i < 4; ++i) positives |= (signs >> tet_lines(tet)[i] & 1U) << i;
    const CapShape& shape = cap_shapes[tet][positives];
    return shape.count == 0 || TetCapper(draft, cell, tet, shape, fragments).run();
}

bool straighten_border(Draft& draft, const LayerCell& cell) noexcept {
    const Int3 at = node_in_brick(cell.cell);
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const bool is_upper = at[axis] == brick_cells - 1;
        if ((at[axis] != 0 && !is_upper) || (cell.crossed >> (2 * axis + (is_upper ? 1 : 0)) & 1) != 0) continue;
        if (!straighten_square(draft, node_along(cell.cell, is_upper ? 1U << axis : 0), axis, is_upper)) return false;
    }
    return true;
}

}  // namespace mordant::detail
