// What a catalog holds.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <limits>
#include <memory>
#include <span>
#include <utility>

#include "mordant/buffer.hpp"
#include "mordant/catalog.hpp"
#include "mordant/surface.hpp"
#include "src/mesh/group.hpp"
#include "src/pattern/face_sort.hpp"
#include "src/pattern/rank.hpp"

namespace mordant::detail {

struct Traits;

/// The head of one allocation that is carved into the columns.
struct CatalogData {
    std::uint32_t face_count = 0;
    std::uint32_t erodible_count = 0;  ///< The slots from here on never erode.
    Buffer<double> ranks;  ///< Of the erodible slots, never falling. Empty where they are evenly spaced.
    std::uint32_t submesh_count = 0;

    Layout layout = Layout::sorted;
    std::span<Group> groups;

    std::uint32_t* faces = nullptr;
    Triangle* triangles = nullptr;
    Eigen::Vector3f* centroids = nullptr;
    Eigen::Vector3f* normals = nullptr;
    std::uint32_t* slots = nullptr;
    /// From each group's first face on, its slots in ascending order. Null where there is one group.
    std::uint32_t* group_slots = nullptr;

    Buffer<Piece> pieces;

    // For a hit to rank by.
    Pattern noise;                         ///< With no bias or sources.
    std::shared_ptr<const Traits> traits;  ///< Null where no option needs any.

    std::atomic<std::size_t> owners = 1;
    Buffer<std::byte> memory;

    /// A catalog with its groups set and its columns yet to be filled.
    static Result<Catalog> create(std::uint32_t face_count, std::span<const Group> groups,
                                  const Allocator& allocator) noexcept;

    /// The columns after `faces`, lent to the sort that fills it.
    SortMemory sort_memory() const noexcept;

    /// Fills `slots` and `group_slots` from `faces`.
    Result<void> index_slots(const Resources& resources) const noexcept;

    double rank_of_slot(std::uint32_t slot) const noexcept {
        if (slot >= erodible_count) return std::numeric_limits<double>::infinity();
        return ranks.empty() ? even_rank(slot, erodible_count) : ranks[slot];
    }

    double rank_of_face(std::uint32_t face) const noexcept {
        return face < face_count ? rank_of_slot(slots[face]) : std::numeric_limits<double>::quiet_NaN();
    }

    std::uint32_t submesh_of(std::uint32_t face) const noexcept {
        return face < face_count ? groups[find_group(groups, face)].submesh : submesh_count;
    }

    /// How many faces are gone at a progress in 0..1.
    std::uint32_t gone_at(double progress) const noexcept {
        if (ranks.empty()) return even_ranks_below(progress, erodible_count);
        return static_cast<std::uint32_t>(std::ranges::lower_bound(ranks, progress) - ranks.begin());
    }

    /// The slot of a group's n-th face to erode.
    std::uint32_t group_slot(const Group& group, std::uint32_t n) const noexcept {
        return group_slots == nullptr ? n : group_slots[group.first_face + n];
    }

    /// How many of a group's faces are in the slots below `slot`.
    std::uint32_t group_faces_below(const Group& group, std::uint32_t slot) const noexcept;
};

/// Refuses a batch that holds a NaN.
Result<void> check_progress(std::span<const double> progress) noexcept;

/// The library's way into its own public types.
struct Access {
    static CatalogData& data(const Catalog& catalog) noexcept { return *catalog.data_; }
    static const CatalogData& data(const Change& change) noexcept { return *change.data_; }
    static Catalog adopt(CatalogData* data) noexcept { return Catalog{data}; }

    static Change change(const CatalogData& data, std::uint32_t gone_before,
                         std::uint32_t gone_after) noexcept {
        Change change;
        change.data_ = &data;
        change.from_ = gone_before;
        change.to_ = gone_after;
        return change;
    }

    /// The change that takes `count` slots from `first_slot` away, or brings them back.
    static Change change_of_slots(const CatalogData& data, std::uint32_t first_slot, std::uint32_t count,
                                  bool is_knit) noexcept {
        const std::uint32_t end = first_slot + count;
        return is_knit ? change(data, end, first_slot) : change(data, first_slot, end);
    }

    /// `set_progress`, inline for the batched passes, and for a progress known to be in 0..1.
    static Change move_to(Surface& surface, double progress) noexcept {
        const CatalogData& data = *surface.catalog_.data_;
        const std::uint32_t before = std::exchange(surface.gone_count_, data.gone_at(progress));
        surface.progress_ = progress;
        return change(data, before, surface.gone_count_);
    }

    static DrawRanges ranges(const CatalogData& data, std::uint32_t first_slot,
                             std::uint32_t end_slot) noexcept {
        DrawRanges ranges;
        ranges.data_ = &data;
        ranges.first_slot_ = first_slot;
        ranges.end_slot_ = end_slot;
        return ranges;
    }
};

}  // namespace mordant::detail
