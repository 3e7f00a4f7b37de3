// Centroids, normals, areas and bounds from indexed vertices.
#include <algorithm>
#include <cmath>
#include <cstring>

#include "simd/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/geometry.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace mordant::simd::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

// These kernels are bound by loading one vertex at a time, so wider vectors would gain nothing.
using Floats = hn::CappedTag<float, 8>;
using Float = hn::Vec<Floats>;
constexpr std::size_t lanes = hn::MaxLanes(Floats());

/// One point for each lane.
struct Points {
    Float x, y, z;
};

#if HWY_TARGET == HWY_SCALAR

HWY_INLINE Points load_corners(Vertices vertices, const std::uint32_t* indices) {
    Float3 point;
    std::memcpy(point.data(), vertices.data + *indices * vertices.stride, sizeof point);
    return {hn::Set(Floats(), point[0]), hn::Set(Floats(), point[1]), hn::Set(Floats(), point[2])};
}

HWY_INLINE Points load_corner_sums(Vertices vertices, const std::uint32_t* indices) {
    const Points a = load_corners(vertices, indices);
    const Points b = load_corners(vertices, indices + 1);
    const Points c = load_corners(vertices, indices + 2);
    return {a.x + b.x + c.x, a.y + b.y + c.y, a.z + b.z + c.z};
}

#else

/// (x, y, y, z) in each 128 bits, for faces four apart. Two overlapping loads never pass the vertex's end.
template <class D>
HWY_INLINE hn::Vec<D> load_rows(D d, Vertices vertices, const std::uint32_t* indices) {
    if constexpr (hn::MaxLanes(D()) == 4) {
        const hn::Repartition<std::uint8_t, D> bytes;
        const hn::Half<decltype(bytes)> half;
        const auto* vertex =
            reinterpret_cast<const std::uint8_t*>(vertices.data + *indices * vertices.stride);
        return hn::BitCast(d, hn::Combine(bytes, hn::LoadU(half, vertex + 4), hn::LoadU(half, vertex)));
    } else {
        const hn::Half<D> half;
        return hn::Combine(d, load_rows(half, vertices, indices + 12), load_rows(half, vertices, indices));
    }
}

HWY_INLINE Points transpose(Float a, Float b, Float c, Float e) {
    const Floats d;
    const Float xy_even = hn::InterleaveLower(d, a, c);
    const Float xy_odd = hn::InterleaveLower(d, b, e);
    return {hn::InterleaveLower(d, xy_even, xy_odd), hn::InterleaveUpper(d, xy_even, xy_odd),
            hn::InterleaveUpper(d, hn::InterleaveUpper(d, a, c), hn::InterleaveUpper(d, b, e))};
}

/// The vertices that every third index names.
HWY_INLINE Points load_corners(Vertices vertices, const std::uint32_t* indices) {
    const Floats d;
    return transpose(load_rows(d, vertices, indices), load_rows(d, vertices, indices + 3),
                     load_rows(d, vertices, indices + 6), load_rows(d, vertices, indices + 9));
}

HWY_INLINE Float sum_rows(Vertices vertices, const std::uint32_t* indices) {
    const Floats d;
    return hn::Add(hn::Add(load_rows(d, vertices, indices), load_rows(d, vertices, indices + 1)),
                   load_rows(d, vertices, indices + 2));
}

HWY_INLINE Points load_corner_sums(Vertices vertices, const std::uint32_t* indices) {
    return transpose(sum_rows(vertices, indices), sum_rows(vertices, indices + 3),
                     sum_rows(vertices, indices + 6), sum_rows(vertices, indices + 9));
}

#endif

HWY_INLINE Points add(const Points& a, const Points& b) {
    return {hn::Add(a.x, b.x), hn::Add(a.y, b.y), hn::Add(a.z, b.z)};
}

/// `((m0 * x + m1 * y) + m2 * z) + translation`, as the order requires.
HWY_INLINE Float transformed_axis(const float* row, const Points& p) {
    const Floats d;
    const Float xy = hn::Add(hn::Mul(hn::Set(d, row[0]), p.x), hn::Mul(hn::Set(d, row[3]), p.y));
    return hn::Add(hn::Add(xy, hn::Mul(hn::Set(d, row[6]), p.z)), hn::Set(d, row[9]));
}

/// In mesh space.
HWY_INLINE Points place_corners(Vertices vertices, const std::uint32_t* indices) {
    const Points own = load_corners(vertices, indices);
    const float* m = vertices.transform;
    if (m == nullptr) return {own.x, own.y, own.z};
    return {transformed_axis(m, own), transformed_axis(m + 1, own), transformed_axis(m + 2, own)};
}

