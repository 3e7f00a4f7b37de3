#include "mordant/surface.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "src/base/fail.hpp"
#include "src/catalog/access.hpp"

namespace mordant {

using namespace detail;

static_assert(sizeof(Surface) < 64);

Result<void> Surface::set_catalog(const Catalog& catalog) noexcept {
    const Baked& next = Access::baked(catalog);
    const Baked& now = Access::baked(catalog_);
    if (catalog == catalog_) return {};
    if (next.face_count != now.face_count || catalog.fingerprint() != catalog_.fingerprint())
        return fail(ErrorCode::invalid_argument,
                    "the catalog is of another mesh: its indices or submeshes differ");
    const std::span gone{now.faces.data(), gone_count_};
    if (next.gone_at(progress_) != gone_count_ ||
        (!std::ranges::equal(gone, std::span{next.faces.data(), gone_count_}) &&
         !std::ranges::all_of(gone, [&](std::uint32_t face) { return next.slots[face] < gone_count_; }))) {
        return fail(ErrorCode::wrong_state, "the catalog has other faces gone at progress ", progress_);
    }
    catalog_ = catalog;
    return {};
}

DrawRanges Surface::edge_ranges(double width) const noexcept {
    const CatalogData& data = Access::data(catalog_);
    if (std::isnan(width) || width <= 0) return {};
    return Access::ranges(data, gone_count_,
                          data.baked.gone_at(std::min(progress_ + std::min(width, progress_), 1.0)));
}

Result<Change> Surface::set_progress(double progress) noexcept {
    if (std::isnan(progress)) return fail(ErrorCode::not_finite, "progress is NaN");
    return Access::move_to(*this, std::clamp(progress, 0.0, 1.0));
}

Result<Change> Surface::set_gone_count(std::uint32_t count) noexcept {
    auto progress = Access::baked(catalog_).progress_at(count);
    if (!progress) return pass(progress);
    return Access::move_to(*this, *progress);
}

bool Surface::is_present(std::uint32_t face) const noexcept {
    const CatalogData& data = Access::data(catalog_);
    return face < data.baked.face_count && data.baked.slots[face] >= gone_count_;
}

DrawRanges Surface::draw_ranges() const noexcept {
    const CatalogData& data = Access::data(catalog_);
    return Access::ranges(data, gone_count_, data.baked.face_count);
}

Result<void> detail::check_progress(std::span<const double> progress) noexcept {
    for (std::size_t i = 0; i < progress.size(); ++i) {
        if (std::isnan(progress[i]))
            return fail(ErrorCode::not_finite, "the progress of surface ", i, " is NaN");
    }
    return {};
}

Result<void> set_progress(std::span<Surface> surfaces, std::span<const double> progress,
                          std::span<Change> changes) noexcept {
    if (progress.size() != surfaces.size() || (!changes.empty() && changes.size() != surfaces.size())) {
        return fail(ErrorCode::invalid_argument, "there are ", surfaces.size(), " surfaces, ",
                    progress.size(), " progress values and ", changes.size(), " changes");
    }
    if (auto ok = check_progress(progress); !ok) return ok;
    for (std::size_t i = 0; i < surfaces.size(); ++i) {
        const Change change = Access::move_to(surfaces[i], std::clamp(progress[i], 0.0, 1.0));
        if (!changes.empty()) changes[i] = change;
    }
    return {};
}

}  // namespace mordant
