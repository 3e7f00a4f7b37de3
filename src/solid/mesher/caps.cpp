// The cap of one tetrahedron: the triangle or quadrilateral on which the field is 0, trimmed to the body.
//
// A walk round that polygon keeps the winding count, which changes at each end of a rim. The stretches along
// which it is not 0, joined by the rims, are the cap's outline. Every choice rests on signs and names that
// the neighbouring tetrahedron shares, so the two always leave the same edges between them.
#include <bit>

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

class TetCapper {
public:
    TetCapper(Draft& draft, const Layer& layer, std::uint16_t cell, std::size_t tet, const CapShape& shape,
              std::span<const Fragment> fragments)
        : draft_(draft),
          lane_(draft.lane),
          layer_(layer),
          fragments_(fragments),
          shape_(shape),
          cell_(cell),
          tet_(tet) {}

    void run() {
        winding_ = first_winding();
        const auto depth = static_cast<std::size_t>(std::abs(winding_));
        if (lane_.ends.size() == 0) {
            if (depth != 0 && lane_.fits(2 * depth + 4, lane_.caps, lane_.faces)) draw_whole();
            return;
        }
        const std::size_t most = 4 * depth + std::size_t{3} * lane_.ends.size() + 4;
        if (!lane_.fits(most, lane_.caps, lane_.sorted, lane_.links, lane_.open_links)) return;
        link_rims();
        walk_round(zip_inner_ends());
        fill_outline(draft_);
        lane_.sorted.clear();
        lane_.links.clear();
    }

private:
    std::int32_t first_winding() const {
        const auto lower = static_cast<std::uint16_t>(cell_ + shape_.edges[0].lower);
        const std::uint16_t upper = node_along(lower, shape_.edges[0].line);
        std::int32_t winding = draft_.solid.layer_nodes[layer_.place_of(node_in_tile(lower))].winding;
        const bool is_left = lane_.field[lower] > 0;
        draft_.for_each_pierce(fragments_, lower, upper, [&](std::uint32_t site, std::uint32_t /*patch*/) {
            if (draft_.is_left(site) == is_left)
                winding += draft_.solid.sites.steps[draft_.tile.sites.first + site];
        });
        return winding;
    }

    std::uint32_t corner_vertex(std::size_t corner) {
        const auto lower = static_cast<std::uint16_t>(cell_ + shape_.edges[corner].lower);
        const std::uint32_t line = shape_.edges[corner].line;
        std::uint32_t& known = lane_.crossings[std::size_t{lower} * 7 + line - 1];
        if (known <= draft_.layer_caps) known = 1 + draft_.crossing_vertex(lower, line, layer_, fragments_);
        return known - 1;
    }

    void draw_whole() {
        std::array<std::uint32_t, 4> v{};
        for (std::size_t i = 0; i < shape_.count; ++i) v[i] = corner_vertex(i);
        if (winding_ < 0) std::swap(v[0], v[2]);
        const auto gap = [&](std::size_t i) {
            const Vector across = widen(lane_.caps[v[i]].position) - widen(lane_.caps[v[i + 2]].position);
            return dot(across, across);
        };
        if (shape_.count == 4 && gap(1) < gap(0)) v = {v[1], v[2], v[3], v[0]};
        for (std::int32_t copy = std::abs(winding_); copy != 0; --copy) {
            draft_.add_cap(v[0], v[1], v[2]);
            if (shape_.count == 4) draft_.add_cap(v[0], v[2], v[3]);
        }
    }

