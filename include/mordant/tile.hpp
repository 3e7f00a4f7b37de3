// What a carving draws: tiles, their vertices, and how the mesh's attributes get onto them.
#pragma once

#include <Eigen/Core>
#include <Eigen/Geometry>
#include <array>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <span>

#include "mordant/error.hpp"
#include "mordant/export.h"
#include "mordant/mesh.hpp"
#include "mordant/skin.hpp"

namespace mordant {

namespace detail {
struct CapPoint;
struct SolidData;
struct SolidAccess;
}  // namespace detail

/// The place on the source mesh that a vertex takes its attributes from. An outer vertex lies there. A cap's
/// vertex gets a place nearby, on its own part.
struct VertexOrigin {
    std::uint32_t submesh = 0;
    /// Positions in that submesh's vertices, with its base vertex added. Unused ones repeat the first.
    std::array<std::uint32_t, 3> parents{};
    std::array<float, 3> weights{};  ///< They sum to 1, within rounding.
};

/// Borrowed floats for each of `count` source vertices, every `stride` bytes, at any alignment.
struct Floats {
    const void* data = nullptr;
    std::size_t count = 0;
    std::size_t stride = 0;

    Floats() = default;
    Floats(const void* first, std::size_t vertex_count, std::size_t byte_stride) noexcept
        : data(first), count(vertex_count), stride(byte_stride) {}

    /// From an array of Eigen's float vectors.
    template <class Range>
        requires std::same_as<
                     typename std::iter_value_t<decltype(std::data(std::declval<const Range&>()))>::Scalar,
                     float>
    Floats(const Range& range) noexcept
        : data(std::data(range)), count(std::size(range)), stride(sizeof(*std::data(range))) {}
};

/// One attribute in the caller's vertex layout: floats at `offset` bytes into each vertex.
struct Channel {
    enum class Kind : std::uint8_t {
        position,
        rim_distance,
        normal,
        tangent,
        blend,
        skin,
        paint,
        uv,
        depth,
        copy
    };

    Kind kind = Kind::position;
    std::size_t offset = 0;
    std::uint32_t components = 3;
    Floats source{};  ///< One that has no data gives zeros.
    /// Borrowed. For submeshes with vertices of their own: a source for each, in place of `source`.
    std::span<const Floats> by_submesh{};
    /// These two are for `skin`.
    std::span<const SkinWeights> skins{};
    std::size_t joints_offset = 0;
    /// These two are for `uv`.
    Eigen::AlignedBox2f rectangle{Eigen::Vector2f{0, 0}, Eigen::Vector2f{1, 1}};
    double span = 0;

    static Channel position(std::size_t offset) noexcept { return {Kind::position, offset, 3}; }
    static Channel rim_distance(std::size_t offset) noexcept { return {Kind::rim_distance, offset, 1}; }

