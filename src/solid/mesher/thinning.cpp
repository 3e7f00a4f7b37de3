// Exact rims and caps have a corner on every edge of the tetrahedra that they cross, which is about four
// times as many as their shape needs. This drops one at a time. A rim's corner moves only along its rim, and
// so within its face, and no cap is let through a face. The corners that are left lie on the exact surface.
#include "src/solid/mesher/draft.hpp"

namespace mordant::detail {
namespace {

// In cells.
constexpr float rim_tolerance = 0.06F;
constexpr float cap_tolerance = 0.2F;
constexpr float depth_tolerance = 0.15F;

class Thinner {
public:
    Thinner(Draft& draft, float tolerance)
        : draft_(draft),
          lists_(draft.lists),
          zeros_(lists_.zeros),
          rims_(lists_.rims),
          collapser_(lists_.collapser),
          places_(collapser_.places),
          leeway_{tolerance},
          star_(lists_.star) {}

    bool start() {
        auto& [xs, ys] = lists_.rim_points;
        clear_all(xs, ys, lists_.nearby);
        if (!collapser_.start() || !all_fit(zeros_.size(), xs, ys, lists_.nearby)) return false;
        for (std::uint32_t patch = draft_.layer->patches.first; patch < draft_.layer->patches.end();
             ++patch) {
            PatchState& state = lists_.patches[patch];
            if (state.first_rim == no_number) continue;
            const ChartAxes axes = draft_.brick.patches[patch].axes;
            state.rim_points.first = xs.size();
            for (std::uint32_t rim = state.first_rim; rim != no_number;
                 rim = rims_[rim].next_in_patch, ++state.rim_points.count) {
                rims_[rim].link = xs.add(places_[rim][axes.x]);
                ys.add(places_[rim][axes.y]);
            }
        }
        return true;
    }

    /// Those on the diagonals are the least true, and the most likely to go.
    void thin_caps(bool on_diagonals, float reach) {
        lists_.nearby.clear();
        for (std::uint32_t number = rims_.size(); number < zeros_.size(); ++number) {
            const Zero& zero = zeros_[number];
            lists_.nearby.add_if(number, !some(zero.is_pinned, zero.is_dropped,
                                               every(on_diagonals, (zero.to & (zero.to - 1)) == 0)));
        }
        for (const std::uint32_t number : lists_.nearby) {
            const auto is_inside = [&](std::uint32_t target) {
                return stays_flat(number, target) && stays_inside();
            };
            zeros_[number].is_dropped =
                collapser_.gather(number, star_) &&
                collapser_.collapse_nearest(star_, reach, 1, leeway_at(draft_, number, leeway_), is_inside);
        }
    }

    void thin_rims(float reach, bool only_on_flats) {
        lists_.nearby.clear();
        for (std::uint32_t number = 0; number < rims_.size(); ++number) {
            const bool is_end = some(rims_[number].onward == no_number, rims_[number].back == no_number);
            lists_.nearby.add_if(number, !some(is_end, zeros_[number].is_dropped,
                                               every(only_on_flats, zeros_[number].flats == 0)));
        }
        for (const std::uint32_t number : lists_.nearby)
            zeros_[number].is_dropped = drop_from_rim(number, reach);
    }

    /// Within flats, and along their edges, there is no shape to keep, but only depth.
    void thin_flats() {
        constexpr float reach = 2 * brick_cells;
        thin_rims(reach, true);
        const auto is_on_flat = [&](std::uint32_t number) { return zeros_[number].flats != 0; };
        for (std::uint32_t number = rims_.size(); number < zeros_.size(); ++number) {
            Zero& zero = zeros_[number];
            if (zero.is_dropped || zero.is_pinned) continue;
            zero.is_dropped =
                collapser_.gather(number, star_) && std::ranges::any_of(star_.neighbours(), is_on_flat) &&
                collapser_.collapse_nearest(
                    star_, reach, 4, leeway_at(draft_, number, leeway_), [&](std::uint32_t target) {
                        return stays_flat(number, target) && keeps_depth(target) && stays_inside();
                    });
        }
    }

private:
    /// Of the collapse that was last allowed.
    bool stays_inside() const {
        const Brick& brick = draft_.brick;
        return simd::sweeps_nothing(star_, draft_.layer->boxes.of(brick.boxes),
                                    brick.facets.data() + draft_.layer->patches.first);
    }

    /// Whether the triangles that would be left give the hub's place nearly its depth.
    bool keeps_depth(std::uint32_t target) const {
        const Place way = places_[target] - places_[star_.hub];
        for (std::size_t spoke = 0; spoke < star_.count; ++spoke) {
            if (star_.has(spoke, target)) continue;
            const Place a = places_[star_.a[spoke]] - places_[star_.hub];
            const Place b = places_[star_.b[spoke]] - places_[star_.hub];
            const Place normal = cross(a - way, b - way);
            const Float3 weights{dot(cross(a, b), normal), dot(cross(b, way), normal),
                                 dot(cross(way, a), normal)};
            if (std::ranges::min(weights) < -1e-3F * dot(normal, normal)) continue;
            const float depth = depth_of(draft_, star_.hub);
            const float mixed = weights[0] * depth_of(draft_, target) +
                                weights[1] * depth_of(draft_, star_.a[spoke]) +
                                weights[2] * depth_of(draft_, star_.b[spoke]);
            return std::abs(mixed - depth * dot(normal, normal)) <=
                   (depth_tolerance + depth / 16) * dot(normal, normal);
        }
        return true;
    }

