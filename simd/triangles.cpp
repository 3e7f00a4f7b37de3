// What points and linear fields make of triangles, with one in each lane.
#include "simd/mesher.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/triangles.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "simd/triples-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mordant::simd::HWY_NAMESPACE {

namespace {

/// Of a triangle, in which a linear field is below 0.
HWY_INLINE Real share_below(Real a, Real b, Real c) {
    order(a, b);
    order(b, c);
    order(a, b);
    const Choice is_mostly = b < all(0);
    const Real odd = hn::Max(hn::IfThenElse(is_mostly, a, hn::Neg(c)), all(0));
    const Real tip = odd * odd / hn::Max((a - c) * hn::IfThenElse(is_mostly, a - b, b - c), all(1e-30F));
    return hn::IfThenElse(is_mostly, all(1) - tip, tip);
}

/// Two fields at a corner.
struct Fields {
    Real before, after;
};

/// Puts the one that was higher first.
HWY_INLINE void order(Fields& first, Fields& second) {
    const Choice swaps = first.before < second.before;
    const Real after = hn::IfThenElse(swaps, second.after, first.after);
    second.after = hn::IfThenElse(swaps, first.after, second.after);
    first.after = after;
    HWY_NAMESPACE::order(first.before, second.before);
}

}  // namespace

void find_each_nearest(std::size_t count, NearColumns& columns) {
    const Real zero = all(0);
    const Real one = all(1);
    for (std::size_t i = 0; i < count; i += real_lanes) {
        const Triple point = load(columns.arms[0], i);
        const Triple u = load(columns.arms[1], i);
        const Triple v = load(columns.arms[2], i);
        Real least = all(3e38F);
        Triple best{one, zero, zero};
        const auto offer = [&](const Triple& weights, Choice counts) HWY_ATTR {
            const Triple off = minus(minus(point, times(u, weights.y)), times(v, weights.z));
            const Choice is_nearer = hn::And(counts, dot(off, off) < least);
            least = hn::IfThenElse(is_nearer, dot(off, off), least);
            best = choose(is_nearer, weights, best);
        };
        const auto along = [&](const Triple& arm, const Triple& edge) HWY_ATTR {
            return hn::Min(hn::Max(dot(arm, edge), zero) / (dot(edge, edge) + all(1e-20F)), one);
        };
        const Choice always = zero == zero;
        const Real on_u = along(point, u);
        const Real on_v = along(point, v);
        const Real across = along(minus(point, u), minus(v, u));
        offer({one - on_u, on_u, zero}, always);
        offer({one - on_v, zero, on_v}, always);
        offer({zero, one - across, across}, always);
        const Triple normal = cross(u, v);
        const Real scale = one / (dot(normal, normal) + all(1e-20F));
        const Real of_u = hn::Min(hn::Max(dot(cross(point, v), normal) * scale, zero), one);
        const Real of_v = hn::Min(hn::Max(dot(cross(u, point), normal) * scale, zero), one);
        offer({one - of_u - of_v, of_u, of_v}, one - of_u - of_v > zero);
        // Targets differ in which of 0 and -0 is the larger.
        store({hn::Abs(best.x), hn::Abs(best.y), hn::Abs(best.z)}, columns.weights, i);
        store(hn::Sqrt(least), &columns.distances[i]);
    }
}

std::size_t measure_probes(std::span<const GlowTriangle> triangles, float tolerance, GlowProbes& probes) {
    const Numbers d;
    for (const auto& [corners, number] : triangles) {
        const auto& [a, b, c] = corners;
        const float area = (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
        if (area < 1e-6F) continue;
        const Real scale = all(1 / area);
        for (std::size_t i = 0; i < probes.count; i += real_lanes) {
            const Triple probe{load(&probes.x[i]), load(&probes.y[i]), load(&probes.glows[i])};
            const Triple to_a = minus(all(a), probe);
            const Triple to_b = minus(all(b), probe);
            const Triple to_c = minus(all(c), probe);
            const Triple weights{cross(to_b, to_c).z, cross(to_c, to_a).z, cross(to_a, to_b).z};
            const Choice holds = hn::Min(hn::Min(weights.x, weights.y), weights.z) >= all(0);
            const Real miss = hn::Abs(dot(weights, {to_a.z, to_b.z, to_c.z}) * scale);
            store(hn::IfThenElse(holds, miss, load(&probes.misses[i])), &probes.misses[i]);
            hn::StoreU(hn::IfThenElse(hn::RebindMask(d, holds), hn::Set(d, number),
                                      hn::LoadU(d, &probes.triangles[i])),
                       d, &probes.triangles[i]);
        }
    }
    Real worst = all(0);
    for (std::size_t i = 0; i < probes.count; i += real_lanes)
        worst = hn::Max(worst,
                        hn::IfThenElseZero(hn::FirstN(Reals(), probes.count - i), load(&probes.misses[i])));
    if (hn::AllFalse(Reals(), worst > all(tolerance))) return probes.count;
    worst = hn::MaxOfLanes(Reals(), worst);
    for (std::size_t i = 0;; i += real_lanes) {
        const auto lane = hn::FindFirstTrue(Reals(), load(&probes.misses[i]) == worst);
        if (lane >= 0) return i + static_cast<std::size_t>(lane);
    }
}

/// The first field's zeros cut a tip off the triangle, which is what was left or what was not.
void measure_each_taken(std::size_t count, TakenColumns& columns) {
    for (std::size_t i = 0; i < count; i += real_lanes) {
        const auto corner = [&](std::size_t number) HWY_ATTR {
            return Fields{load(&columns.before[number][i]), load(&columns.after[number][i])};
        };
        Fields a = corner(0);
        Fields b = corner(1);
        Fields c = corner(2);
        order(a, b);
        order(b, c);
        order(a, b);
        const Choice was_mostly_left = b.before > all(0);
        const Real height = hn::Max(hn::IfThenElse(was_mostly_left, hn::Neg(c.before), a.before), all(0));
        const Real at_tip = hn::IfThenElse(was_mostly_left, c.after, a.after);
        const Real opposite = hn::IfThenElse(was_mostly_left, a.after, c.after);
        const Real to_middle = height / hn::Max(height + hn::Abs(b.before), all(1e-30F));
        const Real to_opposite = height / hn::Max(a.before - c.before, hn::Max(height, all(1e-30F)));
        const Real tip = to_middle * to_opposite *
                         share_below(at_tip, at_tip + (b.after - at_tip) * to_middle,
                                     at_tip + (opposite - at_tip) * to_opposite);
        store(hn::IfThenElse(was_mostly_left, share_below(a.after, b.after, c.after) - tip, tip),
              &columns.shares[i]);
    }
}

}  // namespace mordant::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mordant::simd {

HWY_EXPORT(find_each_nearest);
HWY_EXPORT(measure_probes);
HWY_EXPORT(measure_each_taken);

void find_nearest(std::size_t count, NearColumns& columns) {
    HWY_DYNAMIC_DISPATCH(find_each_nearest)(count, columns);
}

std::size_t find_worst_probe(std::span<const GlowTriangle> triangles, float tolerance, GlowProbes& probes) {
    return HWY_DYNAMIC_DISPATCH(measure_probes)(triangles, tolerance, probes);
}

void measure_taken(std::size_t count, TakenColumns& columns) {
    HWY_DYNAMIC_DISPATCH(measure_each_taken)(count, columns);
}

}  // namespace mordant::simd
#endif
