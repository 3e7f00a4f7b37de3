#pragma once

#include <Eigen/Core>
#include <array>
#include <cstdint>
#include <span>

#include "mordant/error.hpp"
#include "mordant/export.h"
#include "mordant/mesh.hpp"
#include "mordant/pattern.hpp"
#include "mordant/resources.hpp"

namespace mordant {

namespace detail {
struct CatalogData;
struct Access;
}  // namespace detail

/// A face's three indices, as the source mesh has them: without its submesh's base vertex.
using Triangle = std::array<std::uint32_t, 3>;

/// How the index buffer is arranged. Both draw the same faces.
enum class Layout : std::uint8_t {
    sorted,  ///< One range for each submesh.
    banded,  ///< Twice the indices and up to two ranges, which keep most of the source's vertex reuse.
};

struct CatalogOptions {
    Layout layout = Layout::sorted;
    Resources resources{};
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

    Catalog(const Catalog& other) noexcept;
    Catalog& operator=(const Catalog& other) noexcept;
    ~Catalog();

    /// Whether the two share their data, and so can share one index buffer.
    bool operator==(const Catalog& other) const noexcept = default;

    std::uint32_t face_count() const noexcept;
    std::uint32_t submesh_count() const noexcept;

    /// The length of the buffer that `write_indices` fills.
    std::uint32_t index_count() const noexcept;

    /// Writes the index buffer that draw ranges point into. Each submesh keeps its place in the source
    /// buffer, with its last face to erode first; a banded copy follows. Fails if `out` is too short or an
    /// index does not fit.
    [[nodiscard]] Result<void> write_indices(std::span<std::uint32_t> out) const noexcept;
    [[nodiscard]] Result<void> write_indices(std::span<std::uint16_t> out) const noexcept;

    /// Columns by slot. Centroids and normals are in mesh space. A face of no area has a zero normal.
    std::span<const std::uint32_t> faces() const noexcept;
    std::span<const Triangle> triangles() const noexcept;
    std::span<const Eigen::Vector3f> centroids() const noexcept;
    std::span<const Eigen::Vector3f> normals() const noexcept;

    /// The column by face number: the inverse of `faces()`.
    std::span<const std::uint32_t> slots() const noexcept;

    /// The progress above which a face is gone. NaN for a face that the mesh does not have.
    double rank(std::uint32_t face) const noexcept;

private:
    friend struct detail::Access;
    explicit Catalog(detail::CatalogData* data) noexcept : data_(data) {}

    detail::CatalogData* data_;
};

}  // namespace mordant
