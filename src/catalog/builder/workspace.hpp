// The memory that each stage works in. Only `Workspace::plan` knows where it lies.
#pragma once

#include <cstdint>
#include <span>

#include "src/catalog/baked.hpp"
#include "src/pattern/face_sort.hpp"

namespace mordant::detail {

/// What the options say about each face, by face number. A column is empty unless an option needs it.
struct Topology {
    std::span<float> resistance;
    std::span<double> areas;
    std::span<std::uint8_t> is_anchor;
    std::span<Triangle> knots;
    std::uint32_t knot_count = 0;
};

/// One of each for every slot.
struct PieceScratch {
    std::span<std::uint32_t> clusters;
    std::span<Triangle> corners;
    std::span<std::uint32_t> faces;
    std::span<double> ranks;
};

/// The geometry of each slot. The centroids and normals are empty when nothing needs them.
struct Rows {
    std::span<Triangle> triangles;
    std::span<Eigen::Vector3f> centroids;
    std::span<Eigen::Vector3f> normals;
};

/// A member is good from its first stage to its last, and holds junk outside them.
struct Workspace {
    SortMemory sort{};                        ///< Score and sort.
    Topology topology{};                      ///< From topology on.
    std::span<std::uint32_t> anchor_faces{};  ///< Pace.
    PieceScratch pieces{};                    ///< Pieces.
    Rows rows{};                              ///< Freeze.
    std::span<std::uint32_t> notes{};  ///< The feed's own, one for each slot, from `name_faces` to `fill`.

    // What the catalog has no column, or no room, for.
    Buffer<std::byte> own_topology{};
    Buffer<std::byte> own_scratch{};

    /// Scratch overlays the columns that freezing fills, since fresh pages would cost more than some stages
    /// do.
    static Result<Workspace> plan(Baked& baked, const Allocator& allocator) noexcept;
};

}  // namespace mordant::detail
