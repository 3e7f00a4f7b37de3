// A place in a brick, in cells from its first node, or the way between two. So near to 0, float32 is good to
// a millionth of a cell.
#pragma once

#include "src/solid/lattice.hpp"

namespace mordant::detail {

struct Place {
    float x, y, z;

    friend Place operator+(const Place& a, const Place& b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
    friend Place operator-(const Place& a, const Place& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
    friend Place operator*(const Place& a, float k) { return {a.x * k, a.y * k, a.z * k}; }
    friend float dot(const Place& a, const Place& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
    friend Place cross(const Place& a, const Place& b) {
        return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
    }

    float operator[](std::size_t axis) const noexcept { return std::array{x, y, z}[axis]; }
    Vector wide() const noexcept { return {x, y, z}; }
};

inline Place to_place(const Float3& at) noexcept {
    return {at[0], at[1], at[2]};
}

inline Place place_of_node(std::uint16_t node) noexcept {
    const Int3 at = node_in_brick(node);
    return {static_cast<float>(at[0]), static_cast<float>(at[1]), static_cast<float>(at[2])};
}

/// From one end of a line of the lattice to the other.
inline Place way_along(std::uint32_t line) noexcept {
    return {static_cast<float>(line & 1U), static_cast<float>(line >> 1U & 1U),
            static_cast<float>(line >> 2U)};
}

struct PlaceBox {
    Place low;
    Place high = low;

    void include(const Place& at) noexcept {
        low = {std::min(low.x, at.x), std::min(low.y, at.y), std::min(low.z, at.z)};
        high = {std::max(high.x, at.x), std::max(high.y, at.y), std::max(high.z, at.z)};
    }

    /// As `simd::find_sharing` takes it: ten bits for each axis, one for each slice of the brick that it
    /// reaches.
    std::uint32_t slices() const noexcept {
        const auto along = [](float from, float to) {
            return (2U << static_cast<std::int32_t>(to * 1.24F)) -
                   (1U << static_cast<std::int32_t>(from * 1.24F));
        };
        return along(low.x, high.x) << 20U | along(low.y, high.y) << 10U | along(low.z, high.z);
    }
};

}  // namespace mordant::detail
