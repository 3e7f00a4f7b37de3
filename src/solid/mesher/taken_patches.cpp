// What is left of a patch. It needs its corners and its rims, and whatever else it takes to carry the glow.
#include "src/solid/mesher/draft.hpp"

namespace mordant::detail {
namespace {

constexpr double chart_scale = 1.0 / brick_cells;

/// Keeps the samples without which a straight line would miss the glow, the worst first.
void choose_samples(std::span<SideSample> samples) {
    samples.back().is_kept = true;
    for (std::size_t from = 0, to = samples.size() - 1; from + 1 < samples.size();) {
        const float length = samples[to].along - samples[from].along;
        const float rise = samples[to].glow - samples[from].glow;
        float worst = glow_tolerance * length;
        std::size_t chosen = to;
        for (std::size_t i = from + 1; i < to; ++i) {
            const float along = samples[i].along - samples[from].along;
            const float miss = std::abs((samples[i].glow - samples[from].glow) * length - rise * along);
            if (miss > worst && along > 0x1p-8F && length - along > 0x1p-8F) {
                worst = miss;
                chosen = i;
            }
        }
        if (chosen != to) {
            samples[to = chosen].is_kept = true;
            continue;
        }
        from = to++;
        while (to < samples.size() && !samples[to].is_kept) ++to;
    }
}

/// A point of the border, and the field there.
struct BorderStop {
    std::uint32_t link = no_number;
    Place place{};
    float value = 0;
};

class PatchDrawer {
public:
    /// Skin is drawn where the material is gone too.
    PatchDrawer(Draft& draft, std::uint32_t number, bool where_left)
        : draft_(draft),
          lists_(draft.lists),
          chart_(draft.lists.chart),
          links_(draft.lists.outline.links),
          number_(number),
          patch_(draft.brick.patches[number]),
          border_(patch_.border.of(draft.brick.borders)),
          axes_(patch_.normal),
          where_left_(where_left) {}

    bool run() {
        clear_all(chart_.points, chart_.triangles, chart_.probes, links_);
        if (!link_rims() || !link_border() || !lists_.outline.fill(chart_.triangles)) return false;
        const bool has_inside = patch_.sites.count > patch_.border.count;
        if (where_left_ && has_inside && erodes_in_view(patch_.role) && !place_probes()) return false;
        if ((chart_.triangles.size() > 2 || !chart_.probes.empty()) && !chart_.refine(glow_tolerance))
            return false;
        TileWriter& tile = lists_.tile;
        return tile.add(draft_.solid, patch_.face, chart_) &&
               (where_left_ || tile.add(draft_.solid, patch_.face, chart_, true));
    }

private:
    std::uint32_t add_point(const Point2& at, const Float3& weights, float value) {
        return links_.add({at, chart_.points.add({at, weights, std::clamp(value, 0.0F, rim_band)})});
    }

    bool link_rims() {
        Scratch<Zero>& zeros = lists_.zeros;
        const std::uint32_t first = lists_.patches[number_].first_rim;
        for (std::uint32_t i = first; i != no_number; i = zeros[i].next_in_patch) {
            if (zeros[i].is_dropped) continue;
            if (!all_fit(1, links_, chart_.points)) return false;
            zeros[i].link = add_point(axes_(lists_.collapser.places[i].wide(), chart_scale),
                                      draft_.weights_of(zeros[i]), 0);
        }
        for (std::uint32_t i = first; i != no_number; i = zeros[i].next_in_patch) {
            const std::uint32_t next = where_left_ ? zeros[i].onward : zeros[i].back;
            if (!zeros[i].is_dropped && next != no_number) links_[zeros[i].link].next = zeros[next].link;
        }
        return true;
    }

    std::uint32_t site_at(std::size_t i) const {
        return patch_.sites.first + (i == border_.size() ? 0 : border_[i]);
    }
    bool is_drawn(std::size_t i) const { return draft_.is_left(site_at(i)) == where_left_; }

    BorderStop corner_stop(std::size_t i) {
        const std::uint32_t site = site_at(i);
        const Place place = draft_.place(site);
        const float value = draft_.field.sites[site];
        return {add_point(axes_(place.wide(), chart_scale), draft_.brick.weights[site].all(), value), place,
                value};
    }

    /// Between two neighbours on the border.
    BorderStop rim_stop(std::size_t i) const {
        const std::size_t left = draft_.is_left(site_at(i)) ? 0 : 1;
        const std::uint32_t rim = draft_.zero_between(number_, site_at(i + left), site_at(i + 1 - left));
        return {lists_.zeros[rim].link, lists_.collapser.places[rim], 0};
    }

    bool link_border() {
        // Each site may be a point, and so may a place between it and the next.
        lists_.samples.clear();
        if (!all_fit(2 * border_.size() + 4, links_, chart_.points, lists_.samples)) return false;
        const BorderStop first = is_drawn(0) ? corner_stop(0) : BorderStop{};
        BorderStop last = first;
        std::size_t after_last = 1;
        for (std::size_t i = 0; i < border_.size(); ++i) {
            if (is_drawn(i) && !is_drawn(i + 1)) link_along(last, rim_stop(i), after_last, i + 1);
            if (!is_drawn(i + 1)) continue;
            if (!is_drawn(i)) {
                last = rim_stop(i);
                after_last = i + 1;
            }
            if (site_at(i + 1) >= patch_.sites.first + patch_.sides.count) continue;
            const BorderStop corner = i + 1 == border_.size() ? first : corner_stop(i + 1);
            link_along(std::exchange(last, corner), corner, std::exchange(after_last, i + 2), i + 1);
        }
        return true;
    }

