#pragma once

#include <cstdint>
#include <span>

#include "mordant/resources.hpp"
#include "src/base/vector.hpp"

namespace mordant::detail {

/// Joins points that are at most `distance` apart, and so whole chains of them. Gives each point, in
/// `lowest`, the lowest number that it is joined to. Returns false when there is no memory.
[[nodiscard]] bool join_close_points(std::span<const Float3> points, double distance,
                                     std::span<std::uint32_t> lowest, const Allocator& allocator) noexcept;

}  // namespace mordant::detail
