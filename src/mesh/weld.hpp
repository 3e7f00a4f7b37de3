// Which faces meet. A knot is a place where corners do: faces are connected when they share one.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "src/mesh/reader.hpp"

namespace mordant::detail {

/// Fills `knots`, by face number, so that positions within `contact_distance` have one number. Returns a
/// bound on the numbers, or nothing when there is no memory. The mesh's faces are known to be good.
std::optional<std::uint32_t> weld(const MeshReader& mesh, float contact_distance, std::span<Triangle> knots,
                                  const Allocator& allocator) noexcept;

}  // namespace mordant::detail
