// Centroids and normals from indexed vertices.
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

HWY_INLINE Float3 vertex_at(Vertices vertices, std::uint32_t index) {
    Float3 point;
    std::memcpy(point.data(), vertices.data + index * vertices.stride, sizeof point);
    return point;
}

#if HWY_TARGET == HWY_SCALAR

HWY_INLINE Points load_corners(Vertices vertices, const std::uint32_t* indices) {
    const Float3 point = vertex_at(vertices, *indices);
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

HWY_INLINE Points subtract(const Points& a, const Points& b) {
    return {hn::Sub(a.x, b.x), hn::Sub(a.y, b.y), hn::Sub(a.z, b.z)};
}

HWY_INLINE Points divide(const Points& a, Float by) {
    return {hn::Div(a.x, by), hn::Div(a.y, by), hn::Div(a.z, by)};
}

HWY_INLINE void store(const Points& points, PointBlock& out, std::size_t at) {
    hn::Store(points.x, Floats(), &out.axes[0][at]);
    hn::Store(points.y, Floats(), &out.axes[1][at]);
    hn::Store(points.z, Floats(), &out.axes[2][at]);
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

bool all_below(const std::uint32_t* indices, std::size_t count, std::uint32_t base, std::uint32_t limit) {
    const hn::ScalableTag<std::uint32_t> d;
    auto highest = hn::Zero(d);
    std::size_t i = 0;
    for (; i + hn::Lanes(d) <= count; i += hn::Lanes(d)) {
        highest = hn::Max(highest, hn::Add(hn::LoadU(d, indices + i), hn::Set(d, base)));
    }
    std::uint32_t top = hn::GetLane(hn::MaxOfLanes(d, highest));
    for (; i < count; ++i) top = std::max(top, indices[i] + base);
    return top < limit;
}

void centroids_only(Vertices vertices, const std::uint32_t* indices, std::size_t count, PointBlock& out) {
    const Float three = hn::Set(Floats(), 3.0F);
    std::size_t i = 0;
    for (; i + lanes <= count; i += lanes)
        store(divide(load_corner_sums(vertices, indices + 3 * i), three), out, i);
    if (i < count) {
        store(divide(load_corner_sums(vertices, pad_tail(indices + 3 * i, count - i).data()), three), out, i);
    }
    finish(out, count);
}

/// For faces whose squared area float32 cannot hold, those of no area among them.
HWY_NOINLINE void wide_normal(Vertices vertices, const std::uint32_t* indices, float side, float* out) {
    const Float3 a = vertex_at(vertices, indices[0]);
    const Float3 b = vertex_at(vertices, indices[1]);
    const Float3 c = vertex_at(vertices, indices[2]);
    std::array<double, 3> n{};
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const std::size_t i = (axis + 1) % 3;
        const std::size_t j = (axis + 2) % 3;
        n[axis] =
            (double{b[i]} - a[i]) * (double{c[j]} - a[j]) - (double{b[j]} - a[j]) * (double{c[i]} - a[i]);
    }
    const double length = std::sqrt(n[0] * n[0] + n[1] * n[1] + n[2] * n[2]) * side;
    for (std::size_t axis = 0; axis < 3; ++axis)
        out[axis] = length == 0 ? 0 : static_cast<float>(n[axis] / length);
}

HWY_INLINE void measure(Vertices vertices, const std::uint32_t* indices, float side, float* centroids,
                        float* normals) {
    const Floats d;
    const Points a = load_corners(vertices, indices);
    const Points b = load_corners(vertices, indices + 1);
    const Points c = load_corners(vertices, indices + 2);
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
    for (std::size_t lane = 0; lane < lanes; ++lane) {
        if (is_safe[lane] == 0) wide_normal(vertices, indices + 3 * lane, side, normals + 3 * lane);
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
HWY_EXPORT(centroids_and_normals);

void load_points(const float* xyz, std::size_t count, PointBlock& out) {
    HWY_DYNAMIC_DISPATCH(unpack_points)(xyz, count, out);
}

bool indices_fit(const std::uint32_t* indices, std::size_t count, std::uint32_t base, std::uint32_t limit) {
    return HWY_DYNAMIC_DISPATCH(all_below)(indices, count, base, limit);
}

void face_centroids(Vertices vertices, const std::uint32_t* indices, std::size_t count, PointBlock& out) {
    HWY_DYNAMIC_DISPATCH(centroids_only)(vertices, indices, count, out);
}

void face_geometry(Vertices vertices, const std::uint32_t* indices, std::size_t count, float side,
                   float* centroids, float* normals) {
    HWY_DYNAMIC_DISPATCH(centroids_and_normals)(vertices, indices, count, side, centroids, normals);
}

}  // namespace mordant::simd
#endif
