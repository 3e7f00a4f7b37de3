// The exact rims and caps have a corner on every edge of the tetrahedra that they cross, which is about four
// times as many as their shape needs. This drops one at a time. A rim's corner moves only along its rim, and so
// within its face, and no cap is let through a face. What is left lies on the exact surface.
#include "src/solid/mesher/draft.hpp"

namespace mordant::detail {
namespace {

// All in cells.
constexpr double rim_tolerance = 0.06;
constexpr double cap_tolerance = 0.2;
/// A place this near to a face is on it.
constexpr double face_slack = 1e-5;

/// Whether any of a patch lies clearly inside a tetrahedron.
bool enters(const Draft& draft, const Patch& patch, std::array<Vector, 4> tet) {
    if (dot(cross(tet[1] - tet[0], tet[2] - tet[0]), tet[3] - tet[0]) < 0) std::swap(tet[0], tet[1]);
    // Each side of the tetrahedron can add a corner, or with rounding double them.
    std::array<std::array<Vector, 2 * Patch::most_sides>, 2> polygons;
    std::size_t count = patch.sides.count;
    for (std::uint32_t i = 0; i < count; ++i) polygons[0][i] = draft.place(patch.sites.first + i);
    constexpr std::array<std::array<std::size_t, 3>, 4> sides{{{0, 1, 2}, {0, 3, 1}, {1, 3, 2}, {0, 2, 3}}};
    for (std::size_t side = 0; side < 4 && count != 0; ++side) {
        const Vector& base = tet[sides[side][0]];
        const Vector inward = cross(tet[sides[side][1]] - base, tet[sides[side][2]] - base);
        const double slack = face_slack * length(inward);
        const std::span from = std::span{polygons[side % 2]}.first(count);
        auto& kept = polygons[1 - side % 2];
        count = 0;
        Vector last = from.back();
        double before = dot(last - base, inward) - slack;
        for (const Vector& point : from) {
            if (count + 2 > kept.size()) return true;
            const double depth = dot(point - base, inward) - slack;
            if ((before > 0) != (depth > 0)) kept[count++] = last + (point - last) * (before / (before - depth));
            if (depth > 0) kept[count++] = point;
            last = point;
            before = depth;
        }
    }
    return count != 0;
}

class Thinner {
public:
    explicit Thinner(Draft& draft)
        : draft_(draft), zeros_(draft.lists.zeros), collapser_(draft.lists.collapser), places_(collapser_.places) {}

    /// Moves no corner further than `reach`.
    void pass(double reach, std::size_t tries) {
        for (std::uint32_t number = 0; number < zeros_.size(); ++number) {
            Zero& zero = zeros_[number];
            const bool ends_rim = zero.is_rim() && (zero.onward == no_number || zero.back == no_number);
            if (zero.is_dropped || zero.is_pinned || ends_rim) continue;
            has_nearby_ = false;
            zero.is_dropped =
                zero.is_rim() ? drop_from_rim(number, reach)
                              : collapser_.gather(number, star_) &&
                                    collapser_.collapse_nearest(star_, reach, tries, cap_tolerance,
                                                                [&](std::uint32_t target) { return stays_inside(target); });
        }
    }

private:
    bool drop_from_rim(std::uint32_t number, double reach) {
        const Zero& rim = zeros_[number];
        const auto gap = [&](std::uint32_t other) {
            const Vector way = places_[other] - places_[number];
            return dot(way, way);
        };
        const std::array targets =
            gap(rim.back) < gap(rim.onward) ? std::array{rim.back, rim.onward} : std::array{rim.onward, rim.back};
        if (gap(targets[0]) > reach * reach || !rim_can_skip(number) || !collapser_.gather(number, star_)) return false;
        for (const std::uint32_t other : targets) {
            const std::uint32_t target = zeros_[other].stand_in != no_number ? zeros_[other].stand_in : other;
            if (!collapser_.allows(star_, target, cap_tolerance) || !stays_inside(target)) continue;
            collapser_.collapse(star_, target);
            zeros_[rim.back].onward = rim.onward;
            zeros_[rim.onward].back = rim.back;
            return true;
        }
        return false;
    }

    /// A bit for each plane of the brick's border and each source edge that a rim's corner lies on.
    unsigned borders_of(std::uint32_t number) const {
        const Float3 weights = draft_.weights_of(zeros_[number]);
        const std::array place = to_array(places_[number]);
        unsigned borders = 0;
        for (std::size_t i = 0; i < 3; ++i)
            borders = borders << 3U | (weights[i] <= 0 ? 4U : 0U) | (place[i] <= 0 ? 2U : 0U) | (place[i] >= brick_cells ? 1U : 0U);
        return borders;
    }

