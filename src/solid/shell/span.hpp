// Spans a loop that is far from flat, as where a wall's hidden base and ends were deleted.
#pragma once

#include "mordant/mesh.hpp"
#include "src/base/array.hpp"
#include "src/base/vector.hpp"

namespace mordant::detail {

/// Appends triangles of places in the loop, which run its way and have about the least area that any could.
/// Returns false when there is no memory.
bool span_loop(std::span<const Vector> loop, Array<Triangle>& triangles, const Allocator& allocator) noexcept;

}  // namespace mordant::detail
