// Ranks that are not evenly spaced.
#include <algorithm>
#include <numeric>

#include "src/core/effects/effects.hpp"
#include "src/core/memory.hpp"

namespace mordant::detail {
namespace {

/// Keeps a face of no area from a rank of 0 or 1.
constexpr double rank_margin = 0x1p-53;

/// Returns the slot of the first.
std::uint32_t move_anchors_last(const CatalogData& data, std::uint32_t first, std::uint32_t* spare) {
    std::uint32_t* held = spare;
    std::uint32_t end = first;
    for (const std::uint32_t face : std::span{data.faces + first, data.erodible_count - first}) {
        (data.traits->is_anchor[face] ? *held++ : data.faces[end++]) = face;
    }
    std::copy(spare, held, data.faces + end);
    return end;
}

/// Gives each face the middle of its share of the progress that is left. Sums run in slot order on one
/// thread, so that they round alike everywhere.
void space_ranks(CatalogData& data, const CatalogData* before, std::uint32_t first) {
    const Traits& traits = *data.traits;
    const std::span<double> ranks = data.ranks;
    for (std::size_t slot = 0; slot < ranks.size(); ++slot)
        ranks[slot] = traits.pace == Pace::area ? traits.areas[data.faces[slot]] : 1;
    const std::span<double> rest = ranks.subspan(first);
    const double gone = std::accumulate(ranks.begin(), ranks.begin() + first, 0.0);
    double left = std::accumulate(rest.begin(), rest.end(), 0.0);
    double start = left == 0 ? 0 : gone / (gone + left);

    // A hit must take no face at the progress that it happens at, which is at most the next one's old rank.
    double lowest = rank_margin;
    if (before != nullptr) {
        std::copy_n(before->ranks.begin(), first, ranks.begin());
        if (rest.empty()) return;
        lowest = before->ranks[first];
        // Pieces put the share that is gone ahead of the progress.
        if (traits.has_anchors() || left == 0) start = lowest;
    }
    if (left == 0) {
        std::ranges::fill(rest, 1);
        left = static_cast<double>(rest.size());
    }
    for (double passed = 0; double& rank : rest) {
        const double weight = rank;
        lowest = rank =
            std::clamp(start + (1 - start) * ((passed + weight / 2) / left), lowest, 1 - rank_margin);
        passed += weight;
    }
}

}  // namespace

Result<void> apply_traits(CatalogData& data, const CatalogData* before, std::uint32_t first,
                          const Allocator& allocator) noexcept {
    if (!data.traits) return {};
    const Traits& traits = *data.traits;
    data.erodible_count = data.face_count - traits.permanent_count;
    if (traits.areas.empty()) return {};

    if (!allocate(data.ranks, data.erodible_count, allocator)) return out_of_memory();
    const std::uint32_t first_held = traits.has_anchors() ? move_anchors_last(data, first, data.slots) : 0;
    space_ranks(data, before, first);
    if (!traits.has_anchors()) return {};

    std::span<const Piece> inherited;
    if (before != nullptr)
        inherited = {before->pieces.begin(),
                     std::ranges::lower_bound(before->pieces, first, {}, &Piece::first_slot)};
    if (!cut_pieces(data, inherited, first, first_held, allocator)) return out_of_memory();
    return {};
}

}  // namespace mordant::detail
