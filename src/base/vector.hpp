// Arithmetic on points. Whatever decides the order uses this and not Eigen, whose inline functions the linker
// may take from a consumer that was compiled to fuse or reorder them.
#pragma once

#include <array>
#include <cmath>
#include <cstring>

#include "mordant/mesh.hpp"
#include "simd/kernels.hpp"

namespace mordant::detail {

using simd::Float3;

static_assert(sizeof(Eigen::Vector3f) == sizeof(Float3) && alignof(Eigen::Vector3f) == alignof(Float3));

inline Float3 to_float3(const Eigen::Vector3f& v) noexcept {
    return {v.x(), v.y(), v.z()};
}

inline bool is_finite(const Float3& v) noexcept {
    return std::isfinite(v[0]) && std::isfinite(v[1]) && std::isfinite(v[2]);
}

inline Float3 position_at(const Positions& positions, std::size_t vertex) noexcept {
    const std::byte* bytes = static_cast<const std::byte*>(positions.data) + vertex * positions.stride;
    // One float at a time, so that they go straight to registers.
    const auto axis = [bytes](std::size_t i) {
        float value = 0;
        std::memcpy(&value, bytes + i * sizeof value, sizeof value);
        return value;
    };
    return {axis(0), axis(1), axis(2)};
}

/// `((m0 * x + m1 * y) + m2 * z) + translation` in float32.
inline Float3 transformed(const Transform& transform, const Float3& p) noexcept {
    const float* m = transform.data();
    return {m[0] * p[0] + m[3] * p[1] + m[6] * p[2] + m[9], m[1] * p[0] + m[4] * p[1] + m[7] * p[2] + m[10],
            m[2] * p[0] + m[5] * p[1] + m[8] * p[2] + m[11]};
}

/// Float64, in which no product of a few float32 values overflows.
struct Vector {
    double x = 0, y = 0, z = 0;

    friend Vector operator+(const Vector& a, const Vector& b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
    friend Vector operator-(const Vector& a, const Vector& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
    friend Vector operator*(const Vector& a, double k) { return {a.x * k, a.y * k, a.z * k}; }
};

inline Vector widen(const Float3& v) noexcept {
    return {v[0], v[1], v[2]};
}

inline Float3 narrow(const Vector& v) noexcept {
    Float3 rounded{static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)};
#if defined(__GNUC__) && !defined(__clang__)
    // Once GCC 12 has vectorized it, it takes a `widen` of this for no change, and skips the rounding.
    asm("" : "+m"(rounded));
#endif
    return rounded;
}

inline std::array<double, 3> to_array(const Vector& v) noexcept {
    return {v.x, v.y, v.z};
}

inline Eigen::Vector3f to_eigen(const Float3& v) noexcept {
    return {v[0], v[1], v[2]};
}

inline double dot(const Vector& a, const Vector& b) noexcept {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

inline Vector cross(const Vector& a, const Vector& b) noexcept {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

inline double length(const Vector& v) noexcept {
    return std::sqrt(dot(v, v));
}

/// Zero stays zero.
inline Vector normalized(const Vector& v) noexcept {
    const double size = length(v);
    return size == 0 ? v : Vector{v.x / size, v.y / size, v.z / size};
}

/// Some unit vector at right angles to another.
inline Vector perpendicular(const Vector& unit) noexcept {
    return normalized(cross(unit, std::abs(unit.x) < 0.5 ? Vector{1, 0, 0} : Vector{0, 1, 0}));
}

using Corners = std::array<Float3, 3>;

/// Along the counter-clockwise normal, and twice the area long.
inline Vector area_normal(const Corners& corners) noexcept {
    return cross(widen(corners[1]) - widen(corners[0]), widen(corners[2]) - widen(corners[0]));
}

inline std::array<Vector, 3> axes_of(const Transform& transform) noexcept {
    const float* m = transform.data();
    return {Vector{m[0], m[1], m[2]}, Vector{m[3], m[4], m[5]}, Vector{m[6], m[7], m[8]}};
}

inline bool is_mirror(const Transform& transform) noexcept {
    const auto [x, y, z] = axes_of(transform);
    return dot(x, cross(y, z)) < 0;
}

/// Where it takes the normals along the axes, at any length. The cofactors, unlike the inverse, serve a
/// flattened transform too.
inline std::array<Vector, 3> normal_axes(const Transform& transform) noexcept {
    const auto [x, y, z] = axes_of(transform);
    const double side = is_mirror(transform) ? -1 : 1;
    return {cross(y, z) * side, cross(z, x) * side, cross(x, y) * side};
}

inline Vector transformed_normal(const Transform& transform, const Vector& normal) noexcept {
    const auto [x, y, z] = normal_axes(transform);
    return x * normal.x + y * normal.y + z * normal.z;
}

}  // namespace mordant::detail
