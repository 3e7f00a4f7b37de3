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

/// `(x + y) + z` in float32, as the order requires.
template <class D>
HWY_INLINE hn::Vec<D> dot(D d, hn::Vec<D> x, hn::Vec<D> y, hn::Vec<D> z, const Float3& v) {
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

}  // namespace mordant::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mordant::simd {

HWY_EXPORT(biased_scores);

bool add_bias(const PointBlock& points, const float* noise, const Float3& bias, double* scores) {
    return HWY_DYNAMIC_DISPATCH(biased_scores)(points, noise, bias, scores);
}

}  // namespace mordant::simd
#endif
