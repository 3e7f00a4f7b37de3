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

class Untangler {
public:
    explicit Untangler(MesherLists& lists)
        : lists_(lists), places_(lists.collapser.places), faces_(lists.collapser.faces) {}

    std::optional<bool> run() {
        constexpr std::size_t enough = 256;
        clear_all(lists_.normals, lists_.opposed, lists_.nearby);
        if (!all_fit(faces_.size() + enough, lists_.normals, lists_.opposed, lists_.nearby) ||
            !lists_.triangle_blocks.assign(faces_.size() / simd::BoxBlock::size + 1, {}))
            return {};
        for (const Triangle& face : faces_) measure(face);
        std::uint32_t last_fold = no_number;
        for (std::uint32_t next = 0; next < faces_.size();) {
            lists_.opposed.resize(simd::find_opposed(lists_.triangle_blocks.data(), faces_.size(), next,
                                                     enough, lists_.opposed.data()));
            for (const auto [face, other] : lists_.opposed) {
                const std::size_t shared = count_shared(faces_[face], faces_[other]);
                if (shared < 2 && cross_each_other(face, other)) return true;
                const bool is_fold = shared == 2 && dot(lists_.normals[face], lists_.normals[other]) < -0.7F;
                if (is_fold && std::exchange(last_fold, face) != face && has_tangle_round(face)) return true;
            }
        }
        return false;
    }

private:
    void measure(const Triangle& face) {
        const auto [a, b, c] = face;
        simd::TriangleBlock& block = lists_.triangle_blocks[lists_.normals.size() / simd::BoxBlock::size];
        const std::size_t lane = lists_.normals.size() % simd::BoxBlock::size;
        PlaceBox box{places_[a]};
        box.include(places_[b]);
        box.include(places_[c]);
        box.put(block.boxes, lane);
        const Place area = cross(places_[b] - places_[a], places_[c] - places_[a]);
        const Place normal = area * (1 / std::sqrt(dot(area, area) + 1e-30F));
        lists_.normals.add(normal);
        for (std::size_t axis = 0; axis < 3; ++axis)
            block.normals[axis][lane] = static_cast<std::int16_t>(100 * normal[axis]);
    }

    bool cross_each_other(std::uint32_t one, std::uint32_t other) const {
        const Scratch<Place>& normals = lists_.normals;
        const Float3 of_one = heights_over(places_, faces_[one], faces_[other], normals[other]);
        const Float3 of_other = heights_over(places_, faces_[other], faces_[one], normals[one]);
        return std::min(straddle(of_one), straddle(of_other)) >= touch_slack &&
               (passes_through(places_, faces_[one], of_one, faces_[other], normals[other]) ||
                passes_through(places_, faces_[other], of_other, faces_[one], normals[one]));
    }

    /// Round a fold, those that face the same way may cross too.
    bool has_tangle_round(std::uint32_t fold) {
        Scratch<std::uint32_t>& near = lists_.nearby;
        near.clear();
        for (std::uint32_t other = 0; other < faces_.size(); ++other)
            near.add_if(other, count_shared(faces_[fold], faces_[other]) != 0);
        for (const std::uint32_t* one = near.begin(); one != near.end(); ++one) {
            if (std::any_of(one + 1, std::as_const(near).end(),
                            [&](std::uint32_t other) { return cross_each_other(*one, other); }))
                return true;
        }
        return false;
    }

    MesherLists& lists_;
    const Scratch<Place>& places_;
    const Scratch<Triangle>& faces_;
};

}  // namespace

std::optional<bool> has_tangle(Draft& draft) noexcept {
    return Untangler(draft.lists).run();
}

}  // namespace mordant::detail
