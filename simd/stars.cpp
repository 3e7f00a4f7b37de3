// The tests that thinning makes of the triangles round a vertex, and of all that it leaves.
#include "simd/mesher.hpp"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/stars.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "simd/triples-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mordant::simd::HWY_NAMESPACE {

namespace {

using Shorts = hn::CappedTag<std::int16_t, BoxBlock::size>;
using Short = hn::Vec<Shorts>;
constexpr std::size_t short_lanes = hn::MaxLanes(Shorts());

/// Those of the spokes from `first` on that do not have the target, and so would stay.
HWY_INLINE Choice staying(const Star& star, std::size_t first) {
    const Numbers d;
    const auto target = hn::Set(d, star.target);
    const auto goes = hn::Or(hn::LoadU(d, &star.a[first]) == target, hn::LoadU(d, &star.b[first]) == target);
    return hn::AndNot(hn::RebindMask(Reals(), goes),
                      hn::Iota(Reals(), static_cast<float>(first)) < all(static_cast<float>(star.count)));
}

/// In an order that no width of vector changes.
HWY_INLINE float sum_of_eight(const float* values) {
    return ((values[0] + values[4]) + (values[1] + values[5])) +
           ((values[2] + values[6]) + (values[3] + values[7]));
}

HWY_INLINE Real height_over(const Plane& plane, const Triple& place) {
    return dot(all(plane.normal), place) - all(plane.level);
}

struct ShortBox {
    Short low[3];
    Short high[3];

    HWY_INLINE hn::Mask<Shorts> misses(const BoxBlock& block, std::size_t first) const {
        const auto along = [&](std::size_t axis) HWY_ATTR {
            return hn::Or(hn::LoadU(Shorts(), &block.low[axis][first]) > high[axis],
                          low[axis] > hn::LoadU(Shorts(), &block.high[axis][first]));
        };
        return hn::Or(hn::Or(along(0), along(1)), along(2));
    }
};

/// GCC does not give an implicit constructor the target's instructions, so on ARM it cannot make vectors.
HWY_INLINE ShortBox zero_box() {
    const Short zero = hn::Zero(Shorts());
    return {{zero, zero, zero}, {zero, zero, zero}};
}

/// Of all the spokes, and not of one vector's: a facet that is tried may refuse a near miss.
HWY_INLINE ShortBox box_round(const Star& star) {
    ShortBox box = zero_box();
    for (std::size_t axis = 0; axis < 3; ++axis) {
        Real low = all(std::min(star.hub_place[axis], star.target_place[axis]));
        Real high = all(std::max(star.hub_place[axis], star.target_place[axis]));
        for (std::size_t i = 0; i < star.count; i += real_lanes) {
            const Real a = load(&star.a_places[axis][i]);
            const Real b = load(&star.b_places[axis][i]);
            low = hn::IfThenElse(staying(star, i), hn::Min(low, hn::Min(a, b)), low);
            high = hn::IfThenElse(staying(star, i), hn::Max(high, hn::Max(a, b)), high);
        }
        const auto in_steps = [](Real place) HWY_ATTR {
            return hn::Set(Shorts(), static_cast<std::int16_t>(hn::GetLane(place) * BoxBlock::steps));
        };
        box.low[axis] = in_steps(hn::MinOfLanes(Reals(), low));
        box.high[axis] = in_steps(hn::MaxOfLanes(Reals(), high));
    }
    return box;
}

/// The tetrahedra that some spokes sweep.
class Sweeps {
public:
    HWY_INLINE Sweeps(const Star& star, std::size_t first)
        : corners_{all(star.hub_place), all(star.target_place), load(star.a_places, first),
                   load(star.b_places, first)},
          stays_(staying(star, first)),
          has_volume_(hn::And(stays_, load(&star.shifts[first]) > all(face_slack))) {}

    HWY_INLINE bool are_none() const { return hn::AllFalse(Reals(), stays_); }

