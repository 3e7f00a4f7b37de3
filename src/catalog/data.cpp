#include "src/catalog/data.hpp"

#include <algorithm>
#include <memory>
#include <new>

#include "src/base/memory.hpp"
#include "src/base/parallel.hpp"
#include "src/base/prefetch.hpp"

namespace mordant::detail {
namespace {

constexpr std::size_t padded(std::size_t bytes) {
    return (bytes + block_alignment - 1) / block_alignment * block_alignment;
}

template <class T>
T* carve(std::byte*& cursor, std::size_t count) {
    return reinterpret_cast<T*>(std::exchange(cursor, cursor + padded(count * sizeof(T))));
}

}  // namespace

Result<Catalog> CatalogData::create(std::uint32_t face_count, std::span<const Group> groups,
                                    const Allocator& allocator) noexcept {
    const bool is_grouped = groups.size() > 1;
    const std::size_t size = padded(sizeof(CatalogData)) + padded(groups.size_bytes()) +
                             3 * padded(face_count * sizeof(Triangle)) +
                             (is_grouped ? 3 : 2) * padded(face_count * sizeof(std::uint32_t));
    Buffer<std::byte> memory;
    if (!allocate(memory, size, allocator)) return out_of_memory();

    std::byte* cursor = memory.data();
    auto* data = new (carve<CatalogData>(cursor, 1)) CatalogData;
    data->memory = std::move(memory);
    data->face_count = face_count;
    data->erodible_count = face_count;
    data->groups = {carve<Group>(cursor, groups.size()), groups.size()};
    std::ranges::uninitialized_copy(groups, data->groups);
    data->faces = carve<std::uint32_t>(cursor, face_count);
    data->triangles = carve<Triangle>(cursor, face_count);
    data->centroids = carve<Eigen::Vector3f>(cursor, face_count);
    data->normals = carve<Eigen::Vector3f>(cursor, face_count);
    data->slots = carve<std::uint32_t>(cursor, face_count);
    if (is_grouped) data->group_slots = carve<std::uint32_t>(cursor, face_count);
    return Access::adopt(data);
}

SortMemory CatalogData::sort_memory() const noexcept {
    return {reinterpret_cast<double*>(triangles),
            {reinterpret_cast<std::byte*>(triangles) + padded(face_count * sizeof(double)),
             reinterpret_cast<std::byte*>(slots) + padded(face_count * sizeof(std::uint32_t))}};
}

Result<void> CatalogData::index_slots(const Resources& resources) const noexcept {
    parallel_blocks(resources.jobs, face_count, [&](std::uint32_t first, std::uint32_t count) {
        const std::span<const std::uint32_t> block{faces + first, count};
        if (face_count > cached_faces) {
            for (const std::uint32_t face : block) prefetch(slots + face);
        }
        for (std::uint32_t slot = first; const std::uint32_t face : block) slots[face] = slot++;
    });
    if (group_slots == nullptr) return {};

    Buffer<std::uint32_t> cursors;
    if (!allocate(cursors, groups.size(), resources.allocator)) return out_of_memory();
    std::ranges::transform(groups, cursors.begin(), &Group::first_face);
    for (std::uint32_t slot = 0; slot < face_count; ++slot) {
        group_slots[cursors[find_group(groups, faces[slot])]++] = slot;
    }
    return {};
}

std::uint32_t CatalogData::group_faces_below(const Group& group, std::uint32_t slot) const noexcept {
    if (group_slots == nullptr) return slot;
    if (slot == face_count) return group.face_count;
    const std::uint32_t* first = group_slots + group.first_face;
    return static_cast<std::uint32_t>(std::lower_bound(first, first + group.face_count, slot) - first);
}

}  // namespace mordant::detail