    /// Three floats of unit length, in mesh space. Caps get the field's normal.
    static Channel normal(std::size_t offset, const Floats& normals = {}) noexcept {
        return {Kind::normal, offset, 3, normals};
    }
    /// Four floats: a unit direction in mesh space, and a handedness. Caps get a direction along the cap.
    static Channel tangent(std::size_t offset, const Floats& tangents = {}) noexcept {
        return {Kind::tangent, offset, 4, tangents};
    }
    /// Whatever mixes linearly, such as morph offsets: 1 to 16 floats. Caps get those of a place nearby.
    static Channel blend(std::size_t offset, std::uint32_t components, const Floats& values = {}) noexcept {
        return {Kind::blend, offset, components, values};
    }
    /// The same for texture coordinates and colours. All of a part's caps get the one value that is most
    /// usual on its surface, so with the mesh's own material they have the part's colour.
    static Channel paint(std::size_t offset, std::uint32_t components, const Floats& values = {}) noexcept {
        return {Kind::paint, offset, components, values};
    }
    /// Two floats. Caps get even ones of their own, within a rectangle. That covers `span` mesh units, to the
    /// nearest 8 cells, and is then mirrored. With 0 it covers the mesh's longest side.
    static Channel uv(std::size_t offset, const Floats& uvs, const Eigen::AlignedBox2f& rectangle,
                      double span = 0) noexcept {
        return {.kind = Kind::uv,
                .offset = offset,
                .components = 2,
                .source = uvs,
                .rectangle = rectangle,
                .span = span};
    }
    /// One float: how far a cap lies below its part's surface, in mesh units. It is 0 on that surface.
    static Channel depth(std::size_t offset) noexcept { return {Kind::depth, offset, 1}; }
    /// What must not be mixed, such as a number or a packed colour: 1 to 16 words of 32 bits, as the nearest
    /// corner of the source's face has them.
    static Channel copy(std::size_t offset, std::uint32_t components, const Floats& words = {}) noexcept {
        return {Kind::copy, offset, components, words};
    }
    /// The strongest 1 to 8 joints, as 16-bit numbers, and as many floats that sum to 1. Vertices of one part
    /// at one position get the same, if their sources have, so that no pose opens a crack.
    static Channel skin(std::size_t joints_offset, std::size_t weights_offset,
                        std::span<const SkinWeights> skins, std::uint32_t influences = 4) noexcept {
        return {Kind::skin, weights_offset, influences, {}, {}, skins, joints_offset};
    }
};

/// Vertices as columns, in mesh space. Those of the caps come last.
class MORDANT_API CarvedVertices {
public:
    std::span<const Eigen::Vector3f> positions{};
    /// The field's estimate of the distance to the nearest rim, in mesh units. It is 0 on rims and caps, and
    /// stops at `rim_band` cells.
    std::span<const float> rim_distances{};
    std::span<const VertexOrigin> origins{};
    /// For the last `cap_normals.size()` vertices.
    std::span<const Eigen::Vector3f> cap_normals{};

    std::size_t size() const noexcept { return positions.size(); }

    /// Writes each vertex in the caller's layout, every `stride` bytes, and leaves the other bytes alone. It
    /// never reads `out`, which may be a mapped buffer. Fails, having written nothing, if `out` or a source
    /// is too short, or if a channel does not fit the stride. Those of a group's batch are written in that
    /// group's space. Allocates nothing. Any thread.
    [[nodiscard]] Result<void> write(std::span<const Channel> channels, std::span<std::byte> out,
                                     std::size_t stride) const noexcept;

    /// Writes where linear blend skinning puts each vertex. Fails, having written nothing, if `out` or a skin
    /// is too short, or if a joint has no matrix. Allocates nothing. Any thread.
    [[nodiscard]] Result<void> write_posed(const SolidPose& pose,
                                           std::span<Eigen::Vector3f> out) const noexcept;

private:
    friend struct detail::SolidAccess;
    const detail::SolidData* solid_ = nullptr;
    const detail::CapPoint* caps_ = nullptr;  // As many as `cap_normals`.
    const Transform* moves_ = nullptr;  // For debris in a pose: what has moved each vertex from its rest.
    std::uint32_t space_ = UINT32_MAX;  // The submesh in whose space `write` writes, if any.
};

/// How far from a rim, in cells, a vertex knows its distance.
inline constexpr float rim_band = 2;

/// Triangles that are rebuilt and uploaded together: some neighbouring faces of one submesh, or what lies
/// near the rims in a brick of 8 × 8 × 8 cells. It may have none. Its faces wind as the source mesh's do.
struct Tile {
    CarvedVertices vertices{};
    std::span<const std::uint32_t> indices{};
    std::span<const DrawRange> draws{};             ///< In the order of their submeshes.
    Eigen::Vector3f low = Eigen::Vector3f::Zero();  ///< The bounds of its vertices.
    Eigen::Vector3f high = Eigen::Vector3f::Zero();
};

}  // namespace mordant
