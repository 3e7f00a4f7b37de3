// Perlin noise, equal to Luau's in every bit but the sign of zero.
#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <type_traits>

#include "simd/kernels.hpp"
#include "simd/lattice.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/noise.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace mordant::simd::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

#if HWY_TARGET == HWY_SCALAR

// The one-lane target has no byte shuffle.
void evaluate(PointBlock& points, float* out) {
    for (std::size_t i = 0; i < points.count; ++i) {
        out[i] = noise_at(points.axes[0][i], points.axes[1][i], points.axes[2][i]);
    }
}

#else

static_assert(std::endian::native == std::endian::little);

using Floats = hn::ScalableTag<float>;
using Words = hn::RebindToUnsigned<Floats>;
using Bytes = hn::Repartition<std::uint8_t, Floats>;
using Float = hn::Vec<Floats>;
using Word = hn::Vec<Words>;
constexpr std::size_t lanes = hn::MaxLanes(Floats());

HWY_INLINE Float blend(Float weight, Float a, Float b) {
    return hn::Add(a, hn::Mul(weight, hn::Sub(b, a)));
}

HWY_INLINE Float fade(Float t) {
    const Floats d;
    const Float inner = hn::Mul(t, hn::Sub(hn::Mul(t, hn::Set(d, 6.0F)), hn::Set(d, 15.0F)));
    return hn::Mul(hn::Mul(hn::Mul(t, t), t), hn::Add(inner, hn::Set(d, 10.0F)));
}

#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3_DL
#include "simd/noise_vbmi-inl.hpp"
#else
#include "simd/noise_by_cell-inl.hpp"
#endif

#endif

using Doubles = hn::ScalableTag<double>;
using HalfFloats = hn::Rebind<float, Doubles>;

/// `fmod(v, 256)`. Every step is exact, so fusing changes nothing.
template <class D>
HWY_INLINE hn::Vec<D> wrap(D d, hn::Vec<D> v) {
    return hn::NegMulAdd(hn::Trunc(hn::Mul(v, hn::Set(d, 1.0F / 256))), hn::Set(d, 256.0F), v);
}

HWY_INLINE void reduce(const double* in, std::size_t count, float* out) {
    const Doubles d;
    for (std::size_t i = 0; i < count; i += hn::Lanes(d)) {
        hn::Store(hn::DemoteTo(HalfFloats(), wrap(d, hn::LoadU(d, in + i))), HalfFloats(), out + i);
    }
}

HWY_INLINE void reduce(const float* in, std::size_t count, float* out) {
    const hn::ScalableTag<float> d;
    for (std::size_t i = 0; i < count; i += hn::Lanes(d))
        hn::Store(wrap(d, hn::LoadU(d, in + i)), d, out + i);
}

template <class T>
HWY_INLINE void columns(const T* x, const T* y, const T* z, std::size_t count, float* out) {
    const std::size_t whole = count - count % max_lanes;
    for (std::size_t i = whole; i < count; ++i) out[i] = noise_at(x[i], y[i], z[i]);
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3_DL
    if constexpr (std::is_same_v<T, float>) {
        evaluate(x, y, z, whole, out);
        return;
    }
#endif
    PointBlock points;
    for (std::size_t first = 0; first < whole; first += block_size) {
        points.count = std::min(block_size, whole - first);
        reduce(x + first, points.count, points.axes[0].data());
        reduce(y + first, points.count, points.axes[1].data());
        reduce(z + first, points.count, points.axes[2].data());
        evaluate(points, out + first);
    }
}

void double_columns(const double* x, const double* y, const double* z, std::size_t count, float* out) {
    columns(x, y, z, count, out);
}

void float_columns(const float* x, const float* y, const float* z, std::size_t count, float* out) {
    columns(x, y, z, count, out);
}

void scaled_block(const PointBlock& points, double scale, const std::array<double, 3>& offset, float* out) {
    const Doubles d;
    const std::size_t padded = hwy::RoundUpTo(points.count, max_lanes);
    PointBlock reduced;
    reduced.count = points.count;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const auto shift = hn::Set(d, offset[axis]);
        for (std::size_t i = 0; i < padded; i += hn::Lanes(d)) {
            const auto point = hn::PromoteTo(d, hn::Load(HalfFloats(), &points.axes[axis][i]));
            const auto argument = hn::Add(hn::Mul(point, hn::Set(d, scale)), shift);
            hn::Store(hn::DemoteTo(HalfFloats(), wrap(d, argument)), HalfFloats(), &reduced.axes[axis][i]);
        }
    }
    evaluate(reduced, out);
}

}  // namespace mordant::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mordant::simd {

HWY_EXPORT(double_columns);
HWY_EXPORT(float_columns);
HWY_EXPORT(scaled_block);

float noise_at(double x, double y, double z) {
    std::array<std::size_t, 3> cell{};
    Float3 offset{};
    Float3 weight{};
    for (std::size_t axis = 0; const double argument : {x, y, z}) {
        if (!std::isfinite(argument)) return std::numeric_limits<float>::quiet_NaN();
        const auto v = static_cast<float>(std::abs(argument) < 256 ? argument : std::fmod(argument, 256.0));
        const float whole = std::floor(v);
        const float t = v - whole;
        cell[axis] = static_cast<std::size_t>(static_cast<int>(whole) + 256) % 256;
        offset[axis] = t;
        weight[axis++] = t * t * t * (t * (t * 6 - 15) + 10);
    }
    const std::uint32_t hashes = hash_cell(cell[0], cell[1], cell[2]);
    const auto corner = [&](unsigned i, unsigned j, unsigned k) {
        const std::uint32_t hash = (hashes >> (16 * j + 8 * i + 4 * k)) % 16;
        const auto term = [&](std::size_t axis, unsigned step) {
            return static_cast<float>(gradients[axis][hash]) * (offset[axis] - static_cast<float>(step));
        };
        return term(0, i) + term(1, j) + term(2, k);
    };
    const auto blend = [&](std::size_t axis, float a, float b) { return a + weight[axis] * (b - a); };
    const auto plane = [&](unsigned k) {
        return blend(1, blend(0, corner(0, 0, k), corner(1, 0, k)),
                     blend(0, corner(0, 1, k), corner(1, 1, k)));
    };
    return blend(2, plane(0), plane(1));
}

void noise_columns(const double* x, const double* y, const double* z, std::size_t count, float* out) {
    HWY_DYNAMIC_DISPATCH(double_columns)(x, y, z, count, out);
}

void noise_columns(const float* x, const float* y, const float* z, std::size_t count, float* out) {
    HWY_DYNAMIC_DISPATCH(float_columns)(x, y, z, count, out);
}

void noise_block(const PointBlock& points, double scale, const std::array<double, 3>& offset, float* out) {
    HWY_DYNAMIC_DISPATCH(scaled_block)(points, scale, offset, out);
}

}  // namespace mordant::simd
#endif
