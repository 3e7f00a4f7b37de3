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
    TetCapper(Draft& draft, std::uint16_t cell, std::size_t tet, const CapShape& shape, std::int32_t winding,
              std::span<const RimEnd> ends)
        : draft_(draft),
          lists_(draft.lists),
          links_(draft.lists.outline.links),
          faces_(draft.lists.collapser.faces),
          ends_(ends),
          shape_(shape),
          cell_(cell),
          tet_(tet),
          winding_(winding) {}

    bool run() {
        const auto depth = static_cast<std::size_t>(std::abs(winding_));
        // Each end deepens the count by one at most, and each unit of it has a link at each corner.
        const std::size_t most = 4 * depth + std::size_t{5} * ends_.size();
        if (!all_fit(5, lists_.crossed_lines, lists_.quadrilaterals) || !faces_.fits(most)) return false;
        if (ends_.empty()) {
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
    std::uint32_t corner_vertex(std::size_t corner) {
        return draft_.crossing_at(cell_ + unsigned{shape_.edges[corner].lower}, shape_.edges[corner].line);
    }

    void draw_whole() {
        std::array v{corner_vertex(0), corner_vertex(1), corner_vertex(2), corner_vertex(shape_.count - 1U)};
        if (winding_ < 0) std::swap(v[0], v[2]);
        for (std::int32_t copy = std::abs(winding_); copy != 0; --copy) {
            lists_.quadrilaterals.add_if(faces_.size(), every(shape_.count == 4, winding_ == 1));
            faces_.add({v[0], v[1], v[2]});
            faces_.add_if({v[0], v[2], v[3]}, shape_.count == 4);
        }
    }

    std::uint32_t seam_of(const RimEnd& end) const {
        return draft_.solid.shell.seams[end.face][end.side - FragmentCorner::source_edge];
    }

    /// The entries of the rims in turn, if they join up into one from border to border.
    using Chain = std::array<std::uint8_t, 8>;
    bool find_chain(Chain& chain) const {
        const std::size_t count = ends_.size() / 2;
        if (count > chain.size()) return false;
        std::array<std::uint32_t, std::tuple_size_v<Chain>> seams;
        for (std::size_t i = 0; i < count; ++i)
            seams[i] = ends_[2 * i].is_on_seam() ? seam_of(ends_[2 * i]) : no_number;
        std::uint32_t wanted = no_number;
        for (std::size_t link = 0; link < count; ++link) {
            std::size_t found = 0;
            std::size_t matches = 0;
            for (std::size_t i = 0; i < count; ++i) {
                found = seams[i] == wanted ? i : found;
                matches += static_cast<std::size_t>(seams[i] == wanted);
            }
            const RimEnd& exit = ends_[2 * found + 1];
            if (matches != 1 || exit.is_on_seam() != (link + 1 < count)) return false;
            chain[link] = static_cast<std::uint8_t>(2 * found);
            if (exit.is_on_seam()) wanted = seam_of(exit);
        }
        return true;
    }

    /// Whether one of the polygon's corners sees all of a chain from within the body.
    bool sees(std::size_t corner, std::span<const std::uint8_t> chain) const {
        const auto lower = static_cast<std::uint16_t>(cell_ + shape_.edges[corner].lower);
        const std::uint32_t line = shape_.edges[corner].line;
        const Place eye = place_of_node(lower) + way_along(line) * draft_.share_along(lower, line);
        const Place outward = way_along(line) * (draft_.field.nodes[lower] > 0 ? 1.0F : -1.0F);
        float least = 1;
        for (const std::size_t entry : chain) {
            const Scratch<Place>& places = lists_.collapser.places;
            least = std::min(
                least,
                dot(cross(places[ends_[entry].rim] - eye, places[ends_[entry + 1].rim] - eye), outward));
        }
        return least > 0;
    }

    /// The usual case, in which one rim runs right across, over any faces, and the body lies on one side of
    /// it. Its cap is a fan from a corner.
    bool draw_one_side() {
        Chain entries{};
        if (ends_.size() == 2 ? ends_[0].is_on_seam() || ends_[1].is_on_seam() : !find_chain(entries))
            return false;
        const std::span chain = std::span{entries}.first(ends_.size() / 2);
        const RimEnd& entry = ends_[chain.front()];
        const RimEnd& exit = ends_[chain.back() + 1U];
        const std::uint32_t last = shape_.opposite[entry.side];
        std::uint32_t edge = shape_.opposite[exit.side];
        if (edge == last || winding_ != (edge > last ? 1 : 0)) return false;
        const auto after = [&](std::uint32_t corner) { return corner + 1 == shape_.count ? 0 : corner + 1; };
        edge = after(edge);
        if (chain.size() > 1 && !sees(edge, chain)) return false;
        const std::uint32_t hub = corner_vertex(edge);
        for (std::size_t i = 1; i < chain.size(); ++i) {
            lists_.rims[ends_[chain[i - 1] + 1U].rim].stand_in = ends_[chain[i]].rim;
            faces_.add({ends_[chain[i - 1]].rim, ends_[chain[i]].rim, hub});
        }
        faces_.add({ends_[chain.back()].rim, exit.rim, hub});
        for (std::uint32_t before = hub; edge != last;) {
            edge = after(edge);
            const std::uint32_t corner = corner_vertex(edge);
            faces_.add({entry.rim, std::exchange(before, corner), corner});
        }
        return true;
    }

    /// How much of the field at a rim comes from each node. The positive and the negative ones balance.
    std::array<double, 4> pulls_at(const Zero& rim) const {
        const TetNodes nodes = tet_nodes(cell_, tet_);
        std::array<float, 4> weights{};
        for (const auto& [site, share] : {std::pair{rim.from, 1 - rim.share}, {rim.to, rim.share}}) {
            for_each_node(draft_.brick.sites[site], [&, of = share](std::uint16_t node, float weight) {
                for (std::size_t i = 0; i < 4; ++i) weights[i] += nodes[i] == node ? weight * of : 0.0F;
            });
        }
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
        const RimEnd& end = ends_[number];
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
        for (std::uint32_t number = 0; number < ends_.size(); ++number) {
            const RimEnd& end = ends_[number];
            const bool is_entry = number % 2 == 0;
            if (end.is_on_seam()) {
                lists_.sorted_ends.add({4, 0, {seam_of(end), number % 2}, number});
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
                lists_.rims[ends_[exit].rim].stand_in = ends_[entries[i].end].rim;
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
    std::span<const RimEnd> ends_;
    const CapShape& shape_;
    std::uint16_t cell_;
    std::size_t tet_;
    std::int32_t winding_;  // At the polygon's first corner, and then where the walk has come to.
};

/// By line: the body's winding count where the field is 0 on each edge from a node.
std::array<std::int32_t, 8> windings_from(const Draft& draft, std::uint16_t number) {
    const LayerNode& node = draft.brick.node(*draft.layer, number);
    const bool is_left = draft.field.nodes[number] > 0;
    std::array<std::int32_t, 8> windings;
    windings.fill(node.winding);
    for (const Piercing piercing : draft.brick.piercings_at(node))
        windings[piercing.line] += (piercing.rises != 0 ? 1 : -1) *
                                   static_cast<std::int32_t>(draft.is_left(piercing.site) == is_left);
    return windings;
}

}  // namespace

bool cap_rough_cells(Draft& draft) noexcept {
    const RimEnd* next = draft.lists.ends.begin();
    for (const RoughCell& rough : draft.lists.rough_cells) {
        const std::uint16_t cell = rough.cell->cell;
        const unsigned signs = draft.field.signs[cell];
        const std::array windings = windings_from(draft, cell);
        unsigned tets = 0;
        for (const RimEnd* end = next; end->tet / 8 == cell; end += 2) tets |= 1U << end->tet % 8U;
        for (std::size_t tet = 0; tet < 6; ++tet) {
            const CapShape& shape = cap_shape(signs, tet);
            tets |= static_cast<unsigned>(every(shape.count != 0, windings[shape.edges[0].line] != 0)) << tet;
        }
        for (; tets != 0; tets &= tets - 1) {
            const auto tet = static_cast<std::size_t>(std::countr_zero(tets));
            const CapShape& shape = cap_shape(signs, tet);
            const RimEnd* first = next;
            while (next->tet == std::size_t{8} * cell + tet) next += 2;
            assert(shape.count != 0);
            if (!TetCapper(draft, cell, tet, shape, windings[shape.edges[0].line], {first, next}).run())
                return false;
        }
    }
    return true;
}

}  // namespace mordant::detail