    /// Along one side, past the sites from `first` up to `end`. The patch across the side runs the other way,
    /// so both work in the direction in which the side's longest coordinate rises.
    void link_along(const BorderStop& from, const BorderStop& to, std::size_t first, std::size_t end) {
        links_[from.link].next = to.link;
        if (!where_left_ || (first == end && (from.value < rim_band) == (to.value < rim_band))) return;
        const Place way = to.place - from.place;
        const std::size_t axis = ChartAxes(way).along;
        if (way[axis] == 0) return;
        const bool runs_back = way[axis] < 0;
        const BorderStop& low = runs_back ? to : from;
        const BorderStop& high = runs_back ? from : to;

        Scratch<SideSample>& samples = lists_.samples;
        samples.clear();
        samples.add({low.place[axis], std::min(low.value, rim_band)});
        float before = low.value;
        const auto add_sample = [&](float along, float value) {
            const float last = samples.back().along;
            if ((before < rim_band) != (value < rim_band))
                samples.add({last + (along - last) * ((rim_band - before) / (value - before)), rim_band});
            samples.add({along, std::min(before = value, rim_band)});
        };
        for (std::size_t i = first; i < end; ++i) {
            const std::uint32_t site = site_at(runs_back ? first + end - 1 - i : i);
            add_sample(place_of(draft_.brick.sites[site])[axis], draft_.field.sites[site]);
        }
        add_sample(high.place[axis], high.value);
        choose_samples(samples);

        std::uint32_t last = from.link;
        for (std::size_t i = 1; i + 1 < samples.size(); ++i) {
            const SideSample& sample = samples[runs_back ? samples.size() - 1 - i : i];
            if (!sample.is_kept) continue;
            const float share = (sample.along - samples[0].along) / (samples.back().along - samples[0].along);
            const std::uint32_t link =
                add_point(axes_(low.place.wide() + (high.place - low.place).wide() * share, chart_scale),
                          between(chart_.points[low.link].weights, chart_.points[high.link].weights, share),
                          sample.glow);
            links_[std::exchange(last, link)].next = link;
        }
        links_[last].next = to.link;
    }

    /// The field where a line of the lattice along the chart's axis meets the face's plane.
    float value_at(std::int32_t x, std::int32_t y) const {
        const Place& normal = patch_.normal;
        const float level =
            patch_.level - normal[axes_.x] * static_cast<float>(x) - normal[axes_.y] * static_cast<float>(y);
        const float height = std::clamp(level / normal[axes_.along], 0.0F, float{brick_cells});
        Int3 node{};
        node[axes_.x] = x;
        node[axes_.y] = y;
        node[axes_.along] = static_cast<std::int32_t>(height);
        const float* below = &draft_.field.nodes[node_number(node)];
        return *below +
               (below[node_steps[axes_.along]] - *below) * (height - static_cast<float>(node[axes_.along]));
    }

    /// On those lines, and between them where the glow ends.
    bool place_probes() {
        constexpr std::size_t side = brick_cells + 1;
        std::array<Point2, Patch::most_sides + 1> corners;
        Point2 low{brick_cells, brick_cells};
        Point2 high;
        for (std::uint32_t i = 0; i <= patch_.sides.count; ++i) {
            corners[i] =
                axes_(draft_.place(patch_.sites.first + (i == patch_.sides.count ? 0 : i)).wide(), 1);
            low = {std::min(low.x, corners[i].x), std::min(low.y, corners[i].y)};
            high = {std::max(high.x, corners[i].x), std::max(high.y, corners[i].y)};
        }
        if (patch_.normal[axes_.along] == 0) return true;
        if (!chart_.probes.fits(3 * side * side)) return false;
        // The sides have points of their own.
        const auto add_probe = [&](const Point2& at, float glow) {
            for (std::size_t i = 0; i < patch_.sides.count; ++i) {
                const Point2 way{corners[i + 1].x - corners[i].x, corners[i + 1].y - corners[i].y};
                const double inward = turn(corners[i], corners[i + 1], at);
                if (inward < 0 || inward * inward < 0.04 * (way.x * way.x + way.y * way.y)) return;
            }
            chart_.probes.add({{at.x * chart_scale, at.y * chart_scale}, glow});
        };
        std::array<float, side> row{};  // The values before, along y. They are 0 where there are none.
        for (auto y = static_cast<std::int32_t>(std::ceil(low.y)); y <= high.y; ++y) {
            float last = 0;
            for (auto x = static_cast<std::int32_t>(std::ceil(low.x)); x <= high.x; ++x) {
                const float value = value_at(x, y);
                const Point2 at{static_cast<double>(x), static_cast<double>(y)};
                const auto add_end = [&](float before, double back_x, double back_y) {
                    if (before == 0 || (before < rim_band) == (value < rim_band)) return;
                    const double share = (value - rim_band) / (value - before);
                    add_probe({at.x - back_x * share, at.y - back_y * share}, rim_band);
                };
                if (value > 0 && value < rim_band) add_probe(at, value);
                add_end(std::exchange(last, value), 1, 0);
                add_end(std::exchange(row[static_cast<std::size_t>(x)], value), 0, 1);
            }
        }
        return true;
    }

    Draft& draft_;
    MesherLists& lists_;
    Chart& chart_;
    Scratch<Outline::Link>& links_;
    std::uint32_t number_;
    const Patch& patch_;
    std::span<const std::uint16_t> border_;
    ChartAxes axes_;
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
