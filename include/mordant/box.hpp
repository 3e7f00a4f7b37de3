#pragma once

#include <Eigen/Core>
#include <cstdint>

#include "mordant/buffer.hpp"
#include "mordant/error.hpp"
#include "mordant/export.h"
#include "mordant/mesh.hpp"
#include "mordant/resources.hpp"

namespace mordant {

/// Cells along each axis of a box. One number means the same along all three.
struct Subdivisions {
    std::int32_t x = 4;
    std::int32_t y = 4;
    std::int32_t z = 4;

    Subdivisions() = default;
    constexpr Subdivisions(std::int32_t all) noexcept : x(all), y(all), z(all) {}
    constexpr Subdivisions(std::int32_t along_x, std::int32_t along_y, std::int32_t along_z) noexcept
        : x(along_x), y(along_y), z(along_z) {}
};

/// Six grids in the order +x, -x, +y, -y, +z, -z, each with its own vertices and with UVs from 0 to 1.
struct BoxMesh {
    Buffer<Eigen::Vector3f> positions{};
    Buffer<Eigen::Vector3f> normals{};
    Buffer<Eigen::Vector2f> uvs{};
    Buffer<std::uint32_t> indices{};

    MeshView view() const noexcept { return {.positions = positions, .indices = indices}; }
};

/// A box centred on the origin and wound counter-clockwise, with two faces to a cell and bit-equal
/// positions along shared edges. Sizes must be finite and not negative, subdivisions at least 1, and the
/// vertices few enough for 32-bit indices. Linear time, in parallel. Any thread.
[[nodiscard]] MORDANT_API Result<BoxMesh> make_box(const Eigen::Vector3f& size,
                                                   Subdivisions subdivisions = {},
                                                   const Resources& resources = {}) noexcept;

}  // namespace mordant
