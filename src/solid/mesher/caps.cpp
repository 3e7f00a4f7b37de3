// The cap of one tetrahedron: the triangle or quadrilateral on which the field is 0, trimmed to the body.
//
// A walk round that polygon keeps the winding count, which changes at each end of a rim. The stretches along
// which it is not 0, joined by the rims, are the cap's outline. Every choice rests on signs and names that
// the neighbouring tetrahedron shares, so the two always leave the same edges between them.
#include "src/base/heap_sort.hpp"
#include "src/solid/mesher/cap_shapes.hpp"
#include "src/solid/mesher/draft.hpp"

namespace mordant::detail {
namespace {

/// The outline is triangulated as if the polygon had these corners, however thin it really is.
constexpr std::array<Point2, 4> chart_corners{{{0, 0}, {1, 0}, {1, 1}, {0, 1}}};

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
        const std::uint8_t line = shape_.edges[0].line;
        for (const Fragment& fragment : fragments_) {
            const std::uint32_t first = brick.patches[fragment.patch_number()].sites.first;
            for (const FragmentCorner corner : brick.corners_of(fragment)) {
                const Site& site = brick.sites[first + corner.site];
                winding +=
                    site.step * (static_cast<int>(site.line == line) & static_cast<int>(site.cell == lower) &
                                 static_cast<int>(draft_.is_left(first + corner.site) == is_left));
            }
        }
        return winding;
    }

    std::uint32_t corner_vertex(std::size_t corner) {
        return draft_.crossing_at(static_cast<std::uint16_t>(cell_ + shape_.edges[corner].lower),
                                  shape_.edges[corner].line);
    }

    void draw_whole() {
        std::array<std::uint32_t, 4> v{};
        for (std::size_t i = 0; i < shape_.count; ++i) v[i] = corner_vertex(i);
        if (winding_ < 0) std::swap(v[0], v[2]);
        const auto gap = [&](std::size_t i) {
            const Place across = lists_.collapser.places[v[i]] - lists_.collapser.places[v[i + 2]];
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
        const std::uint32_t last = shape_.opposite[entry.side];
        std::uint32_t edge = shape_.opposite[exit.side];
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
        for (std::size_t i = 0; i < 4; ++i)
            pulls[i] = std::abs(double{weights[i]} * draft_.field.nodes[nodes[i]]);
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

    /// The place of an end along the polygon's border, measured from the lower node, as the neighbour does.
    SortedEnd on_border(std::uint32_t number, const std::array<double, 4>& pulls) const {
        const RimEnd& end = lists_.ends[number];
        const std::uint32_t edge = shape_.opposite[end.side];
        const std::uint8_t from = shape_.corners[edge][moving_node(edge)];
        const auto [lower, upper] =
            std::minmax({from, shape_.corners[(edge + 1) % shape_.count][moving_node(edge)]});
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
                const std::uint32_t seam =
                    draft_.solid.shell.seams[end.face][end.side - FragmentCorner::source_edge];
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

}  // namespace

bool cap_tetrahedron(Draft& draft, std::uint16_t cell, std::size_t tet,
                     std::span<const Fragment> fragments) noexcept {
    const CapShape& shape = cap_shape(draft.field.signs[cell], tet);
    return shape.count == 0 || TetCapper(draft, cell, tet, shape, fragments).run();
}

}  // namespace mordant::detail
