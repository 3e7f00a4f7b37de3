// What is left of a patch. It needs its corners and its rims, and whatever else it takes to carry the glow.
#include "src/solid/mesher/draft.hpp"

namespace mordant::detail {
namespace {

constexpr double chart_scale = 1.0 / brick_cells;

/// A place on a side, as a `BorderSite` has it, and the glow there.
struct SidePoint {
    float along;
    float glow;
};

/// The glow along one side. The patch across it runs the other way and must choose the same sites, so both
/// work from the lower end.
class SideGlow {
public:
    SideGlow(const float* values, const BorderSite* border, bool runs_back)
        : values_(values), border_(border), runs_back_(runs_back) {}

    /// Calls `keep(site)`, in order, for those from `first` up to `end` without which straight lines would
    /// miss the glow.
    template <class Keep>
    void choose(SidePoint from, const SidePoint& to, std::uint32_t first, std::uint32_t end,
                const Keep& keep) const {
        std::array<std::uint32_t, std::size_t{10} * brick_cells> ends;  // A side crosses fewer planes.
        for (std::size_t depth = 0;;) {
            const std::uint32_t last = depth == 0 ? end : ends[depth - 1];
            const std::uint32_t worst = find_worst(from, depth == 0 ? to : sample(last), first, last);
            if (worst != no_number) {
                assert(depth < ends.size());
                ends[depth++] = worst;
                continue;
            }
            if (depth-- == 0) return;
            keep(border_[last].site);
            from = sample(last);
            first = last + 1;
        }
    }

private:
    SidePoint sample(std::uint32_t i) const {
        return {static_cast<float>(border_[i].along), std::min(values_[border_[i].site], rim_band)};
    }

    std::uint32_t find_worst(const SidePoint& from, const SidePoint& to, std::uint32_t first,
                             std::uint32_t end) const {
        constexpr float least_gap = BorderSite::steps / 256;
        const SidePoint& low = runs_back_ ? to : from;
        const SidePoint& high = runs_back_ ? from : to;
        const float length = high.along - low.along;
        const float rise = high.glow - low.glow;
        const std::uint32_t flip = runs_back_ ? no_number : 0;
        std::uint64_t worst = 0;  // Floats that are not negative sort as their bits do.
        for (std::uint32_t i = first; i < end; ++i) {
            const SidePoint own = sample(i);
            const float along = own.along - low.along;
            const float miss = std::abs((own.glow - low.glow) * length - rise * along);
            const bool counts =
                every(miss > side_tolerance * length, std::min(along, length - along) > least_gap);
            worst = std::max(worst, (std::uint64_t{std::bit_cast<std::uint32_t>(miss)} << 32U | (i ^ flip)) *
                                        std::uint64_t{counts});
        }
        return worst == 0 ? no_number : static_cast<std::uint32_t>(worst) ^ flip;
    }

    /// The glow may end between two sites, so it is less than the triangles'.
    static constexpr float side_tolerance = 0.9F * glow_tolerance;

    const float* values_;
    const BorderSite* border_;
    bool runs_back_;
};

class PatchDrawer {
public:
    /// Skin is drawn where the material is gone too.
    PatchDrawer(Draft& draft, std::uint32_t number, bool where_left)
        : draft_(draft),
          lists_(draft.lists),
          chart_(draft.lists.chart),
          links_(draft.lists.outline.links),
          state_(draft.lists.patches[number]),
          patch_(draft.brick.patches[number]),
          sides_(patch_.sides.of(draft.brick.sides)),
          border_(patch_.border.of(draft.brick.borders)),
          values_(&draft.field.sites[patch_.sites.first]),
          where_left_(where_left) {}

    bool run() {
        chart_.clear();
        links_.clear();
        if (where_left_ && erodes_in_view(patch_.role)) place_probes();
        if (!(state_.kind == PatchState::Kind::rimmed ? fill_rimmed() : fill_whole())) return false;
        // A few triangles need not be round.
        const std::optional<bool> is_done =
            chart_.triangles.size() <= 3 ? chart_.carries_glow(glow_tolerance) : false;
        if (!is_done || (!*is_done && !chart_.refine(glow_tolerance))) return false;
        TileWriter& tile = lists_.tile;
        return tile.add(draft_.solid, patch_.face, chart_) &&
               (where_left_ || tile.add(draft_.solid, patch_.face, chart_, true));
    }

private:
    std::uint32_t add_site(std::uint32_t site) {
        return chart_.points.add({patch_.axes(draft_.place(patch_.sites.first + site).wide(), chart_scale),
                                  draft_.brick.weights[patch_.sites.first + site].all(),
                                  std::clamp(values_[site], 0.0F, rim_band)});
    }

    std::uint32_t link_to(std::uint32_t point) { return links_.add({chart_.points[point].at, point}); }

    std::uint32_t after(std::uint32_t corner) const { return corner + 1 == sides_.size() ? 0 : corner + 1; }
    std::uint32_t end_of(std::uint32_t side) const {
        return side + 1 == sides_.size() ? patch_.border.count : sides_[side + 1].start;
    }

    SideGlow glow_along(const PatchSide& side) const {
        return {values_, border_.data(), side.last_along < border_[side.start].along};
    }
    SidePoint at_corner(std::uint32_t corner, float along) const {
        return {along, std::min(values_[corner], rim_band)};
    }

