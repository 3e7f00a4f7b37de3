// The terms of a score other than noise.
#include <algorithm>
#include <cmath>
#include <limits>

#include "simd/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/score.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace mordant::simd::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

/// `(x + y) + z`, as the order requires.
template <class D>
HWY_INLINE hn::Vec<D> dot(D d, hn::Vec<D> x, hn::Vec<D> y, hn::Vec<D> z,
                          const std::array<hn::TFromD<D>, 3>& v) {
    return hn::Add(hn::Add(hn::Mul(x, hn::Set(d, v[0])), hn::Mul(y, hn::Set(d, v[1]))),
                   hn::Mul(z, hn::Set(d, v[2])));
}

/// Scores whole vectors from `first` on, and returns where it stopped.
template <bool Biased, class D>
HWY_INLINE std::size_t sum_terms(D d, const PointBlock& points, const float* noise, Float3 bias,
                                 std::size_t first, double* scores, bool& finite) {
    const hn::Rebind<float, D> df;
    const auto& [x, y, z] = points.axes;
    const std::size_t count = points.count;
    auto any_nan = hn::Zero(d);
    std::size_t i = first;
    for (; i + hn::Lanes(d) <= count; i += hn::Lanes(d)) {
        auto score = hn::PromoteTo(d, hn::LoadU(df, noise + i));
        if constexpr (Biased) {
            const auto slope =
                dot(df, hn::LoadU(df, &x[i]), hn::LoadU(df, &y[i]), hn::LoadU(df, &z[i]), bias);
            score = hn::Add(score, hn::PromoteTo(d, slope));
        }
        hn::StoreU(score, d, scores + i);
        any_nan = hn::Or(any_nan, hn::Sub(score, score));
    }
    finite = finite && hn::AllTrue(d, hn::Eq(any_nan, hn::Zero(d)));
    return i;
}

bool biased_scores(const PointBlock& points, const float* noise, const Float3& bias, double* scores) {
    const hn::ScalableTag<double> d;
    bool finite = true;
    const std::size_t done = bias == Float3{} ? sum_terms<false>(d, points, noise, bias, 0, scores, finite)
                                              : sum_terms<true>(d, points, noise, bias, 0, scores, finite);
    sum_terms<true>(hn::CappedTag<double, 1>(), points, noise, bias, done, scores, finite);
    return finite;
}

void lower_distances(const PointBlock& points, const Reach& reach, double* nearest) {
    const hn::ScalableTag<double> d;
    const auto& [dx, dy, dz] = reach.direction;
    const double squared = dx * dx + dy * dy + dz * dz;
    const auto inverse = hn::Set(d, squared == 0 ? 0 : 1 / squared);
    for (std::size_t i = 0; i < points.count; i += hn::Lanes(d)) {
        const hn::Rebind<float, decltype(d)> df;
        auto x = hn::Sub(hn::PromoteTo(d, hn::Load(df, &points.axes[0][i])), hn::Set(d, reach.origin[0]));
        auto y = hn::Sub(hn::PromoteTo(d, hn::Load(df, &points.axes[1][i])), hn::Set(d, reach.origin[1]));
        auto z = hn::Sub(hn::PromoteTo(d, hn::Load(df, &points.axes[2][i])), hn::Set(d, reach.origin[2]));
        const auto along = dot(d, x, y, z, reach.direction);
        auto distance = hn::Abs(along);
        if (!reach.is_plane) {
            const auto t = hn::Min(hn::Max(hn::Mul(along, inverse), hn::Zero(d)), hn::Set(d, 1.0));
            x = hn::Sub(x, hn::Mul(t, hn::Set(d, dx)));
            y = hn::Sub(y, hn::Mul(t, hn::Set(d, dy)));
            z = hn::Sub(z, hn::Mul(t, hn::Set(d, dz)));
            distance = hn::Sqrt(hn::Add(hn::Add(hn::Mul(x, x), hn::Mul(y, y)), hn::Mul(z, z)));
        }
        hn::StoreU(hn::Min(hn::Add(distance, hn::Set(d, reach.delay)), hn::LoadU(d, nearest + i)), d,
                   nearest + i);
    }
}

}  // namespace mordant::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mordant::simd {

HWY_EXPORT(biased_scores);
HWY_EXPORT(lower_distances);

void approach(const PointBlock& points, const Reach& reach, double* nearest) {
    HWY_DYNAMIC_DISPATCH(lower_distances)(points, reach, nearest);
}

bool add_bias(const PointBlock& points, const float* noise, const Float3& bias, double* scores) {
    return HWY_DYNAMIC_DISPATCH(biased_scores)(points, noise, bias, scores);
}

}  // namespace mordant::simd
#endif
