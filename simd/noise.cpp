// Perlin noise, equal to Luau's in every bit but the sign of zero.
#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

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

// 0.5, -0.5 and 0 differ only in their top byte, so one byte shuffle looks up a float. The gradients are
// therefore kept halved and the offsets doubled, which is exact.
alignas(16) constexpr auto half_gradients = [] {
    std::array<std::array<std::uint8_t, 16>, 3> bytes{};
    for (std::size_t i = 0; i < 48; ++i) {
        const float half = 0.5F * static_cast<float>(gradients[i / 16][i % 16]);
        bytes[i / 16][i % 16] = static_cast<std::uint8_t>(std::bit_cast<std::uint32_t>(half) >> 24U);
    }
    return bytes;
}();

/// Each lane's halved gradients, by axis, then by the corner's z, then by its 2y + x.
struct CornerGradients {
    HWY_ALIGN float values[3][2][4][lanes];
};

HWY_INLINE void expand(Word hashes, CornerGradients& out) {
    const Words dw;
    const Bytes db;
    const Word top = hn::Set(dw, 0xFF000000U);
    for (std::size_t z = 0; z < 2; ++z) {
        const Word nibbles = hn::And(z == 0 ? hashes : hn::ShiftRight<4>(hashes), hn::Set(dw, 0x0F0F0F0FU));
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const auto table = hn::LoadDup128(db, half_gradients[axis].data());
            const Word four = hn::BitCast(dw, hn::TableLookupBytes(table, hn::BitCast(db, nibbles)));
            auto& corners = out.values[axis][z];
            hn::Store(hn::BitCast(Floats(), hn::ShiftLeft<24>(four)), Floats(), corners[0]);
            hn::Store(hn::BitCast(Floats(), hn::And(hn::ShiftLeft<16>(four), top)), Floats(), corners[1]);
            hn::Store(hn::BitCast(Floats(), hn::And(hn::ShiftLeft<8>(four), top)), Floats(), corners[2]);
            hn::Store(hn::BitCast(Floats(), hn::And(four, top)), Floats(), corners[3]);
        }
    }
}

// Fusing is safe here alone: each product is exact and one of the three is zero, so there is one rounding
// whether or not the target fuses.
HWY_INLINE Float corner(const CornerGradients& g, std::size_t high, std::size_t xy, Float x, Float y,
                        Float z) {
    const Floats d;
    const Float partial =
        hn::MulAdd(hn::Load(d, g.values[1][high][xy]), y, hn::Mul(hn::Load(d, g.values[0][high][xy]), x));
    return hn::MulAdd(hn::Load(d, g.values[2][high][xy]), z, partial);
}

HWY_INLINE Float blend(Float weight, Float a, Float b) {
    return hn::Add(a, hn::Mul(weight, hn::Sub(b, a)));
}

HWY_INLINE Float fade(Float t) {
    const Floats d;
    const Float inner = hn::Mul(t, hn::Sub(hn::Mul(t, hn::Set(d, 6.0F)), hn::Set(d, 15.0F)));
    return hn::Mul(hn::Mul(hn::Mul(t, t), t), hn::Add(inner, hn::Set(d, 10.0F)));
}

/// Replaces coordinates by their doubled offsets in the cell, and returns the cell modulo 256.
HWY_INLINE Word split(float* coordinates, float* weights) {
    const Floats d;
    const Float v = hn::Load(d, coordinates);
    const Float cell = hn::Floor(v);
    const Float t = hn::Sub(v, cell);
    hn::Store(hn::Add(t, t), d, coordinates);
    hn::Store(fade(t), d, weights);
    // Adding 1.5 * 2^23 leaves a whole number in the low bits, and is defined for NaN.
    return hn::And(hn::BitCast(Words(), hn::Add(cell, hn::Set(d, 12582912.0F))), hn::Set(Words(), 255U));
}

/// Noise at reduced coordinates, which it overwrites. Neighbouring faces mostly share a cell, so gradients
/// are looked up only for the vectors in which some lane has moved to another.
void evaluate(PointBlock& points, float* out) {
    const Floats d;
    const Words dw;
    const std::size_t count = points.count;
    auto& [xs, ys, zs] = points.axes;
    HWY_ALIGN float weights[3][block_size];
    HWY_ALIGN std::uint32_t cells[block_size];
    std::uint32_t moved[block_size / lanes + 1];

    std::size_t moved_count = 0;
    Word previous = hn::Set(dw, ~0U);
    for (std::size_t i = 0; i < count; i += lanes) {
        const Word x = split(&xs[i], &weights[0][i]);
        const Word y = split(&ys[i], &weights[1][i]);
        const Word z = split(&zs[i], &weights[2][i]);
        const Word cell = hn::Or(x, hn::Or(hn::ShiftLeft<8>(y), hn::ShiftLeft<16>(z)));
        hn::Store(cell, dw, cells + i);
        moved[moved_count] = static_cast<std::uint32_t>(i);
        moved_count += hn::AllTrue(dw, hn::Eq(cell, previous)) ? 0U : 1U;
        previous = cell;
    }
    moved[moved_count] = static_cast<std::uint32_t>(count);

    // Scalar loads beat gathers here, and some targets have none.
    for (std::size_t m = 0; m < moved_count; ++m) {
        for (std::uint32_t* cell = cells + moved[m]; cell != cells + moved[m] + lanes; ++cell) {
            const auto* bytes = reinterpret_cast<const std::uint8_t*>(cell);
            *cell = hash_cell(bytes[0], bytes[1], bytes[2]);
        }
    }

    CornerGradients g;
    const Float two = hn::Set(d, 2.0F);
    for (std::size_t m = 0; m < moved_count; ++m) {
        expand(hn::Load(dw, cells + moved[m]), g);
        for (std::size_t i = moved[m]; i < moved[m + 1]; i += lanes) {
            const Float x0 = hn::Load(d, &xs[i]);
            const Float y0 = hn::Load(d, &ys[i]);
            const Float z0 = hn::Load(d, &zs[i]);
            const Float x1 = hn::Sub(x0, two);
            const Float y1 = hn::Sub(y0, two);
            const Float z1 = hn::Sub(z0, two);
            const Float u = hn::Load(d, &weights[0][i]);
            const Float v = hn::Load(d, &weights[1][i]);
            const Float back = blend(v, blend(u, corner(g, 0, 0, x0, y0, z0), corner(g, 0, 1, x1, y0, z0)),
                                     blend(u, corner(g, 0, 2, x0, y1, z0), corner(g, 0, 3, x1, y1, z0)));
            const Float front = blend(v, blend(u, corner(g, 1, 0, x0, y0, z1), corner(g, 1, 1, x1, y0, z1)),
                                      blend(u, corner(g, 1, 2, x0, y1, z1), corner(g, 1, 3, x1, y1, z1)));
            hn::StoreU(blend(hn::Load(d, &weights[2][i]), back, front), d, out + i);
        }
    }
}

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
    PointBlock points;
    for (std::size_t first = 0; first < whole; first += block_size) {
        points.count = std::min(block_size, whole - first);
        reduce(x + first, points.count, points.axes[0].data());
        reduce(y + first, points.count, points.axes[1].data());
        reduce(z + first, points.count, points.axes[2].data());
        evaluate(points, out + first);
    }
    for (std::size_t i = whole; i < count; ++i) out[i] = noise_at(x[i], y[i], z[i]);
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
