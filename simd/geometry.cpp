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

HWY_INLINE Points load(const PointBlock& points, std::size_t at) {
    const Floats d;
    return {hn::LoadU(d, &points.axes[0][at]), hn::LoadU(d, &points.axes[1][at]),
            hn::LoadU(d, &points.axes[2][at])};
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

/// `((m0 * x + m1 * y) + m2 * z) + translation`, as the order requires.
HWY_INLINE Float transformed_axis(const float* row, const Points& p) {
    const Floats d;
    const Float xy = hn::Add(hn::Mul(hn::Set(d, row[0]), p.x), hn::Mul(hn::Set(d, row[3]), p.y));
    return hn::Add(hn::Add(xy, hn::Mul(hn::Set(d, row[6]), p.z)), hn::Set(d, row[9]));
}

/// The faces' first, second and third corners, in mesh space and up to whole vectors.
using CornerBlocks = std::array<PointBlock, 3>;

HWY_INLINE void copy_corners(Vertices vertices, const std::uint32_t* indices, CornerBlocks& out,
                             std::size_t at) {
    for (std::size_t corner = 0; corner < 3; ++corner)
        store(load_corners(vertices, indices + corner), out[corner], at);
}

/// Each step has a loop of its own, as do the sums that follow: the processor overlaps the turns of a short
/// loop, where one long chain of loads and divisions leaves it waiting.
HWY_NOINLINE void place_corners(Vertices vertices, const std::uint32_t* indices, std::size_t count,
                                CornerBlocks& out) {
    std::size_t i = 0;
    for (; i + lanes <= count; i += lanes) copy_corners(vertices, indices + 3 * i, out, i);
    if (i < count) copy_corners(vertices, pad_tail(indices + 3 * i, count - i).data(), out, i);
    if (vertices.transform == nullptr) return;
    float m[12];  // A copy that the stores cannot alias.
    std::copy_n(vertices.transform, 12, m);
    for (PointBlock& block : out) {
        for (i = 0; i < count; i += lanes) {
            const Points own = load(block, i);
            store({transformed_axis(m, own), transformed_axis(m + 1, own), transformed_axis(m + 2, own)},
                  block, i);
        }
    }
}

HWY_INLINE Points centroids_at(const CornerBlocks& corners, std::size_t at) {
    return divide(add(add(load(corners[0], at), load(corners[1], at)), load(corners[2], at)),
                  hn::Set(Floats(), 3.0F));
}

void centroids_only(Vertices vertices, const std::uint32_t* indices, std::size_t count, PointBlock& out) {
    const std::size_t first = out.count;
    std::size_t done = 0;
    for (; vertices.transform == nullptr && done + lanes <= count; done += lanes)
        store(divide(load_corner_sums(vertices, indices + 3 * done), hn::Set(Floats(), 3.0F)), out,
              first + done);
    if (const std::size_t left = count - done; left != 0) {
        CornerBlocks corners;
        place_corners(vertices, indices + 3 * done, left, corners);
        for (std::size_t i = 0; i < left; i += lanes) store(centroids_at(corners, i), corners[0], i);
        for (std::size_t axis = 0; axis < 3; ++axis)
            std::copy_n(corners[0].axes[axis].data(), left, &out.axes[axis][first + done]);
    }
    finish(out, first + count);
}

using Doubles = hn::CappedTag<double, lanes>;
using Double = hn::Vec<Doubles>;

struct WideVectors {
    Double x, y, z;
};

HWY_INLINE Double widen(const float& first) {
    return hn::PromoteTo(Doubles(), hn::LoadU(hn::Rebind<float, Doubles>(), &first));
}

HWY_INLINE WideVectors wide_edges(const PointBlock& from, const PointBlock& to, std::size_t at) {
    return {hn::Sub(widen(to.axes[0][at]), widen(from.axes[0][at])),
            hn::Sub(widen(to.axes[1][at]), widen(from.axes[1][at])),
            hn::Sub(widen(to.axes[2][at]), widen(from.axes[2][at]))};
}

void areas_only(Vertices vertices, const std::uint32_t* indices, std::size_t count, double* areas) {
    const Doubles d;
    CornerBlocks corners;
    place_corners(vertices, indices, count, corners);
    double squares[block_size];
    for (std::size_t i = 0; i < count; i += hn::Lanes(d)) {
        const WideVectors u = wide_edges(corners[0], corners[1], i);
        const WideVectors v = wide_edges(corners[0], corners[2], i);
        const Double x = hn::Sub(hn::Mul(u.y, v.z), hn::Mul(u.z, v.y));
        const Double y = hn::Sub(hn::Mul(u.z, v.x), hn::Mul(u.x, v.z));
        const Double z = hn::Sub(hn::Mul(u.x, v.y), hn::Mul(u.y, v.x));
        hn::StoreU(hn::Add(hn::Add(hn::Mul(x, x), hn::Mul(y, y)), hn::Mul(z, z)), d, squares + i);
    }
    std::size_t i = 0;
    for (; i + hn::Lanes(d) <= count; i += hn::Lanes(d))
        hn::StoreU(hn::Mul(hn::Sqrt(hn::LoadU(d, squares + i)), hn::Set(d, 0.5)), d, areas + i);
    for (; i < count; ++i) areas[i] = std::sqrt(squares[i]) * 0.5;
}

bool bounds_only(Vertices vertices, const std::uint32_t* indices, std::size_t count, Float3& low,
                 Float3& high) {
    const Floats d;
    CornerBlocks corners;
    place_corners(vertices, indices, count, corners);
    Float any_nan = hn::Zero(d);  // Gathers what is not finite, which `Min` and `Max` may drop.
    for (std::size_t axis = 0; axis < 3; ++axis) {
        Float least = hn::Set(d, low[axis]);
        Float most = hn::Set(d, high[axis]);
        for (std::size_t i = 0; i < count; i += lanes) {
            for (const PointBlock& block : corners) {
                const Float value = hn::LoadU(d, &block.axes[axis][i]);
                least = hn::Min(least, value);
                most = hn::Max(most, value);
                any_nan = hn::Or(any_nan, hn::Sub(value, value));
            }
        }
        low[axis] = hn::GetLane(hn::MinOfLanes(d, least));
        high[axis] = hn::GetLane(hn::MaxOfLanes(d, most));
    }
    return hn::AllTrue(d, hn::Eq(any_nan, hn::Zero(d)));
}

/// For faces whose squared area float32 cannot hold, those of no area among them.
HWY_NOINLINE void wide_normal(const CornerBlocks& corners, std::size_t face, float side, float* out) {
    const auto edge = [&](std::size_t corner, std::size_t axis) {
        return double{corners[corner].axes[axis][face]} - corners[0].axes[axis][face];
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

/// Packs a vector of points into `out`, or as many as there is room for.
HWY_INLINE void pack(const Points& points, float* out, std::size_t room) {
    if (room >= lanes) {
        hn::StoreInterleaved3(points.x, points.y, points.z, Floats(), out);
        return;
    }
    float tail[3 * lanes];
    hn::StoreInterleaved3(points.x, points.y, points.z, Floats(), tail);
    std::copy_n(tail, 3 * room, out);
}

void centroids_and_normals(Vertices vertices, const std::uint32_t* indices, std::size_t count, float side,
                           float* centroids, float* normals) {
    constexpr float least_square = 1e-30F;
    constexpr float largest_square = 1e30F;
    const Floats d;
    CornerBlocks corners;
    place_corners(vertices, indices, count, corners);
    for (std::size_t i = 0; i < count; i += lanes)
        pack(centroids_at(corners, i), centroids + 3 * i, count - i);

    PointBlock crosses;
    float squares[block_size];
    bool are_all_safe = true;
    for (std::size_t i = 0; i < count; i += lanes) {
        const Points u = subtract(load(corners[1], i), load(corners[0], i));
        const Points v = subtract(load(corners[2], i), load(corners[0], i));
        const Points n{hn::Sub(hn::Mul(u.y, v.z), hn::Mul(u.z, v.y)),
                       hn::Sub(hn::Mul(u.z, v.x), hn::Mul(u.x, v.z)),
                       hn::Sub(hn::Mul(u.x, v.y), hn::Mul(u.y, v.x))};
        const Float square = hn::Add(hn::Add(hn::Mul(n.x, n.x), hn::Mul(n.y, n.y)), hn::Mul(n.z, n.z));
        store(n, crosses, i);
        hn::StoreU(square, d, squares + i);
        are_all_safe &= hn::AllTrue(
            d, hn::And(hn::Gt(square, hn::Set(d, least_square)), hn::Lt(square, hn::Set(d, largest_square))));
    }
    for (std::size_t i = 0; i < count; i += lanes) {
        const Float length = hn::Mul(hn::Sqrt(hn::LoadU(d, squares + i)), hn::Set(d, side));
        pack(divide(load(crosses, i), length), normals + 3 * i, count - i);
    }
    for (std::size_t i = 0; !are_all_safe && i < count; ++i) {
        const bool is_safe = squares[i] > least_square && squares[i] < largest_square;
        if (!is_safe) wide_normal(corners, i, side, normals + 3 * i);
    }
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
