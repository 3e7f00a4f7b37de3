// What the options say about each face. A catalog and all its hits share one copy.
#pragma once

#include <cstdint>
#include <memory>

#include "mordant/catalog.hpp"
#include "src/mesh/reader.hpp"

namespace mordant::detail {

/// Columns by face number. Each is empty unless an option needs it.
struct Traits {
    Pace pace = Pace::faces;
    Buffer<float> resistance;
    std::uint32_t permanent_count = 0;
    Buffer<double> areas;
    Buffer<bool> is_anchor;
    Buffer<Triangle> knots;  ///< The corners, numbered so that equal positions have one number.
    std::uint32_t knot_count = 0;

    bool has_anchors() const noexcept { return !is_anchor.empty(); }
};

Result<void> check(const CatalogOptions& options, std::uint32_t face_count) noexcept;

/// Null for options that need none. The mesh's faces are known to be good.
Result<std::shared_ptr<const Traits>> read_traits(const MeshReader& mesh,
                                                  const CatalogOptions& options) noexcept;

}  // namespace mordant::detail
