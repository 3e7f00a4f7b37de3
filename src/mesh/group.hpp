#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace mordant::detail {

/// The faces of a submesh that has any. Groups are kept in face order, and cover the mesh.
struct Group {
    std::uint32_t first_face = 0;
    std::uint32_t face_count = 0;
    std::uint32_t submesh = 0;
    std::int32_t base_vertex = 0;
    bool has_own_vertices = false;
    bool is_mirrored = false;
};

/// The position in `groups` of the one that holds `face`. It has no branch to mispredict, since faces come
/// in erosion order.
inline std::size_t find_group(std::span<const Group> groups, std::uint32_t face) noexcept {
    std::size_t found = 0;
    for (std::size_t left = groups.size(); left > 1; left -= left / 2) {
        found += groups[found + left / 2].first_face <= face ? left / 2 : 0;
    }
    return found;
}

}  // namespace mordant::detail
