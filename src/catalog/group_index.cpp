#include "src/catalog/group_index.hpp"

#include <algorithm>

#include "src/base/fail.hpp"

namespace mordant::detail {

Result<void> index_groups(Baked& baked, const Allocator& allocator) noexcept {
    if (baked.group_slots.empty()) return {};
    const std::span<const Group> groups = baked.groups;
    Buffer<std::uint32_t> cursors;
    if (!allocate(cursors, groups.size(), allocator)) return out_of_memory();
    std::ranges::transform(groups, cursors.begin(), &Group::first_face);
    for (std::uint32_t slot = 0; const std::uint32_t face : baked.faces)
        baked.group_slots[cursors[find_group(groups, face)]++] = slot++;
    return {};
}

std::uint32_t faces_below(const Baked& baked, const Group& group, std::uint32_t slot) noexcept {
    if (baked.group_count == 1) return slot;
    if (slot == baked.face_count) return group.face_count;
    const std::uint32_t* first = &baked.group_slots[group.first_face];
    return static_cast<std::uint32_t>(std::lower_bound(first, first + group.face_count, slot) - first);
}

}  // namespace mordant::detail
