#include "src/solid/mesher/cap_guard.hpp"

namespace mordant::detail {
namespace {

bool are_apart(const PlaceBox& a, const PlaceBox& b) {
    const Place below = b.low - a.high;
    const Place above = a.low - b.high;
    return std::max({below.x, below.y, below.z, above.x, above.y, above.z}) > 0;
}

/// Whether any of a patch lies clearly inside a tetrahedron.
bool enters(const Draft& draft, const Patch& patch, std::array<Place, 4> tet) {
    PlaceBox box{tet[0]};
    for (const Place& corner : tet) box.include(corner);
    if (are_apart(box, patch.box)) return false;
    const auto arm = [&](std::size_t from, std::size_t to) { return tet[to].wide() - tet[from].wide(); };
    if (dot(cross(arm(0, 1), arm(0, 2)), arm(0, 3)) < 0) std::swap(tet[0], tet[1]);
    // Each side of the tetrahedron can add a corner, or with rounding more.
    std::array<std::array<Place, 2 * Patch::most_sides>, 2> polygons;
    std::size_t count = patch.sides.count;
    for (std::uint32_t i = 0; i < count; ++i) polygons[0][i] = draft.place(patch.sites.first + i);
    constexpr std::array<std::array<std::size_t, 3>, 4> sides{{{0, 1, 2}, {0, 3, 1}, {1, 3, 2}, {0, 2, 3}}};
    for (std::size_t side = 0; side < 4 && count != 0; ++side) {
        const auto [base, second, third] = sides[side];
        const Place inward = to_place(narrow(normalized(cross(arm(base, second), arm(base, third)))));
        const float level = dot(tet[base], inward) + face_slack;
        const std::span from = std::span{polygons[side % 2]}.first(count);
        auto& kept = polygons[1 - side % 2];
        count = 0;
        Place last = from.back();
        float before = dot(last, inward) - level;
        for (const Place& point : from) {
            if (count + 2 > kept.size()) return true;
            const float depth = dot(point, inward) - level;
            if ((before > 0) != (depth > 0))
                kept[count++] = last + (point - last) * (before / (before - depth));
            if (depth > 0) kept[count++] = point;
            last = point;
            before = depth;
        }
    }
    return count != 0;
}

}  // namespace

bool stays_inside(const Draft& draft, const Star& star, std::uint32_t target) noexcept {
    const Scratch<Place>& places = draft.lists.collapser.places;
    const Stretch patches = draft.layer->patches;
    std::array<const Star::Spoke*, Star::most + 1> moved;
    std::size_t count = 0;
    PlaceBox box{places[star.hub]};
    for (const Star::Spoke& spoke : star.all()) {
        box.include(places[spoke.a]);
        box.include(places[spoke.b]);
        moved[count] = &spoke;
        count += static_cast<std::size_t>(spoke.a != target) & static_cast<std::size_t>(spoke.b != target);
    }
    Scratch<std::uint32_t>& nearby = draft.lists.nearby;
    nearby.resize(
        simd::find_sharing(&draft.brick.slices[patches.first], patches.count, box.slices(), nearby.data()));
    for (const std::uint32_t number : nearby) {
        const Patch& patch = draft.brick.patches[patches.first + number];
        if (are_apart(box, {patch.box.low - Place{face_slack, face_slack, face_slack},
                            patch.box.high + Place{face_slack, face_slack, face_slack}}))
            continue;
        // 1 if it is not behind the face, and 2 if it is not before it.
        const auto sides = [&](std::uint32_t vertex) {
            const float height = dot(places[vertex], patch.normal) - patch.level;
            return static_cast<unsigned>(height > -face_slack) | static_cast<unsigned>(height < face_slack)
                                                                     << 1U;
        };
        const unsigned of_hub = sides(star.hub);
        const unsigned of_target = sides(target);
        for (const Star::Spoke* spoke : std::span{moved}.first(count)) {
            const unsigned of_all = of_target & sides(spoke->a) & sides(spoke->b);
            if (of_all == 3 && dot(patch.normal, patch.normal) != 0) return false;
            if ((of_all & of_hub) == 0 &&
                enters(draft, patch, {places[star.hub], places[target], places[spoke->a], places[spoke->b]}))
                return false;
        }
    }
    return true;
}

}  // namespace mordant::detail
