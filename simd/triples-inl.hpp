// Three coordinates in each lane, for the mesher's kernels. It is read once for each target.
#if defined(MORDANT_TRIPLES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MORDANT_TRIPLES_INL
#undef MORDANT_TRIPLES_INL
#else
#define MORDANT_TRIPLES_INL
#endif

#include <hwy/highway.h>

#include "simd/mesher.hpp"

HWY_BEFORE_NAMESPACE();
namespace mordant::simd::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

// The mesher's lists are short, so wider vectors would be mostly empty.
using Reals = hn::CappedTag<float, mesher_lanes>;
using Numbers = hn::RebindToUnsigned<Reals>;
using Real = hn::Vec<Reals>;
using Choice = hn::Mask<Reals>;
constexpr std::size_t real_lanes = hn::MaxLanes(Reals());

HWY_INLINE Real all(float value) {
    return hn::Set(Reals(), value);
}

HWY_INLINE Real load(const float* values) {
    return hn::LoadU(Reals(), values);
}

HWY_INLINE void store(Real values, float* to) {
    hn::StoreU(values, Reals(), to);
}

/// Puts the higher first.
HWY_INLINE void order(Real& first, Real& second) {
    const Real higher = hn::Max(first, second);
    second = hn::Min(first, second);
    first = higher;
}

/// Of up to 16 lanes.
template <class D>
HWY_INLINE std::uint32_t bits_of(D d, hn::Mask<D> mask) {
    std::array<std::uint8_t, 8> bytes{};
    hn::StoreMaskBits(d, mask, bytes.data());
    return bytes[0] | std::uint32_t{bytes[1]} << 8U;
}

struct Triple {
    Real x, y, z;
};

HWY_INLINE Triple all(const Float3& point) {
    return {all(point[0]), all(point[1]), all(point[2])};
}

template <std::size_t size>
HWY_INLINE Triple load(const Columns<size>& columns, std::size_t first) {
    return {load(&columns[0][first]), load(&columns[1][first]), load(&columns[2][first])};
}

template <std::size_t size>
HWY_INLINE void store(const Triple& values, Columns<size>& columns, std::size_t first) {
    store(values.x, &columns[0][first]);
    store(values.y, &columns[1][first]);
    store(values.z, &columns[2][first]);
}

HWY_INLINE Triple minus(const Triple& a, const Triple& b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
}

HWY_INLINE Triple times(const Triple& a, Real k) {
    return {a.x * k, a.y * k, a.z * k};
}

HWY_INLINE Real dot(const Triple& a, const Triple& b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

HWY_INLINE Triple cross(const Triple& a, const Triple& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

HWY_INLINE Triple choose(Choice first, const Triple& a, const Triple& b) {
    return {hn::IfThenElse(first, a.x, b.x), hn::IfThenElse(first, a.y, b.y),
            hn::IfThenElse(first, a.z, b.z)};
}

}  // namespace mordant::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
