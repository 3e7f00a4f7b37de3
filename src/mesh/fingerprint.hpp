// A fingerprint is a sum over the faces, so a catalog can work its own out in slot order, and only if asked.
#pragma once

#include <cstdint>
#include <span>

#include "mordant/mesh.hpp"
#include "src/mesh/group.hpp"

namespace mordant::detail {

/// Of these faces' numbers and indices, in any order. The sums of a mesh's parts add up to the mesh's.
std::uint64_t hash_faces(std::span<const std::uint32_t> faces, const Triangle* triangles) noexcept;

/// From the sum over every face.
std::uint64_t fingerprint_of(std::uint64_t sum, std::span<const Group> groups,
                             std::uint32_t submesh_count) noexcept;

}  // namespace mordant::detail
