// A place in a brick, in cells from its first node, or the way between two. So near to 0, float32 is good to
// a millionth of a cell.
#pragma once

#include "simd/mesher.hpp"
#include "src/solid/lattice.hpp"
#include "src/solid/rings.hpp"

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

inline Float3 to_float3(const Place& at) noexcept {
    return {at.x, at.y, at.z};
}

inline Place to_place(const Float3& at) noexcept {
    return {at[0], at[1], at[2]};
}

inline Place place_of_node(std::uint16_t node) noexcept {
    const Int3 at = node_in_brick(node);
    return {static_cast<float>(at[0]), static_cast<float>(at[1]), static_cast<float>(at[2])};
}

inline std::uint16_t node_near(const Place& at) noexcept {
    const auto whole = [](float along) { return (static_cast<std::int32_t>(2 * along) + 1) / 2; };
    return node_number({whole(at.x), whole(at.y), whole(at.z)});
}

/// From one end of a line of the lattice to the other.
inline Place way_along(std::uint32_t line) noexcept {
    static constexpr std::array<Place, 8> ways{
        {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {1, 1, 0}, {0, 0, 1}, {1, 0, 1}, {0, 1, 1}, {1, 1, 1}}};
    return ways[line];
}

struct PlaceBox {
    Place low;
    Place high = low;

    void include(const Place& at) noexcept {
        low = {std::min(low.x, at.x), std::min(low.y, at.y), std::min(low.z, at.z)};
        high = {std::max(high.x, at.x), std::max(high.y, at.y), std::max(high.z, at.z)};
    }

    /// Into a block, a little wider than it is.
    void put(simd::BoxBlock& block, std::size_t lane) const noexcept {
        for (std::size_t axis = 0; axis < 3; ++axis) {
            block.low[axis][lane] = static_cast<std::int16_t>(low[axis] * simd::BoxBlock::steps - 0.01F);
            block.high[axis][lane] = static_cast<std::int16_t>(high[axis] * simd::BoxBlock::steps + 0.01F);
        }
    }
};

inline constexpr simd::BoxBlock no_boxes = [] {
    simd::BoxBlock block{};
    for (auto& along : block.low) along.fill(INT16_MAX);
    return block;
}();

/// What a triangle adds to the volume of a closed surface, in cubic cells. `floor` is the z of its brick's
/// first node.
inline double volume_under(const Place& a, const Place& b, const Place& c, std::int32_t floor) noexcept {
    return (double{a.z} + b.z + c.z + 3 * floor) * cross(b.wide() - a.wide(), c.wide() - a.wide()).z *
           (1.0 / 6);
}

/// The two axes of a view along the axis that a face faces most, in the order in which it runs
/// counter-clockwise.
struct ChartAxes {
    std::uint8_t along;
    std::uint8_t x;
    std::uint8_t y;

    explicit ChartAxes(const Place& normal) noexcept
        : along(std::abs(normal[1]) > std::abs(normal[0]) ? 1 : 0) {
        if (std::abs(normal[2]) > std::abs(normal[along])) along = 2;
        x = static_cast<std::uint8_t>((along + 1) % 3);
        y = static_cast<std::uint8_t>((along + 2) % 3);
        if (normal[along] < 0) std::swap(x, y);
    }

    Point2 operator()(const Vector& place, double scale) const noexcept {
        const std::array at{place.x, place.y, place.z};
        return {at[x] * scale, at[y] * scale};
    }
};

}  // namespace mordant::detail