    /// How much of the field at a rim comes from each node. The positive and the negative ones balance.
    std::array<double, 4> pulls_at(const Rim& rim) const {
        const TetNodes nodes = tet_nodes(cell_, tet_);
        std::array<float, 4> weights{};
        draft_.for_each_node(rim, [&](std::uint16_t node, float weight) {
            for (std::size_t i = 0; i < 4; ++i) weights[i] += nodes[i] == node ? weight : 0.0F;
        });
        std::array<double, 4> pulls{};
        for (std::size_t i = 0; i < 4; ++i) pulls[i] = std::abs(double{weights[i]} * lane_.field[nodes[i]]);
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

    /// The place of an end along the polygon's border.
    SortedEnd on_border(std::uint32_t number, const std::array<double, 4>& pulls) const {
        const RimEnd& end = lane_.ends[number];
        for (std::uint32_t edge = 0;; ++edge) {
            const auto& here = shape_.corners[edge];
            const auto& next = shape_.corners[(edge + 1) % shape_.count];
            const std::size_t moves = here[0] == next[0] ? 1 : 0;
            if (std::cmp_not_equal(6 - here[0] - here[1] - next[moves], end.side) && edge + 1 < shape_.count)
                continue;
            // Measured from the lower node, as the neighbour measures it.
            const auto [lower, upper] = std::minmax({here[moves], next[moves]});
            const double along = pulls[upper] == 0 ? 0 : pulls[upper] / (pulls[lower] + pulls[upper]);
            if (lower == here[moves]) return {edge, along, {end.face}, number};
            return {edge, -along, {~end.face}, number};
        }
    }

    /// Each end becomes the link of the same number. A cap runs along a rim from its entry to its exit.
    void link_rims() {
        for (std::uint32_t number = 0; number < lane_.ends.size(); ++number) {
            const RimEnd& end = lane_.ends[number];
            const Rim& rim = lane_.rims[end.rim];
            const bool is_entry = number % 2 == 0;
            if (end.side == BorderEntry::source_edge) {
                lane_.sorted.add(
                    {4, 0, {draft_.twin(rim.positive), draft_.twin(rim.negative), number % 2}, number});
                if (!is_entry) {
                    lane_.links.add({{}, no_number});
                    continue;
                }
            }
            const std::array pulls = pulls_at(rim);
            if (end.side != BorderEntry::source_edge) lane_.sorted.add(on_border(number, pulls));
            lane_.links.add(
                {chart(pulls), draft_.rim_cap_vertex(end.rim), is_entry ? number + 1 : no_number});
        }
        std::ranges::sort(lane_.sorted, std::less{});
    }

    /// As many rims arrive at a point of a source edge as leave it. Returns the other ends.
    std::span<const SortedEnd> zip_inner_ends() {
        const SortedEnd* const inner = std::ranges::lower_bound(lane_.sorted, 4U, {}, &SortedEnd::edge);
        for (const SortedEnd* entries = inner; entries != lane_.sorted.end();) {
            std::size_t count = 1;
            while (entries[count].end % 2 == 0) ++count;
            for (std::size_t i = 0; i < count; ++i) lane_.links[entries[count + i].end].next = entries[i].end;
            entries += 2 * count;
        }
        return {lane_.sorted.begin(), inner};
    }

    /// Carries a stretch of the border on to a link. Where the count is negative, it runs backward.
    void extend(std::uint32_t& last, std::uint32_t link) {
        if (winding_ > 0)
            lane_.links[last].next = link;
        else
            lane_.links[link].next = last;
        last = link;
    }

    /// One stretch is open for each unit of the winding count.
    void walk_round(std::span<const SortedEnd> ends) {
        Scratch<std::uint32_t>& open = lane_.open_links;
        const auto corner_link = [&](std::size_t i) {
            return lane_.links.add({chart_corners[i], corner_vertex(i)});
        };
        std::uint32_t first = lane_.links.size();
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
                    extend(open[open.size() - 1], end->end);
                    open.resize(open.size() - 1);
                }
                winding_ += step;
            }
        }
        for (std::uint32_t& last : open) extend(last, first++);
        open.clear();
    }

    Draft& draft_;
    Lane& lane_;
    const Layer& layer_;
    std::span<const Fragment> fragments_;
    const CapShape& shape_;
    std::uint16_t cell_;
    std::size_t tet_;
    std::int32_t winding_ = 0;
};

}  // namespace

void cap_tetrahedron(Draft& draft, const Layer& layer, std::uint16_t cell, std::size_t tet,
                     std::span<const Fragment> fragments) noexcept {
    const unsigned signs = draft.lane.signs[Stuff::volumes][cell];
    unsigned positives = 0;
    for (std::size_t i = 0; i < 4; ++i) positives |= (signs >> tet_lines(tet)[i] & 1U) << i;
    const CapShape& shape = cap_shapes[tet][positives];
    if (shape.count != 0) TetCapper(draft, layer, cell, tet, shape, fragments).run();
}

}  // namespace mordant::detail