    HWY_INLINE bool meet(const Facet& facet) const {
        Real heights[4];
        for (std::size_t i = 0; i < 4; ++i) heights[i] = height_over(facet.plane, corners_[i]);
        const Real low = hn::Min(hn::Min(heights[1], heights[2]), heights[3]);
        const Real high = hn::Max(hn::Max(heights[1], heights[2]), heights[3]);
        const Real slack = all(face_slack);
        const Choice lies_on = hn::And(stays_, hn::Max(high, hn::Neg(low)) < slack);
        const Choice straddles = hn::And(
            has_volume_, hn::Min(hn::Max(high, heights[0]), hn::Neg(hn::Min(low, heights[0]))) >= slack);
        if (hn::AllFalse(Reals(), hn::Or(lies_on, straddles))) return false;

        Choice meets = hn::Or(lies_on, straddles);
        for (const Plane& edge : facet.edges) {
            Real depths[4];
            for (std::size_t i = 0; i < 4; ++i) depths[i] = height_over(edge, corners_[i]) - slack;
            const Real on_plane = hn::Max(hn::Max(depths[1], depths[2]), depths[3]);
            meets =
                hn::And(meets, hn::IfThenElse(lies_on, on_plane, deepest_crossing(heights, depths)) > all(0));
        }
        return !hn::AllFalse(Reals(), meets);
    }

private:
    /// Positive if an edge of the tetrahedron crosses the facet's plane at a positive depth.
    static HWY_INLINE Real deepest_crossing(const Real* heights, const Real* depths) {
        Real deepest = all(0);
        for (std::size_t i = 0; i < 3; ++i) {
            for (std::size_t j = i + 1; j < 4; ++j) {
                const Real depth = hn::Abs(heights[i]) * depths[j] + hn::Abs(heights[j]) * depths[i];
                deepest = hn::Max(
                    deepest, hn::IfThenElseZero(hn::Xor(heights[i] > all(0), heights[j] > all(0)), depth));
            }
        }
        return deepest;
    }

    // NOLINTNEXTLINE(modernize-use-default-member-init): its values come from the constructor's arguments.
    Triple corners_[4];  // The hub, the target, and each spoke's two.
    Choice stays_;
    Choice has_volume_;
};

}  // namespace

bool weigh_star(Star& star, const Leeway& leeway) {
    const Triple to = all(star.target_place);
    alignas(32) Columns<Star::room> normals;
    Float3 sum{};
    Real worst = all(0);  // Above 0 if any test fails.
    Real stayers = all(0);
    for (std::size_t eight = 0; eight < star.count; eight += mesher_lanes) {
        for (std::size_t i = eight; i < eight + mesher_lanes; i += real_lanes) {
            const Choice stays = staying(star, i);
            const Triple a = minus(load(star.a_places, i), to);
            const Triple edge = minus(load(star.b_places, i), load(star.a_places, i));
            const Triple normal = choose(stays, cross(a, edge), all(Float3{}));
            const Real thinness =
                all(1e-7F) * dot(a, a) * dot(edge, edge) + all(1e-30F) - dot(normal, normal);
            worst = hn::Max(worst, hn::IfThenElseZero(stays, thinness));
            stayers = hn::IfThenElse(stays, all(1), stayers);
            store(normal, normals, i);
        }
        for (std::size_t axis = 0; axis < 3; ++axis) sum[axis] += sum_of_eight(&normals[axis][eight]);
    }
    const Triple mean = all(sum);
    const Triple move = minus(all(star.hub_place), to);
    const Real squared_area = dot(mean, mean);
    const Real width = hn::Sqrt(hn::Sqrt(squared_area));
    worst = hn::Max(worst, hn::IfThenZeroElse(squared_area > all(0), stayers));
    for (std::size_t i = 0; i < star.count; i += real_lanes) {
        const Triple normal = load(normals, i);
        const Real squared = dot(normal, normal);
        const Real facing = dot(normal, mean);
        const Real shaved = dot(move, normal) / hn::Sqrt(squared + all(1e-37F));
        store(hn::Abs(shaved), &star.shifts[i]);
        const Real tilt =
            all(leeway.facing * leeway.facing) * squared * squared_area - facing * hn::Abs(facing);
        const Real step =
            hn::Max(shaved - all(leeway.shaving) * width, hn::Neg(shaved) - all(leeway.filling) * width);
        const Real error = load(&star.errors[i]) + hn::Abs(shaved) - all(leeway.shift);
        worst = hn::Max(worst, hn::IfThenElseZero(squared > all(0), hn::Max(hn::Max(tilt, step), error)));
    }
    return hn::AllFalse(Reals(), worst > all(0));
}

