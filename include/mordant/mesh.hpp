#pragma once

#include <Eigen/Core>
#include <Eigen/Geometry>
#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

namespace mordant {

/// The most faces that a mesh may have: 134,217,728.
inline constexpr std::uint32_t max_faces = 1U << 27U;

/// An affine map whose layout does not depend on compiler flags. `Eigen::Affine3f` converts to it.
using Transform = Eigen::Transform<float, 3, Eigen::AffineCompact, Eigen::DontAlign>;

/// A face's three indices, as the source mesh has them: without its submesh's base vertex.
using Triangle = std::array<std::uint32_t, 3>;

/// Borrowed vertex positions: three floats every `stride` bytes, at any alignment.
struct Positions {
    const void* data = nullptr;
    std::size_t count = 0;
    std::size_t stride = 3 * sizeof(float);

    Positions() = default;
    Positions(const void* first, std::size_t vertex_count, std::size_t byte_stride) noexcept
        : data(first), count(vertex_count), stride(byte_stride) {}

    template <class Range>
        requires std::convertible_to<const Range&, std::span<const Eigen::Vector3f>>
    Positions(const Range& range) noexcept : data(std::data(range)), count(std::size(range)) {}
};

/// Borrowed indices of 16 or 32 bits, three to a face.
struct Indices {
    const void* data = nullptr;
    std::size_t count = 0;
    std::size_t width = sizeof(std::uint32_t);  ///< In bytes: 2 or 4, or 0 with no data for `unindexed`.

    Indices() = default;
    Indices(const void* first, std::size_t index_count, std::size_t byte_width) noexcept
        : data(first), count(index_count), width(byte_width) {}

    template <class Range>
        requires std::convertible_to<const Range&, std::span<const std::uint16_t>> ||
                     std::convertible_to<const Range&, std::span<const std::uint32_t>>
    Indices(const Range& range) noexcept
        : data(std::data(range)), count(std::size(range)), width(sizeof(*std::data(range))) {}

    /// For triangles that have no index buffer: as if it held 0, 1, 2 and so on, `corner_count` in all. A
    /// submesh that brings its own vertices starts at the first of them with a base vertex of `-first_index`.
    static Indices unindexed(std::size_t corner_count) noexcept { return {nullptr, corner_count, 0}; }

    /// The index at `i`, which must be below `count`.
    std::uint32_t operator[](std::size_t i) const noexcept {
        if (width == 0) return static_cast<std::uint32_t>(i);
        return width == sizeof(std::uint16_t) ? static_cast<const std::uint16_t*>(data)[i]
                                              : static_cast<const std::uint32_t*>(data)[i];
    }
};

/// A run of the mesh's indices that is drawn on its own.
struct Submesh {
    std::uint32_t first_index = 0;
    std::uint32_t index_count = 0;
    std::int32_t base_vertex = 0;          ///< Added to each index.
    std::optional<Positions> positions{};  ///< Its own vertices, in place of the mesh's.
    std::optional<Transform> transform{};  ///< Into mesh space. A mirror keeps the front in front.
};

struct IndexRange {
    std::uint32_t first_index = 0;
    std::uint32_t index_count = 0;

    bool operator==(const IndexRange&) const = default;
};

/// One indexed draw, with the material of a submesh. Never empty.
struct DrawRange {
    std::uint32_t first_index = 0;
    std::uint32_t index_count = 0;
    std::uint32_t submesh = 0;
    std::int32_t base_vertex = 0;

    bool operator==(const DrawRange&) const = default;
};

/// The order of a face's corners, seen from its front.
enum class Winding : std::uint8_t { counter_clockwise, clockwise };

/// A triangle list in the engine's own memory, which Mordant reads during a call and never changes.
/// Face f is indices 3f to 3f + 2.
struct MeshView {
    Positions positions{};
    Indices indices{};
    /// In any order, covering each index once. None means one submesh of everything.
    std::span<const Submesh> submeshes{};
    Winding winding = Winding::counter_clockwise;
};

}  // namespace mordant
