// The index buffer's layouts: how they are written, and which ranges of them draw a span of slots.
//
// The sorted copy holds each group with its last face to erode first. The banded copy, which follows it,
// holds the same faces in each band of slots, but in source order. So the faces of any whole bands stand at
// the same places in both.
#include <array>

#include "mordant/catalog.hpp"
#include "mordant/draw_range.hpp"
#include "src/catalog/access.hpp"
#include "src/catalog/group_index.hpp"
#include "src/catalog/index_writing.hpp"
#include "src/catalog/shader_ranks.hpp"

namespace mordant {

using namespace detail;

namespace {

/// More bands break up the source order; fewer leave more faces to draw from the sorted copy.
constexpr std::uint64_t band_count = 16;

std::uint32_t band_of(std::uint64_t slot, std::uint64_t face_count) {
    return static_cast<std::uint32_t>((2 * slot + 1) * band_count / (2 * face_count));
}

std::uint32_t first_slot_of_band(std::uint64_t band, std::uint64_t face_count) {
    return static_cast<std::uint32_t>((2 * band * face_count + band_count - 1) / (2 * band_count));
}

/// How many of a group's faces are in `slot` or later, which is where the earlier ones start.
std::uint32_t faces_from(const Baked& baked, const Group& group, std::uint32_t slot) {
    return group.face_count - faces_below(baked, group, slot);
}

/// Calls `visit(slot, place)` for each triangle's place in the index buffer.
template <class Visit>
void for_each_place(const Baked& baked, const Visit& visit) {
    for_each_sorted_place(baked, visit);
    if (baked.layout != Layout::banded) return;
    for (const Group& group : baked.groups) {
        std::array<std::uint32_t, band_count> cursors{};
        for (std::uint32_t band = 0; band < band_count; ++band) {
            cursors[band] = baked.face_count + group.first_face +
                            faces_from(baked, group, first_slot_of_band(band + 1, baked.face_count));
        }
        for (const std::uint32_t slot : std::span{&baked.slots[group.first_face], group.face_count}) {
            visit(slot, cursors[band_of(slot, baked.face_count)]++);
        }
    }
}

template <class Index>
Result<void> write(const Catalog& catalog, std::span<Index> out) {
    const Baked& baked = Access::baked(catalog);
    if (auto ok = check_room(baked, 0, baked.face_count, out, catalog.index_count()); !ok) return ok;
    const Triangle* const triangles = baked.triangles.data();
    for_each_place(baked, [=](std::uint32_t slot, std::uint32_t place) { put(triangles[slot], out, place); });
    return {};
}

}  // namespace

std::uint32_t Catalog::index_count() const noexcept {
    return data_->baked.face_count * (data_->baked.layout == Layout::banded ? 6 : 3);
}

Result<void> Catalog::write_indices(std::span<std::uint32_t> out) const noexcept {
    return write(*this, out);
}

Result<void> Catalog::write_indices(std::span<std::uint16_t> out) const noexcept {
    return write(*this, out);
}

Result<void> Catalog::write_primitive_ranks(std::span<float> out) const noexcept {
    if (auto ok = check_rank_room(out, index_count() / 3); !ok) return ok;
    for_each_place(data_->baked, [&](std::uint32_t slot, std::uint32_t place) {
        out[place] = shader_rank(data_->baked, slot);
    });
    return {};
}

DrawRanges Catalog::draw_ranges(std::uint32_t first_slot, std::uint32_t count) const noexcept {
    const std::uint32_t first = std::min(first_slot, face_count());
    return Access::ranges(*data_, first, first + std::min(count, face_count() - first));
}

DrawRanges::Iterator& DrawRanges::Iterator::operator++() noexcept {
    current_ = {};
    if (ranges_.empty()) return *this;
    const Baked& baked = ranges_.data_->baked;
    std::uint32_t split = ranges_.end_slot_;  // The slots from here on come from the banded copy.
    if (baked.layout == Layout::banded && split == baked.face_count) {
        const std::uint32_t first = ranges_.first_slot_;
        split =
            first == 0 ? 0 : first_slot_of_band(band_of(first - 1, baked.face_count) + 1, baked.face_count);
    }
    while (current_.index_count == 0 && next_ < 2 * baked.groups.size()) {
        const Group& group = baked.groups[next_ / 2];
        const bool is_banded = next_++ % 2 == 0;
        if (is_banded && split == ranges_.end_slot_) continue;
        const std::uint32_t first = is_banded ? 0 : faces_from(baked, group, split);
        const std::uint32_t end = faces_from(baked, group, is_banded ? split : ranges_.first_slot_);
        const std::uint32_t start = (is_banded ? baked.face_count : 0) + group.first_face + first;
        if (first != end) current_ = {3 * start, 3 * (end - first), group.submesh, group.base_vertex};
    }
    return *this;
}

}  // namespace mordant
