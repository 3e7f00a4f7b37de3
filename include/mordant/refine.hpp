#pragma once

#include <Eigen/Core>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "mordant/buffer.hpp"
#include "mordant/error.hpp"
#include "mordant/export.h"
#include "mordant/mesh.hpp"
#include "mordant/resources.hpp"

namespace mordant {

namespace detail {
class Refiner;
}  // namespace detail

/// A vertex that refining made, as a blend of one source face's vertices. The weights sum to 1.
struct NewVertex {
    std::uint32_t vertex = 0;                ///< Its place in the vertex buffer: base vertex included.
    std::array<std::uint32_t, 3> parents{};  ///< Their places.
    std::array<float, 3> weights{};
};

/// A mesh with the source's submeshes and winding. Each vertex buffer is the source's, then its new vertices.
///
/// Where very many submeshes name the same vertices, they share one buffer and one list of new vertices. If
/// their vertices only overlap, a buffer also holds some that are the others', so take its length from
/// `view()` and each new vertex's place from `NewVertex::vertex`.
class MORDANT_API RefinedMesh {
public:
    /// Valid while this lives. 16-bit indices stay so unless a new one would reach 65,535.
    MeshView view() const noexcept;

    /// Those of the mesh's own vertex buffer, or of the buffer that `submesh` reads.
    std::span<const NewVertex> new_vertices(std::optional<std::uint32_t> submesh = {}) const noexcept;

    /// For each face, the source face that it lies in.
    std::span<const std::uint32_t> source_faces() const noexcept { return source_faces_; }

private:
    friend class detail::Refiner;

    Buffer<Eigen::Vector3f> positions_;  // Every buffer's, the mesh's own first.
    std::size_t own_count_ = 0;
    Buffer<NewVertex> new_vertices_;
    Buffer<std::span<const NewVertex>> new_lists_;  // For the mesh's own buffer, and for each submesh's.
    Buffer<std::uint32_t> wide_indices_;
    Buffer<std::uint16_t> narrow_indices_;
    Buffer<Submesh> submeshes_;
    Buffer<std::uint32_t> source_faces_;
    bool is_narrow_ = false;
    Winding winding_ = Winding::counter_clockwise;
};

/// Halves every edge longer than `max_edge` in mesh space, until none is. An edge splits by its end positions
/// alone, so no crack opens, even at a seam. A result past `max_faces` is refused before any of it is
/// allocated. Linear in the result, and parallel over the source faces. Any thread.
[[nodiscard]] MORDANT_API Result<RefinedMesh> refine(const MeshView& mesh, double max_edge,
                                                     const Resources& resources = {}) noexcept;

/// A float attribute in the caller's vertex buffer: `components` floats every `stride` bytes.
struct Attribute {
    void* data = nullptr;
    std::size_t count = 0;
    std::size_t stride = 0;
    std::size_t components = 0;
};

/// Fills in an attribute's values for the new vertices, and fails if it has no room for one. Normals then
/// need normalizing.
[[nodiscard]] MORDANT_API Result<void> interpolate(std::span<const NewVertex> new_vertices,
                                                   const Attribute& attribute) noexcept;

}  // namespace mordant
