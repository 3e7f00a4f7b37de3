// Each step of thinning sees only the triangles round one corner. Across a film or a sharp crease, those may
// end up through others that face the other way.
#include "src/solid/mesher/draft.hpp"

namespace mordant::detail {
namespace {

/// In cells. An edge that reaches no further than this through a triangle only touches it.
constexpr float touch_slack = 1e-5F;

/// Of one triangle's corners, over the plane of the other, whose normal is given.
Float3 heights_over(const Scratch<Place>& places, const Triangle& one, const Triangle& other,
                    const Place& normal) {
    const auto height = [&](std::size_t i) { return dot(places[one[i]] - places[other[0]], normal); };
    return {height(0), height(1), height(2)};
}

/// How far they reach on the side on which they reach least.
float straddle(const Float3& heights) {
    return std::min(-std::ranges::min(heights), std::ranges::max(heights));
}

/// Whether an edge of one, with those heights, passes through the other.
bool passes_through(const Scratch<Place>& places, const Triangle& one, const Float3& heights,
                    const Triangle& other, const Place& normal) {
    for (std::size_t i = 0; i < 3; ++i) {
        const std::size_t next = (i + 1) % 3;
        if (std::min(heights[i], heights[next]) > -touch_slack ||
            std::max(heights[i], heights[next]) < touch_slack)
            continue;
        const Place at = places[one[i]] +
                         (places[one[next]] - places[one[i]]) * (heights[i] / (heights[i] - heights[next]));
        const auto is_within = [&](std::size_t from, std::size_t to) {
            return dot(cross(places[other[to]] - places[other[from]], at - places[other[from]]), normal) > 0;
        };
        if (is_within(0, 1) && is_within(1, 2) && is_within(2, 0)) return true;
    }
    return false;
}

std::size_t count_shared(const Triangle& one, const Triangle& other) {
    std::size_t shared = 0;
    for (std::size_t i = 0; i < 9; ++i) shared += one[i / 3] == other[i % 3] ? 1U : 0U;
    return shared;
}

}  // namespace

std::optional<bool> has_tangle(Draft& draft) noexcept {
    const Scratch<Place>& places = draft.lists.collapser.places;
    const Scratch<Triangle>& faces = draft.lists.collapser.faces;
    Scratch<std::uint32_t>& slices = draft.lists.face_slices;
    auto& [xs, ys, zs] = draft.lists.face_normals;
    Scratch<std::uint32_t>& near = draft.lists.nearby;
    clear_all(slices, xs, ys, zs, near);
    if (!all_fit(faces.size() + simd::max_lanes, slices, xs, ys, zs, near)) return {};
    for (const auto& [a, b, c] : faces) {
        PlaceBox box{places[a]};
        box.include(places[b]);
        box.include(places[c]);
        slices.add(box.slices());
        const Place normal = cross(places[b] - places[a], places[c] - places[a]);
        const float scale = 1 / std::sqrt(dot(normal, normal) + 1e-30F);
        xs.add(normal.x * scale);
        ys.add(normal.y * scale);
        zs.add(normal.z * scale);
    }
    const std::array<const float*, 3> normals{xs.data(), ys.data(), zs.data()};
    const auto normal_of = [&](std::uint32_t face) {
        return Place{normals[0][face], normals[1][face], normals[2][face]};
    };
    const auto cross_each_other = [&](std::uint32_t one, std::uint32_t other) {
        const Float3 of_one = heights_over(places, faces[one], faces[other], normal_of(other));
        const Float3 of_other = heights_over(places, faces[other], faces[one], normal_of(one));
        return std::min(straddle(of_one), straddle(of_other)) >= touch_slack &&
               (passes_through(places, faces[one], of_one, faces[other], normal_of(other)) ||
                passes_through(places, faces[other], of_other, faces[one], normal_of(one)));
    };
    for (std::uint32_t face = 0; face < faces.size(); ++face) {
        near.resize(simd::find_opposed(slices.data(), normals, face, near.data()));
        bool is_folded = false;
        for (const std::uint32_t other : near) {
            const std::size_t shared = count_shared(faces[face], faces[other]);
            if (shared < 2 && cross_each_other(face, other)) return true;
            is_folded = is_folded || (shared == 2 && dot(normal_of(face), normal_of(other)) < -0.7F);
        }
        if (!is_folded) continue;
        // Round a fold, those that face the same way may cross too.
        near.resize(simd::find_sharing(slices.data(), faces.size(), slices[face], near.data()));
        const auto is_apart = [&](std::uint32_t other) {
            return count_shared(faces[face], faces[other]) == 0;
        };
        near.resize(near.size() - std::ranges::remove_if(near, is_apart).size());
        for (const std::uint32_t* one = near.begin(); one != near.end(); ++one) {
            if (std::any_of(one + 1, std::as_const(near).end(),
                            [&](std::uint32_t other) { return cross_each_other(*one, other); }))
                return true;
        }
    }
    return false;
}

}  // namespace mordant::detail