    /// Of one that has no rim, and so is convex.
    bool fill_whole() {
        if (!all_fit(border_.size(), links_, chart_.points, chart_.triangles)) return false;
        for (std::uint32_t corner = 0; corner < sides_.size(); ++corner) {
            const PatchSide& side = sides_[corner];
            add_site(corner);
            if (!where_left_) continue;
            glow_along(side).choose(at_corner(corner, border_[side.start].along),
                                    at_corner(after(corner), side.last_along), side.start + 1U,
                                    end_of(corner), [&](std::uint32_t site) { add_site(site); });
        }
        const std::uint32_t count = chart_.points.size();
        if (count == sides_.size()) {
            for (std::uint32_t i = 2; i < count; ++i) chart_.triangles.add({0, i - 1, i});
            return true;
        }
        for (std::uint32_t i = 0; i < count; ++i) links_[link_to(i)].next = i + 1 == count ? 0 : i + 1;
        return lists_.outline.fill(chart_.triangles);
    }

    bool fill_rimmed() {
        if (!link_rims() || !all_fit(border_.size(), links_, chart_.points)) return false;
        const std::uint32_t first = is_drawn(0) ? link_to(add_site(0)) : no_number;
        std::uint32_t last = first;
        for (std::uint32_t side = 0; side < sides_.size(); ++side) last = link_side(side, last, first);
        return lists_.outline.fill(chart_.triangles);
    }

    bool link_rims() {
        Scratch<Rim>& rims = lists_.rims;
        for (std::uint32_t i = state_.first_rim; i != no_number; i = rims[i].next_in_patch) {
            if (lists_.zeros[i].is_dropped) continue;
            if (!all_fit(1, links_, chart_.points)) return false;
            rims[i].link =
                link_to(chart_.points.add({patch_.axes(lists_.collapser.places[i].wide(), chart_scale),
                                           draft_.weights_of(lists_.zeros[i]), 0}));
            links_.back().next = where_left_ ? rims[i].onward : rims[i].back;
        }
        for (Outline::Link& link : links_)
            link.next = link.next == no_number ? no_number : rims[link.next].link;
        return true;
    }

    bool is_drawn(std::uint32_t site) const { return (values_[site] > 0) == where_left_; }

    /// It goes on from the link `last`, and returns that at the side's end. `first` is that of the patch's
    /// first corner.
    std::uint32_t link_side(std::uint32_t number, std::uint32_t last, std::uint32_t first) {
        const PatchSide& side = sides_[number];
        const std::uint32_t end = end_of(number);
        const BorderSite corner{static_cast<std::uint16_t>(after(number)), side.last_along};
        SidePoint from = at_corner(number, border_[side.start].along);
        std::uint32_t after_last = side.start + 1U;
        const auto link_up_to = [&](std::uint32_t stop, const SidePoint& to) {
            if (!where_left_) return;
            glow_along(side).choose(from, to, after_last, stop, [&](std::uint32_t site) {
                const std::uint32_t link = link_to(add_site(site));
                links_[std::exchange(last, link)].next = link;
            });
        };
        for (std::uint32_t i = side.start; i < end; ++i) {
            BorderSite left = border_[i];
            BorderSite gone = i + 1 == end ? corner : border_[i + 1];
            const bool was_drawn = is_drawn(left.site);
            if (was_drawn == is_drawn(gone.site)) continue;
            if (was_drawn != where_left_) std::swap(left, gone);
            const std::uint32_t rim =
                draft_.rim_between(patch_.sites.first + left.site, patch_.sites.first + gone.site);
            const SidePoint at_rim{static_cast<float>(left.along) +
                                       static_cast<float>(gone.along - left.along) * lists_.zeros[rim].share,
                                   0};
            if (was_drawn) {
                link_up_to(i + 1, at_rim);
                links_[last].next = lists_.rims[rim].link;
            }
            last = lists_.rims[rim].link;
            from = at_rim;
            after_last = i + 1;
        }
        if (!is_drawn(corner.site)) return no_number;
        link_up_to(end, at_corner(corner.site, corner.along));
        return links_[last].next = corner.site == 0 ? first : link_to(add_site(corner.site));
    }

    /// At its inner sites, and between them where the glow ends.
    void place_probes() {
        constexpr auto scale = static_cast<float>(chart_scale);
        std::array<float, brick_cells> row{};
        float last = 0;
        for (const InnerSite& inner : patch_.inner.of(draft_.brick.inner_sites)) {
            const float value = values_[inner.site];
            const float x = static_cast<float>(inner.x) * scale;
            const float y = static_cast<float>(inner.y) * scale;
            const auto add_end = [&](bool follows, float before, float back_x, float back_y) {
                if (!every(follows, (before < rim_band) != (value < rim_band))) return;
                const float share = (value - rim_band) / (value - before);
                chart_.add_probe_if(x - back_x * share, y - back_y * share, rim_band, true);
            };
            chart_.add_probe_if(x, y, std::min(value, rim_band), every(value > 0, value < rim_band + 0.4F));
            add_end(inner.follows_in_row != 0, std::exchange(last, value), scale, 0);
            add_end(inner.follows_in_column != 0, std::exchange(row[inner.x], value), 0, scale);
        }
    }

    Draft& draft_;
    MesherLists& lists_;
    Chart& chart_;
    Scratch<Outline::Link>& links_;
    const PatchState& state_;
    const Patch& patch_;
    std::span<const PatchSide> sides_;
    std::span<const BorderSite> border_;
    const float* values_;  // At its sites.
    bool where_left_;
};

}  // namespace

bool draw_patch(Draft& draft, std::uint32_t patch) noexcept {
    const PatchState::Kind kind = draft.lists.patches[patch].kind;
    const Role role = draft.brick.patches[patch].role;
    const bool is_bare =
        role == Role::skin && !draft.lists.tile.is_drawn_as_cap(role) && kind <= PatchState::Kind::rimmed;
    return (kind == PatchState::Kind::gone || PatchDrawer(draft, patch, true).run()) &&
           (!is_bare || PatchDrawer(draft, patch, false).run());
}

}  // namespace mordant::detail
