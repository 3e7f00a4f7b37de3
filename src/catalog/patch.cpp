#include "mordant/patch.hpp"

#include "src/base/heap_sort.hpp"
#include "src/catalog/access.hpp"
#include "src/catalog/index_writing.hpp"

namespace mordant {

using namespace detail;

namespace {

/// Joins ascending ranges that touch, and drops empty ones.
std::span<IndexRange> join_ranges(std::span<IndexRange> ranges) {
    std::size_t count = 0;
    for (const IndexRange range : ranges) {
        if (range.index_count == 0) continue;
        if (count != 0 &&
            ranges[count - 1].first_index + ranges[count - 1].index_count == range.first_index) {
            ranges[count - 1].index_count += range.index_count;
        } else {
            ranges[count++] = range;
        }
    }
    return ranges.first(count);
}

std::span<IndexRange> cover(std::span<const std::uint32_t> faces, std::span<IndexRange> room) {
    if (room.empty()) return room;
    if (faces.size() <= room.size()) {
        room = room.first(faces.size());
        std::ranges::transform(faces, room.begin(),
                               [](std::uint32_t face) { return IndexRange{3 * face, 3}; });
        quick_sort(room, &IndexRange::first_index);
        return join_ranges(room);
    }
    // Each range takes an equal share of the span of faces, and shrinks to those that it holds.
    const auto [low, high] = std::ranges::minmax(faces);
    const auto width = static_cast<std::uint32_t>((high - low) / room.size() + 1);
    std::ranges::fill(room, IndexRange{});
    for (const std::uint32_t face : faces) {
        IndexRange& range = room[(face - low) / width];
        const std::uint32_t end = std::max(range.first_index + range.index_count, 3 * face + 3);
        range.first_index = range.index_count == 0 ? 3 * face : std::min(range.first_index, 3 * face);
        range.index_count = end - range.first_index;
    }
    return join_ranges(room);
}

template <class Index>
Result<std::span<IndexRange>> patch(const Change& change, std::span<Index> indices,
                                    std::span<IndexRange> dirty) {
    if (change.empty()) return dirty.first(0);
    const Baked& baked = Access::data(change).baked;
    const std::uint32_t first = change.first_slot();
    if (auto ok = check_room(baked, first, change.size(), indices, std::size_t{baked.face_count} * 3); !ok)
        return pass(ok);
    for (std::uint32_t slot = first; slot < first + change.size(); ++slot) {
        const Triangle& whole = baked.triangles[slot];
        put(change.is_knit() ? whole : Triangle{whole[0], whole[0], whole[0]}, indices, baked.faces[slot]);
    }
    return cover({&baked.faces[first], change.size()}, dirty);
}

}  // namespace

Result<std::span<IndexRange>> patch_indices(const Change& change, std::span<std::uint32_t> indices,
                                            std::span<IndexRange> dirty) noexcept {
    return patch(change, indices, dirty);
}

Result<std::span<IndexRange>> patch_indices(const Change& change, std::span<std::uint16_t> indices,
                                            std::span<IndexRange> dirty) noexcept {
    return patch(change, indices, dirty);
}

}  // namespace mordant
