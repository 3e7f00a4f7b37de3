// The index buffer's layouts: how they are written, and which ranges of them draw a span of slots.
//
// The sorted copy holds each group with its last face to erode first. The banded copy, which follows it,
// holds the same faces in each band of slots, but in source order. So the faces of any whole bands stand at
// the same places in both.
//
// The stepped copies follow the sorted one too. Each holds, in source order, all the faces that are left at
// one step. Bands cannot do as well in any order: one thin enough to leave little to the sorted copy shares
// few of its vertices.
#include <array>
#include <utility>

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

/// They end with an empty one.
struct SteppedCopy {
    std::uint32_t first_place;
    std::uint32_t face_count;

    static SteppedCopy first(const Baked& baked) { return {baked.face_count, baked.face_count}; }

    /// A face from the sorted copy costs about 3.6 times the vertex work, so a 15th of them adds 17%.
    constexpr SteppedCopy next() const { return {first_place + face_count, face_count * 14 / 15}; }

    /// The first that has no more faces than this.
    static SteppedCopy within(const Baked& baked, std::uint32_t count) {
        SteppedCopy step = first(baked);
        while (step.face_count > count) step = step.next();
        return step;
    }
};

constexpr std::size_t max_steps = [] {
    std::size_t count = 1;
    for (SteppedCopy step{0, max_stepped_faces}; step.face_count != 0; step = step.next()) ++count;
    return count;
}();

template <class Visit>
void for_each_banded_place(const Baked& baked, Visit visit) {
    if (baked.face_count == 0) return;
    std::array<std::uint32_t, band_count + 1> firsts{};
    for (std::uint32_t band = 0; band <= band_count; ++band)
        firsts[band] = first_slot_of_band(band, baked.face_count);
    const std::uint64_t bands_per_slot = (band_count << 32U) / baked.face_count;
    for (const Group& group : baked.groups) {
        std::array<std::uint32_t, band_count> cursors{};
        for (std::uint32_t band = 0; band < band_count; ++band)
            cursors[band] = baked.face_count + group.first_face + faces_from(baked, group, firsts[band + 1]);
        for (const std::uint32_t slot : std::span{&baked.slots[group.first_face], group.face_count}) {
            // `band_of`, without dividing: the guess is never too high, and seldom too low.
            auto band = static_cast<std::size_t>(slot * bands_per_slot >> 32U);
            while (slot >= firsts[band + 1]) ++band;
            visit(slot, cursors[band]++);
        }
    }
}

template <class Visit>
void for_each_stepped_place(const Baked& baked, Visit visit) {
    std::array<SteppedCopy, max_steps> steps{SteppedCopy::first(baked)};
    for (std::size_t i = 1; steps[i - 1].face_count != 0; ++i) steps[i] = steps[i - 1].next();
    for (const std::uint32_t slot : baked.slots) {
        const std::uint32_t left = baked.face_count - slot;
        for (SteppedCopy* step = steps.data(); step->face_count >= left; ++step)
            visit(slot, step->first_place++);
    }
}

/// Calls `visit(slot, place)` for each triangle's place in the index buffer.
template <class Visit>
void for_each_place(const Baked& baked, const Visit& visit) {
    for_each_sorted_place(baked, visit);
    if (baked.layout == Layout::banded) for_each_banded_place(baked, visit);
    if (baked.layout == Layout::stepped) for_each_stepped_place(baked, visit);
}

/// The slots from `split` to the last, which a copy other than the sorted one holds from `first_place`.
struct Tail {
    std::uint32_t split;
    std::uint32_t first_place;
};

/// The longest among the slots from `first` to `end`. It may be empty.
Tail tail_of(const Baked& baked, std::uint32_t first, std::uint32_t end) {
    const std::uint32_t count = baked.face_count;
    if (baked.layout == Layout::sorted || end != count) return {end, 0};
    if (baked.layout == Layout::banded)
        return {first == 0 ? 0 : first_slot_of_band(band_of(first - 1, count) + 1, count), count};
    const SteppedCopy step = SteppedCopy::within(baked, count - first);
    return {count - step.face_count, step.first_place};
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
    const Baked& baked = data_->baked;
    if (baked.layout == Layout::stepped) return 3 * SteppedCopy::within(baked, 0).first_place;
    return baked.face_count * (baked.layout == Layout::banded ? 6 : 3);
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
    const auto [split, first_place] = tail_of(baked, ranges_.first_slot_, ranges_.end_slot_);
    while (current_.index_count == 0 && next_ < 2 * baked.groups.size()) {
        const Group& group = baked.groups[next_ / 2];
        const bool is_tail = next_++ % 2 == 0;
        if (is_tail && split == ranges_.end_slot_) continue;
        const std::uint32_t first = is_tail ? 0 : faces_from(baked, group, split);
        const std::uint32_t end = faces_from(baked, group, is_tail ? split : ranges_.first_slot_);
        std::uint32_t start = (is_tail ? first_place : 0) + group.first_face + first;
        if (is_tail && baked.layout == Layout::stepped)
            start = first_place + std::exchange(passed_, passed_ + end);
        if (first != end) current_ = {3 * start, 3 * (end - first), group.submesh, group.base_vertex};
    }
    return *this;
}

}  // namespace mordant
