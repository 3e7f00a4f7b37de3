// The library's way into its own public types.
#pragma once

#include <utility>

#include "mordant/surface.hpp"
#include "src/catalog/data.hpp"

namespace mordant::detail {

/// Refuses a batch that holds a NaN.
Result<void> check_progress(std::span<const double> progress) noexcept;

struct Access {
    static CatalogData& data(const Catalog& catalog) noexcept { return *catalog.data_; }
    static const CatalogData& data(const Change& change) noexcept { return *change.data_; }
    static const Baked& baked(const Catalog& catalog) noexcept { return catalog.data_->baked; }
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
        const std::uint32_t before = std::exchange(surface.gone_count_, data.baked.gone_at(progress));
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