bool sweep_star(const Star& star, std::span<const BoxBlock> boxes, const Facet* facets) {
    const ShortBox box = box_round(star);
    for (std::size_t first = 0; first < star.count; first += real_lanes) {
        const Sweeps sweeps(star, first);
        if (sweeps.are_none()) continue;
        for (std::size_t block = 0; block < boxes.size(); block += 4) {
            std::uint64_t near = 0;
            for (std::size_t i = 0; i < BoxBlock::size * std::min<std::size_t>(boxes.size() - block, 4);
                 i += short_lanes)
                near |=
                    std::uint64_t{bits_of(
                        Shorts(), hn::Not(box.misses(boxes[block + i / BoxBlock::size], i % BoxBlock::size)))}
                    << i;
            for (; near != 0; near &= near - 1) {
                if (sweeps.meet(facets[block * BoxBlock::size + hwy::Num0BitsBelowLS1Bit_Nonzero64(near)]))
                    return false;
            }
        }
    }
    return true;
}

std::size_t pair_opposed(const TriangleBlock* blocks, std::uint32_t count, std::uint32_t& next,
                         std::size_t enough, std::array<std::uint32_t, 2>* pairs) {
    const Shorts d;
    std::size_t size = 0;
    for (; next < count && size < enough; ++next) {
        const TriangleBlock& own = blocks[next / BoxBlock::size];
        ShortBox box = zero_box();
        Short normal[3];
        for (std::size_t axis = 0; axis < 3; ++axis) {
            box.low[axis] = hn::Set(d, own.boxes.low[axis][next % BoxBlock::size]);
            box.high[axis] = hn::Set(d, own.boxes.high[axis][next % BoxBlock::size]);
            normal[axis] = hn::Set(d, own.normals[axis][next % BoxBlock::size]);
        }
        for (std::uint32_t first = 0; first < next; first += short_lanes) {
            const TriangleBlock& others = blocks[first / BoxBlock::size];
            const auto along = [&](std::size_t axis) HWY_ATTR {
                return hn::Mul(hn::LoadU(d, &others.normals[axis][first % BoxBlock::size]), normal[axis]);
            };
            const auto is_opposed = hn::AndNot(box.misses(others.boxes, first % BoxBlock::size),
                                               along(0) + along(1) + along(2) < hn::Set(d, 2600));
            if (hn::AllFalse(d, is_opposed)) continue;
            for (std::uint32_t bits = bits_of(d, is_opposed); bits != 0; bits &= bits - 1) {
                const auto other =
                    static_cast<std::uint32_t>(first + hwy::Num0BitsBelowLS1Bit_Nonzero32(bits));
                if (other < next) pairs[size++] = {next, other};
            }
        }
    }
    return size;
}

}  // namespace mordant::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mordant::simd {

HWY_EXPORT(weigh_star);
HWY_EXPORT(sweep_star);
HWY_EXPORT(pair_opposed);

bool weigh_collapse(Star& star, const Leeway& leeway) {
    return HWY_DYNAMIC_DISPATCH(weigh_star)(star, leeway);
}

bool sweeps_nothing(const Star& star, std::span<const BoxBlock> boxes, const Facet* facets) {
    return HWY_DYNAMIC_DISPATCH(sweep_star)(star, boxes, facets);
}

std::size_t find_opposed(const TriangleBlock* blocks, std::uint32_t count, std::uint32_t& next,
                         std::size_t enough, std::array<std::uint32_t, 2>* pairs) {
    return HWY_DYNAMIC_DISPATCH(pair_opposed)(blocks, count, next, enough, pairs);
}

}  // namespace mordant::simd
#endif