HWY_INLINE Points place_corner_sums(Vertices vertices, const std::uint32_t* indices) {
    if (vertices.transform == nullptr) return load_corner_sums(vertices, indices);
    return add(add(place_corners(vertices, indices), place_corners(vertices, indices + 1)),
               place_corners(vertices, indices + 2));
}

HWY_INLINE Points subtract(const Points& a, const Points& b) {
    return {hn::Sub(a.x, b.x), hn::Sub(a.y, b.y), hn::Sub(a.z, b.z)};
}

HWY_INLINE Points divide(const Points& a, Float by) {
    return {hn::Div(a.x, by), hn::Div(a.y, by), hn::Div(a.z, by)};
}

HWY_INLINE void store(const Points& points, PointBlock& out, std::size_t at) {
    hn::StoreU(points.x, Floats(), &out.axes[0][at]);
    hn::StoreU(points.y, Floats(), &out.axes[1][at]);
    hn::StoreU(points.z, Floats(), &out.axes[2][at]);
}

/// Points where scalar code, and vectors of float64, can read them.
struct Stored {
    float axes[3][lanes];
};

HWY_INLINE void store(const Points& points, Stored& out) {
    hn::StoreU(points.x, Floats(), out.axes[0]);
    hn::StoreU(points.y, Floats(), out.axes[1]);
    hn::StoreU(points.z, Floats(), out.axes[2]);
}

HWY_INLINE void finish(PointBlock& out, std::size_t count) {
    out.count = count;
    for (auto& axis : out.axes) {
        std::fill(axis.data() + count, axis.data() + hwy::RoundUpTo(count, max_lanes), axis[count - 1]);
    }
}

/// The last faces' indices, repeated to fill a vector.
HWY_INLINE std::array<std::uint32_t, 3 * lanes> pad_tail(const std::uint32_t* indices, std::size_t count) {
    std::array<std::uint32_t, 3 * lanes> padded;
    for (std::size_t i = 0; i < padded.size(); ++i) padded[i] = indices[i < 3 * count ? i : i % 3];
    return padded;
}

void unpack_points(const float* xyz, std::size_t count, PointBlock& out) {
    std::size_t i = 0;
    for (; i + lanes <= count; i += lanes) {
        // Not a `Points`, whose implicit constructor GCC would compile for the wrong ARM target.
        Float x;
        Float y;
        Float z;
        hn::LoadInterleaved3(Floats(), xyz + 3 * i, x, y, z);
        store({x, y, z}, out, i);
    }
    for (; i < count; ++i) {
        for (std::size_t axis = 0; axis < 3; ++axis) out.axes[axis][i] = xyz[3 * i + axis];
    }
    finish(out, count);
}

bool all_below(const std::uint32_t* indices, std::size_t count, std::uint32_t limit) {
    const hn::ScalableTag<std::uint32_t> d;
    auto highest = hn::Zero(d);
    std::size_t i = 0;
    for (; i + hn::Lanes(d) <= count; i += hn::Lanes(d)) {
        highest = hn::Max(highest, hn::LoadU(d, indices + i));
    }
    std::uint32_t top = hn::GetLane(hn::MaxOfLanes(d, highest));
    for (; i < count; ++i) top = std::max(top, indices[i]);
    return top < limit;
}

void centroids_only(Vertices vertices, const std::uint32_t* indices, std::size_t count, PointBlock& out) {
    const Float three = hn::Set(Floats(), 3.0F);
    const std::size_t first = out.count;
    std::size_t i = 0;
    for (; i + lanes <= count; i += lanes)
        store(divide(place_corner_sums(vertices, indices + 3 * i), three), out, first + i);
    if (i < count) {
        Stored tail;
        store(divide(place_corner_sums(vertices, pad_tail(indices + 3 * i, count - i).data()), three), tail);
        for (std::size_t axis = 0; axis < 3; ++axis)
            std::copy_n(tail.axes[axis], count - i, &out.axes[axis][first + i]);
    }
    finish(out, first + count);
}

using Doubles = hn::CappedTag<double, lanes>;
using Double = hn::Vec<Doubles>;

struct WideVectors {
    Double x, y, z;
};

HWY_INLINE Double widen(const float* values) {
    return hn::PromoteTo(Doubles(), hn::LoadU(hn::Rebind<float, Doubles>(), values));
}

