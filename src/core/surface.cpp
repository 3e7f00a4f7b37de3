#include "mordant/surface.hpp"

#include <algorithm>
#include <cmath>

#include "src/core/catalog_data.hpp"
#include "src/core/fail.hpp"

namespace mordant {

using namespace detail;

static_assert(sizeof(Surface) < 64);

Face Change::operator[](std::uint32_t i) const noexcept {
    const std::uint32_t slot = is_knit() ? from_ - 1 - i : from_ + i;
    return {data_->faces[slot], data_->centroids[slot], data_->normals[slot]};
}

Result<Change> Surface::set_progress(double progress) noexcept {
    if (std::isnan(progress)) return fail(ErrorCode::not_finite, "progress is NaN");
    return Access::move_to(*this, std::clamp(progress, 0.0, 1.0));
}

bool Surface::is_present(std::uint32_t face) const noexcept {
    const CatalogData& data = Access::data(catalog_);
    return face < data.face_count && data.slots[face] >= gone_count_;
}

DrawRanges Surface::draw_ranges() const noexcept {
    const CatalogData& data = Access::data(catalog_);
    return Access::ranges(data, gone_count_, data.face_count);
}

Result<void> set_progress(std::span<Surface> surfaces, std::span<const double> progress,
                          std::span<Change> changes) noexcept {
    if (progress.size() != surfaces.size() || (!changes.empty() && changes.size() != surfaces.size())) {
        return fail(ErrorCode::invalid_argument, "there are ", surfaces.size(), " surfaces, ",
                    progress.size(), " progress values and ", changes.size(), " changes");
    }
    for (std::size_t i = 0; i < progress.size(); ++i) {
        if (std::isnan(progress[i]))
            return fail(ErrorCode::not_finite, "the progress of surface ", i, " is NaN");
    }
    for (std::size_t i = 0; i < surfaces.size(); ++i) {
        const Change change = Access::move_to(surfaces[i], std::clamp(progress[i], 0.0, 1.0));
        if (!changes.empty()) changes[i] = change;
    }
    return {};
}

}  // namespace mordant
