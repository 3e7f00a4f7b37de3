// Where each group stands in the order that all the groups share.
#pragma once

#include <array>
#include <cstdint>

#include "src/catalog/baked.hpp"

namespace mordant::detail {

/// Fills the columns that the rest of this file reads, from `groups` and `faces`.
Result<void> index_groups(Baked& baked, const Resources& resources) noexcept;

/// Null for a submesh with no faces. A binary search.
const Group* group_of_submesh(const Baked& baked, std::uint32_t submesh) noexcept;

/// How many of a group's faces are in the slots below `slot`.
std::uint32_t faces_below(const Baked& baked, const Group& group, std::uint32_t slot) noexcept;

/// Calls `visit(slot, place)` for each slot. A group's places are its own face numbers, and its last face to
/// erode takes the first of them.
template <class Visit>
void for_each_sorted_place(const Baked& baked, Visit visit) {
    const std::span<const Group> groups = baked.groups;
    if (baked.is_tallied()) {
        std::array<std::uint32_t, max_tallied_groups> ends{};
        for (std::size_t i = 0; i < groups.size(); ++i) ends[i] = groups[i].first_face + groups[i].face_count;
        const GroupFinder group_of(groups);
        for (std::uint32_t slot = 0; const std::uint32_t face : baked.faces)
            visit(slot++, --ends[group_of(face)]);
        return;
    }
    const std::span<const std::uint32_t> group_slots = baked.group_slots;
    for (const Group& group : groups) {
        const std::uint32_t first = group.first_face;
        const std::uint32_t count = group.face_count;
        for (std::uint32_t i = 0; i < count; ++i) {
            const std::uint32_t n = first + count - 1 - i;
            visit(group_slots.empty() ? n : group_slots[n], first + i);
        }
    }
}

}  // namespace mordant::detail