HWY_INLINE WideVectors wide_edges(const Stored& from, const Stored& to, std::size_t lane) {
    return {hn::Sub(widen(to.axes[0] + lane), widen(from.axes[0] + lane)),
            hn::Sub(widen(to.axes[1] + lane), widen(from.axes[1] + lane)),
            hn::Sub(widen(to.axes[2] + lane), widen(from.axes[2] + lane))};
}

HWY_INLINE void measure_areas(Vertices vertices, const std::uint32_t* indices, double* areas) {
    const Doubles d;
    Stored corners[3];
    for (std::size_t i = 0; i < 3; ++i) store(place_corners(vertices, indices + i), corners[i]);
    for (std::size_t lane = 0; lane < lanes; lane += hn::Lanes(d)) {
        const WideVectors u = wide_edges(corners[0], corners[1], lane);
        const WideVectors v = wide_edges(corners[0], corners[2], lane);
        const Double x = hn::Sub(hn::Mul(u.y, v.z), hn::Mul(u.z, v.y));
        const Double y = hn::Sub(hn::Mul(u.z, v.x), hn::Mul(u.x, v.z));
        const Double z = hn::Sub(hn::Mul(u.x, v.y), hn::Mul(u.y, v.x));
        const Double squared = hn::Add(hn::Add(hn::Mul(x, x), hn::Mul(y, y)), hn::Mul(z, z));
        hn::StoreU(hn::Mul(hn::Sqrt(squared), hn::Set(d, 0.5)), d, areas + lane);
    }
}

void areas_only(Vertices vertices, const std::uint32_t* indices, std::size_t count, double* areas) {
    std::size_t i = 0;
    for (; i + lanes <= count; i += lanes) measure_areas(vertices, indices + 3 * i, areas + i);
    if (i == count) return;
    double tail[lanes];
    measure_areas(vertices, pad_tail(indices + 3 * i, count - i).data(), tail);
    std::copy_n(tail, count - i, areas + i);
}

/// `any_nan` gathers what is not finite, which `Min` and `Max` may drop.
HWY_INLINE void enclose(Vertices vertices, const std::uint32_t* indices, Points& low, Points& high,
                        Float& any_nan) {
    for (std::size_t corner = 0; corner < 3; ++corner) {
        const Points p = place_corners(vertices, indices + corner);
        low = {hn::Min(low.x, p.x), hn::Min(low.y, p.y), hn::Min(low.z, p.z)};
        high = {hn::Max(high.x, p.x), hn::Max(high.y, p.y), hn::Max(high.z, p.z)};
        const Points zero = subtract(p, p);
        any_nan = hn::Or(hn::Or(any_nan, zero.x), hn::Or(zero.y, zero.z));
    }
}

bool bounds_only(Vertices vertices, const std::uint32_t* indices, std::size_t count, Float3& low,
                 Float3& high) {
    const Floats d;
    Points lows{hn::Set(d, low[0]), hn::Set(d, low[1]), hn::Set(d, low[2])};
    Points highs{hn::Set(d, high[0]), hn::Set(d, high[1]), hn::Set(d, high[2])};
    Float any_nan = hn::Zero(d);
    std::size_t i = 0;
    for (; i + lanes <= count; i += lanes) enclose(vertices, indices + 3 * i, lows, highs, any_nan);
    if (i < count) enclose(vertices, pad_tail(indices + 3 * i, count - i).data(), lows, highs, any_nan);
    low = {hn::GetLane(hn::MinOfLanes(d, lows.x)), hn::GetLane(hn::MinOfLanes(d, lows.y)),
           hn::GetLane(hn::MinOfLanes(d, lows.z))};
    high = {hn::GetLane(hn::MaxOfLanes(d, highs.x)), hn::GetLane(hn::MaxOfLanes(d, highs.y)),
            hn::GetLane(hn::MaxOfLanes(d, highs.z))};
    return hn::AllTrue(d, hn::Eq(any_nan, hn::Zero(d)));
}

/// For faces whose squared area float32 cannot hold, those of no area among them.
HWY_NOINLINE void wide_normal(const Stored* corners, std::size_t lane, float side, float* out) {
    const auto edge = [&](std::size_t corner, std::size_t axis) {
        return double{corners[corner].axes[axis][lane]} - corners[0].axes[axis][lane];
    };
    std::array<double, 3> n{};
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const std::size_t i = (axis + 1) % 3;
        const std::size_t j = (axis + 2) % 3;
        n[axis] = edge(1, i) * edge(2, j) - edge(1, j) * edge(2, i);
    }
    const double length = std::sqrt(n[0] * n[0] + n[1] * n[1] + n[2] * n[2]) * side;
    for (std::size_t axis = 0; axis < 3; ++axis)
        out[axis] = length == 0 ? 0 : static_cast<float>(n[axis] / length);
}

