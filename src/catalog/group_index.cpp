#include "src/catalog/group_index.hpp"

#include <algorithm>
#include <numeric>

#include "src/base/fail.hpp"
#include "src/base/heap_sort.hpp"
#include "src/base/parallel.hpp"

namespace mordant::detail {
namespace {

void tally(Baked& baked) {
    const std::span<const Group> groups = baked.groups;
    std::array<std::uint32_t, max_tallied_groups> counts{};
    const GroupFinder group_of(groups);
    const std::uint32_t* next = baked.faces.data();
    for (std::uint32_t* row = baked.tallies.begin(); row != baked.tallies.end(); row += groups.size()) {
        for (std::uint32_t i = baked.slots_per_tally(); i != 0; --i) ++counts[group_of(*next++)];
        std::copy_n(counts.begin(), groups.size(), row);
    }
}

/// How many of `values` are among the `count` numbers from `first`. The sum is 32 bits wide to vectorize
/// well.
std::uint32_t count_within(std::span<const std::uint32_t> values, std::uint32_t first, std::uint32_t count) {
    std::uint32_t found = 0;
    for (const std::uint32_t value : values) found += value - first < count ? 1 : 0;
    return found;
}

/// Counts on from the last tally, or through the group's own slots where those are fewer.
std::uint32_t count_from_tally(const Baked& baked, const Group& group, std::uint32_t slot) {
    const std::uint32_t row = slot / baked.slots_per_tally();
    const std::uint32_t past = slot % baked.slots_per_tally();
    if (group.face_count <= past)
        return count_within({&baked.slots[group.first_face], group.face_count}, 0, slot);
    const auto column = static_cast<std::uint32_t>(&group - baked.groups.data());
    return (row == 0 ? 0 : baked.tallies[(row - 1) * baked.group_count + column]) +
           count_within({&baked.faces[slot - past], past}, group.first_face, group.face_count);
}

}  // namespace

Result<void> index_groups(Baked& baked, const Resources& resources) noexcept {
    const std::span<const Group> groups = baked.groups;
    std::iota(baked.groups_by_submesh.begin(), baked.groups_by_submesh.end(), 0U);
    if (groups.size() <= 1) return {};
    quick_sort(baked.groups_by_submesh, [&](std::uint32_t i) { return groups[i].submesh; });
    if (baked.is_tallied()) {
        tally(baked);
        return {};
    }

    // One task fills each group from its front, and the other from its back, so neither has to count first.
    const auto row =
        static_cast<std::size_t>(padded(groups.size() * sizeof(std::uint32_t)) / sizeof(std::uint32_t));
    Buffer<std::uint32_t> cursors;
    if (!allocate(cursors, 2 * row, resources.allocator)) return out_of_memory();
    const GroupFinder group_of(groups);
    const bool is_shared = Chunks(baked.face_count).count() > 1;
    run_tasks(resources.jobs, is_shared ? 2 : 1, [&](std::uint32_t task) {
        const std::span<const std::uint32_t> faces = baked.faces;
        const std::uint32_t middle = is_shared ? baked.face_count / 2 : baked.face_count;
        std::uint32_t* const out = baked.group_slots.data();
        std::uint32_t* const next = &cursors[task * row];
        for (std::size_t i = 0; i < groups.size(); ++i)
            next[i] = groups[i].first_face + task * groups[i].face_count;
        if (task == 0) {
            for (std::uint32_t slot = 0; slot < middle; ++slot) out[next[group_of(faces[slot])]++] = slot;
        } else {
            for (std::uint32_t slot = baked.face_count; slot-- > middle;)
                out[--next[group_of(faces[slot])]] = slot;
        }
    });
    return {};
}

const Group* group_of_submesh(const Baked& baked, std::uint32_t submesh) noexcept {
    const auto submesh_at = [&](std::uint32_t i) { return baked.groups[i].submesh; };
    const std::uint32_t* found = std::ranges::lower_bound(baked.groups_by_submesh, submesh, {}, submesh_at);
    return found != baked.groups_by_submesh.end() && submesh_at(*found) == submesh ? &baked.groups[*found]
                                                                                   : nullptr;
}

std::uint32_t faces_below(const Baked& baked, const Group& group, std::uint32_t slot) noexcept {
    if (baked.group_count == 1) return slot;
    if (slot == baked.face_count) return group.face_count;
    if (baked.is_tallied()) return count_from_tally(baked, group, slot);
    const std::uint32_t* first = &baked.group_slots[group.first_face];
    return static_cast<std::uint32_t>(std::lower_bound(first, first + group.face_count, slot) - first);
}

}  // namespace mordant::detail