    /// Whether the rim stays true without this corner, and crosses no other.
    bool rim_can_skip(std::uint32_t number) const {
        const Zero& rim = zeros_[number];
        if (rim.back == rim.onward || zeros_[rim.onward].onward == rim.back) return false;
        const Vector& from = places_[rim.back];
        const Vector way = places_[rim.onward] - from;
        const double squared = dot(way, way);
        // A small hole stays round.
        const double most = std::min(rim_tolerance * rim_tolerance, squared / 64) * squared;
        for (std::uint32_t i = zeros_[rim.back].first_onward; i != rim.onward; i = zeros_[i].first_onward) {
            const Vector off = cross(places_[i] - from, way);
            const double along = dot(places_[i] - from, way);
            if (dot(off, off) > most || along < 0 || along > squared) return false;
        }
        if (zeros_[rim.back].back == no_number && zeros_[rim.onward].onward == no_number &&
            (borders_of(rim.back) & borders_of(rim.onward)) != 0)
            return false;

        const Vector normal = widen(draft_.brick.patches[rim.patch].normal);
        const Vector across = cross(normal, way);
        const double bulge = dot(places_[number] - from, across);
        const double slack = face_slack * std::sqrt(squared);
        for (std::uint32_t i = draft_.lists.patches[rim.patch].first_rim; i != no_number; i = zeros_[i].next_in_patch) {
            const Vector arm = places_[i] - from;
            const double off = dot(arm, across);
            if (off < std::min(bulge, 0.0) - slack || off > std::max(bulge, 0.0) + slack) continue;
            const double along = dot(arm, way);
            if (along >= 0 && along <= squared && i != number && i != rim.back && i != rim.onward && !zeros_[i].is_dropped)
                return false;
        }
        return true;
    }

    /// The patches that the star's box may reach.
    void list_nearby() {
        const Float3 hub = narrow(places_[star_.hub]);
        Bounds box{hub, hub};
        for (const Star::Spoke& spoke : star_.all()) include(box, narrow(places_[spoke.a]));
        if (const Zero& zero = zeros_[star_.hub]; zero.is_rim()) include(box, narrow(places_[zero.onward]));
        const std::uint32_t slices = slices_of(box);
        Scratch<std::uint32_t>& nearby = draft_.lists.nearby;
        const Stretch patches = draft_.layer->patches;
        nearby.resize(patches.count);
        std::uint32_t count = 0;
        for (std::uint32_t patch = patches.first; patch < patches.end(); ++patch) {
            nearby[count] = patch;
            count += share_slices(slices, draft_.brick.slices[patch]) ? 1U : 0U;
        }
        nearby.resize(count);
    }

    /// Whether no face lies in the space that the triangles would sweep, and none of them would lie on one.
    bool stays_inside(std::uint32_t target) {
        if (star_.count == 0) return true;
        if (!std::exchange(has_nearby_, true)) list_nearby();
        for (const std::uint32_t number : draft_.lists.nearby) {
            const Patch& patch = draft_.brick.patches[number];
            const Vector normal = widen(patch.normal);
            const double level = dot(draft_.place(patch.sites.first), normal);
            const auto sides = [&](std::uint32_t vertex) {
                const double height = dot(places_[vertex], normal) - level;
                return (height > -face_slack ? 1U : 0U) | (height < face_slack ? 2U : 0U);
            };
            const unsigned of_hub = sides(star_.hub);
            const unsigned of_target = sides(target);
            for (const Star::Spoke& spoke : star_.all()) {
                if (spoke.has(target)) continue;
                const unsigned of_all = of_target & sides(spoke.a) & sides(spoke.b);
                if (of_all == 3 && patch.normal != Float3{}) return false;
                if ((of_all & of_hub) == 0 &&
                    enters(draft_, patch, {places_[star_.hub], places_[target], places_[spoke.a], places_[spoke.b]}))
                    return false;
            }
        }
        return true;
    }

    Draft& draft_;
    Scratch<Zero>& zeros_;
    Collapser& collapser_;
    const Scratch<Vector>& places_;
    Star star_;
    bool has_nearby_ = false;
};

}  // namespace

bool thin_out(Draft& draft) noexcept {
    draft.lists.nearby.clear();
    if (!draft.lists.collapser.start() || !draft.lists.nearby.fits(draft.layer->patches.count)) return false;
    Thinner thinner(draft);
    thinner.pass(0.4, 1);
    thinner.pass(1.5, 2);
    return true;
}

}  // namespace mordant::detail