HWY_INLINE void measure(Vertices vertices, const std::uint32_t* indices, float side, float* centroids,
                        float* normals) {
    const Floats d;
    const Points a = place_corners(vertices, indices);
    const Points b = place_corners(vertices, indices + 1);
    const Points c = place_corners(vertices, indices + 2);
    const Points centroid = divide(add(add(a, b), c), hn::Set(d, 3.0F));
    hn::StoreInterleaved3(centroid.x, centroid.y, centroid.z, d, centroids);

    const Points u = subtract(b, a);
    const Points v = subtract(c, a);
    const Points n{hn::Sub(hn::Mul(u.y, v.z), hn::Mul(u.z, v.y)),
                   hn::Sub(hn::Mul(u.z, v.x), hn::Mul(u.x, v.z)),
                   hn::Sub(hn::Mul(u.x, v.y), hn::Mul(u.y, v.x))};
    const Float squared = hn::Add(hn::Add(hn::Mul(n.x, n.x), hn::Mul(n.y, n.y)), hn::Mul(n.z, n.z));
    const Points normal = divide(n, hn::Mul(hn::Sqrt(squared), hn::Set(d, side)));
    hn::StoreInterleaved3(normal.x, normal.y, normal.z, d, normals);

    const auto safe = hn::And(hn::Gt(squared, hn::Set(d, 1e-30F)), hn::Lt(squared, hn::Set(d, 1e30F)));
    if (hn::AllTrue(d, safe)) return;
    HWY_ALIGN float is_safe[lanes];
    hn::Store(hn::IfThenElseZero(safe, hn::Set(d, 1.0F)), d, is_safe);
    Stored corners[3];
    for (std::size_t i = 0; i < 3; ++i) store(place_corners(vertices, indices + i), corners[i]);
    for (std::size_t lane = 0; lane < lanes; ++lane) {
        if (is_safe[lane] == 0) wide_normal(corners, lane, side, normals + 3 * lane);
    }
}

void centroids_and_normals(Vertices vertices, const std::uint32_t* indices, std::size_t count, float side,
                           float* centroids, float* normals) {
    std::size_t i = 0;
    for (; i + lanes <= count; i += lanes) {
        measure(vertices, indices + 3 * i, side, centroids + 3 * i, normals + 3 * i);
    }
    if (i == count) return;
    float tail[2][3 * lanes];
    measure(vertices, pad_tail(indices + 3 * i, count - i).data(), side, tail[0], tail[1]);
    std::copy_n(tail[0], 3 * (count - i), centroids + 3 * i);
    std::copy_n(tail[1], 3 * (count - i), normals + 3 * i);
}

}  // namespace mordant::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mordant::simd {

HWY_EXPORT(unpack_points);
HWY_EXPORT(all_below);
HWY_EXPORT(centroids_only);
HWY_EXPORT(areas_only);
HWY_EXPORT(bounds_only);
HWY_EXPORT(centroids_and_normals);

void load_points(const float* xyz, std::size_t count, PointBlock& out) {
    HWY_DYNAMIC_DISPATCH(unpack_points)(xyz, count, out);
}

bool indices_fit(const std::uint32_t* indices, std::size_t count, std::uint32_t limit) {
    return HWY_DYNAMIC_DISPATCH(all_below)(indices, count, limit);
}

void face_centroids(Vertices vertices, const std::uint32_t* indices, std::size_t count, PointBlock& out) {
    HWY_DYNAMIC_DISPATCH(centroids_only)(vertices, indices, count, out);
}

void face_areas(Vertices vertices, const std::uint32_t* indices, std::size_t count, double* areas) {
    HWY_DYNAMIC_DISPATCH(areas_only)(vertices, indices, count, areas);
}

bool face_bounds(Vertices vertices, const std::uint32_t* indices, std::size_t count, Float3& low,
                 Float3& high) {
    return HWY_DYNAMIC_DISPATCH(bounds_only)(vertices, indices, count, low, high);
}

void face_geometry(Vertices vertices, const std::uint32_t* indices, std::size_t count, float side,
                   float* centroids, float* normals) {
    HWY_DYNAMIC_DISPATCH(centroids_and_normals)(vertices, indices, count, side, centroids, normals);
}

}  // namespace mordant::simd
#endif