    bool stays_flat(std::uint32_t number, std::uint32_t target) const {
        return (zeros_[number].flats & ~zeros_[target].flats) == 0;
    }

    bool drop_from_rim(std::uint32_t number, float reach) {
        const Rim& rim = rims_[number];
        const auto gap = [&](std::uint32_t other) {
            return dot(places_[other] - places_[number], places_[other] - places_[number]);
        };
        const std::array targets = gap(rim.back) < gap(rim.onward) ? std::array{rim.back, rim.onward}
                                                                   : std::array{rim.onward, rim.back};
        if (gap(targets[0]) > reach * reach || !rim_can_skip(rim) || !collapser_.gather(number, star_))
            return false;
        return std::ranges::any_of(targets, [&](std::uint32_t other) {
            const std::uint32_t target = rims_[other].stand_in != no_number ? rims_[other].stand_in : other;
            if (!stays_flat(number, other)) return false;
            if (star_.count != 0 &&
                !(collapser_.allows(star_, target, leeway_at(draft_, number, leeway_)) && stays_inside()))
                return false;
            collapser_.collapse(star_, target);
            rims_[rim.back].onward = rim.onward;
            rims_[rim.onward].back = rim.back;
            return true;
        });
    }

    /// A bit for each plane of the brick's border and each source edge that a rim's corner lies on.
    unsigned borders_of(std::uint32_t number) const {
        const Float3 weights = draft_.weights_of(zeros_[number]);
        const Place& place = places_[number];
        unsigned borders = 0;
        for (std::size_t i = 0; i < 3; ++i)
            borders = borders << 3U | (weights[i] <= 0 ? 4U : 0U) | (place[i] <= 0 ? 2U : 0U) |
                      (place[i] >= brick_cells ? 1U : 0U);
        return borders;
    }

    /// Whether the rim stays true without this corner, and crosses no other. For that, the strip that holds
    /// the corners which it skips must hold no others.
    bool rim_can_skip(const Rim& rim) const {
        const Rim& from = rims_[rim.back];
        const Rim& to = rims_[rim.onward];
        if (rim.back == rim.onward || to.onward == rim.back) return false;
        const float* xs = lists_.rim_points[0].data();
        const float* ys = lists_.rim_points[1].data();
        const float from_x = xs[from.link];
        const float from_y = ys[from.link];
        const float way_x = xs[to.link] - from_x;
        const float way_y = ys[to.link] - from_y;
        const float squared = way_x * way_x + way_y * way_y;
        const auto off = [&](std::uint32_t i) { return (xs[i] - from_x) * way_y - (ys[i] - from_y) * way_x; };
        const auto is_beside = [&](std::uint32_t i) {
            const float along = (xs[i] - from_x) * way_x + (ys[i] - from_y) * way_y;
            return static_cast<unsigned>(along > 0) & static_cast<unsigned>(along < squared);
        };
        float least = 0;
        float most = 0;
        unsigned skipped = 0;
        unsigned beside = 0;
        for (std::uint32_t i = from.first_onward; i != rim.onward; i = rims_[i].first_onward, ++skipped) {
            least = std::min(least, off(rims_[i].link));
            most = std::max(most, off(rims_[i].link));
            beside += is_beside(rims_[i].link);
        }
        // A small hole stays round.
        const float length = std::sqrt(squared);
        if (beside != skipped || std::max(most, -least) > std::min(rim_tolerance, length / 8) * length)
            return false;
        if (from.back == no_number && to.onward == no_number &&
            (borders_of(rim.back) & borders_of(rim.onward)) != 0)
            return false;
        least -= simd::face_slack * length;
        most += simd::face_slack * length;
        unsigned in_strip = 0;
        const Stretch all = lists_.patches[rim.patch].rim_points;
        for (std::uint32_t i = all.first; i < all.end(); ++i)
            in_strip +=
                is_beside(i) & static_cast<unsigned>(off(i) >= least) & static_cast<unsigned>(off(i) <= most);
        return in_strip == skipped;
    }

    Draft& draft_;
    MesherLists& lists_;
    Scratch<Zero>& zeros_;
    Scratch<Rim>& rims_;
    Collapser& collapser_;
    const Scratch<Place>& places_;
    Leeway leeway_;
    Star& star_;
};

}  // namespace

bool thin_out(Draft& draft, float boldness) noexcept {
    Thinner thinner(draft, cap_tolerance * draft.slack * boldness);
    if (!thinner.start()) return false;
    thinner.thin_caps(true, 1);
    thinner.thin_rims(1.5F, false);
    thinner.thin_caps(false, 0.8F);
    for (int pass = 0; pass < 2 && draft.lists.has_flats; ++pass) thinner.thin_flats();
    draft.lists.collapser.finish();
    return true;
}

}  // namespace mordant::detail
