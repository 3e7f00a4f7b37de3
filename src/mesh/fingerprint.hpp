// A fingerprint is a sum over the faces, so a catalog can work its own out in slot order, and only if asked.
#pragma once

#include <cstdint>
#include <span>

#include "mordant/mesh.hpp"
#include "mordant/resources.hpp"
#include "src/mesh/group.hpp"

namespace mordant::detail {

/// Of every face's number and indices, in any order.
std::uint64_t fingerprint_of(std::span<const std::uint32_t> faces, std::span<const Triangle> triangles,
                             std::span<const Group> groups, std::uint32_t submesh_count,
                             const JobSystem& jobs) noexcept;

}  // namespace mordant::detail
