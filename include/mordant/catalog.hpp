#pragma once

#include <Eigen/Core>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "mordant/buffer.hpp"
#include "mordant/catalog_options.hpp"
#include "mordant/error.hpp"
#include "mordant/export.h"
#include "mordant/mesh.hpp"
#include "mordant/pattern.hpp"
#include "mordant/resources.hpp"

namespace mordant {

class DrawRanges;

namespace detail {
struct CatalogData;
struct Access;
}  // namespace detail

/// Connected faces that are cut off from the anchors, and go with the face in an earlier slot that cuts them.
struct Piece {
    std::uint32_t first_slot = 0;
    std::uint32_t face_count = 0;
    Eigen::Vector3f centre = Eigen::Vector3f::Zero();  ///< Of its area, in mesh space.
    float area = 0;
};

/// A mesh's faces in the order in which they erode. A face's place in that order is its slot.
///
/// A catalog never changes. Copies share the data, any thread may read them, and the columns stay valid
/// while any copy, or any `Surface` made from one, lives.
class MORDANT_API Catalog {
public:
    /// Ranks the faces. Linear time, in parallel. Keeps nothing of `mesh`. Any thread.
    [[nodiscard]] static Result<Catalog> build(const MeshView& mesh, const Pattern& pattern = {},
                                               const CatalogOptions& options = {}) noexcept;

    /// A catalog whose first `gone_count` slots are this one's, and whose other faces erode outward from the
    /// impacts. It keeps the options and the pattern's noise, and drops its bias, sources, scores and any
    /// earlier impacts. Fails for a count that no progress gives, and with `wrong_state` for a lean catalog.
    /// Costs about a `build`, and shares no memory with this one. Any thread.
    [[nodiscard]] Result<Catalog> hit(std::uint32_t gone_count, std::span<const Source> impacts,
                                      const HitOptions& options = {}) const noexcept;
    [[nodiscard]] Result<Catalog> hit(std::uint32_t gone_count, const Source& impact,
                                      const HitOptions& options = {}) const noexcept {
        return hit(gone_count, std::span{&impact, 1}, options);
    }

    /// The whole catalog, in about as many bytes as it holds. They are the same on every platform, and every
    /// later release loads them. Linear time, in parallel. Any thread.
    [[nodiscard]] Result<Buffer<std::byte>> save(const Resources& resources = {}) const noexcept;

    /// A catalog that behaves as the saved one did in every call. It keeps nothing of `bytes`, which may lie
    /// at any alignment, and trusts nothing in them: it fails with `bad_data` or `newer_data`. Linear time,
    /// in parallel. Any thread.
    [[nodiscard]] static Result<Catalog> load(std::span<const std::byte> bytes,
                                              const Resources& resources = {}) noexcept;

    /// The same, and fails with `invalid_argument` unless the catalog has exactly the indices and submeshes
    /// of `mesh`, whose positions may differ, lie in other buffers or be left out. Use it for bytes that may
    /// be stale or a stranger's.
    [[nodiscard]] static Result<Catalog> load_for(const MeshView& mesh, std::span<const std::byte> bytes,
                                                  const Resources& resources = {}) noexcept;

    Catalog(const Catalog& other) noexcept;
    Catalog& operator=(const Catalog& other) noexcept;
    ~Catalog();

    /// Whether the two share their data, and so can share one index buffer.
    bool operator==(const Catalog& other) const noexcept = default;

    std::uint32_t face_count() const noexcept;
    std::uint32_t submesh_count() const noexcept;

    /// That of its mesh: see fingerprint.hpp. The first call takes a pass over the faces, and a hit inherits
    /// it.
    std::uint64_t fingerprint() const noexcept;

    /// The length of the buffer that `write_indices` fills.
    std::uint32_t index_count() const noexcept;

    /// Writes the index buffer that draw ranges point into. Each submesh keeps its place in the source
    /// buffer, with its last face to erode first; the layout's other copies follow. Fails if `out` is too
    /// short or an index does not fit.
    [[nodiscard]] Result<void> write_indices(std::span<std::uint32_t> out) const noexcept;
    [[nodiscard]] Result<void> write_indices(std::span<std::uint16_t> out) const noexcept;

    /// What draws the faces in `count` slots from `first_slot`, gone or not, such as a `Piece`'s. Slots past
    /// the last are left out. See draw_range.hpp.
    DrawRanges draw_ranges(std::uint32_t first_slot, std::uint32_t count) const noexcept;

    /// Columns by slot. Centroids and normals are in mesh space, and empty in a lean catalog. A face of no
    /// area has a zero normal.
    std::span<const std::uint32_t> faces() const noexcept;
    std::span<const Triangle> triangles() const noexcept;
    std::span<const Eigen::Vector3f> centroids() const noexcept;
    std::span<const Eigen::Vector3f> normals() const noexcept;

    /// The column by face number: the inverse of `faces()`.
    std::span<const std::uint32_t> slots() const noexcept;

    /// In slot order. Empty without anchors.
    std::span<const Piece> pieces() const noexcept;

    /// The numbers, ascending, of the faces that are connected to no anchor, and to no face that never
    /// erodes, even at progress 0. They never fall, so they may hover. Empty without anchors.
    std::span<const std::uint32_t> unreached_faces() const noexcept;

    /// The submesh that holds a face, or `submesh_count()` for a face that the mesh does not have. A binary
    /// search.
    std::uint32_t submesh_of(std::uint32_t face) const noexcept;

    /// The progress above which a face is gone: infinite if it never erodes, and NaN for a face that the mesh
    /// does not have.
    double rank(std::uint32_t face) const noexcept;

    // Ranks for a shader to fade by. What never erodes gets 2, since infinity does not interpolate. Each
    // fails if `out` is too short.

    /// By face number.
    [[nodiscard]] Result<void> write_face_ranks(std::span<float> out) const noexcept;
    /// For each three indices of `write_indices`: at a range's `first_index / 3` plus the primitive id.
    /// While you draw the mesh's own indices, use `write_face_ranks` instead.
    [[nodiscard]] Result<void> write_primitive_ranks(std::span<float> out) const noexcept;
    /// For each vertex of the mesh's buffer, or of the buffer that `submesh` reads: the lowest rank among its
    /// faces, or 2 if it has none. An empty submesh reads none. Where all submeshes bring their own vertices,
    /// one must be named. It costs the faces that read that buffer, and the length of `out`.
    [[nodiscard]] Result<void> write_vertex_ranks(std::span<float> out,
                                                  std::optional<std::uint32_t> submesh = {}) const noexcept;

private:
    friend struct detail::Access;
    explicit Catalog(detail::CatalogData* data) noexcept : data_(data) {}

    detail::CatalogData* data_;
};

}  // namespace mordant
