// Ranks that are not evenly spaced.
#include <algorithm>
#include <numeric>

#include "src/base/memory.hpp"
#include "src/catalog/effects.hpp"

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
    double largest = 0;
    for (std::size_t slot = 0; slot < ranks.size(); ++slot) {
        ranks[slot] = traits.pace == Pace::area ? traits.areas[data.faces[slot]] : 1;
        largest = std::max(largest, ranks[slot]);
    }
    const std::span<double> rest = ranks.subspan(first);
    double gone = std::accumulate(ranks.begin(), ranks.begin() + first, 0.0);
    double left = std::accumulate(rest.begin(), rest.end(), 0.0);
    if (before != nullptr) std::copy_n(before->ranks.begin(), first, ranks.begin());
    if (rest.empty()) return;
    if (left == 0) {
        std::ranges::fill(rest, 1);
        left = static_cast<double>(rest.size());
        gone = 0;
        largest = 2 * left;  // No area is left to fall behind.
    }

    const double total = gone + left;
    const double first_middle = rest[0] / 2;
    double start = (gone + first_middle) / total;
    if (before != nullptr) {
        // A hit must take no face at the progress that it happens at, which may be up to the next one's old
        // rank. Pieces put the share that is gone ahead of the progress, and waiting for it would be a pause.
        start = traits.has_anchors() ? before->ranks[first] : std::max(start, before->ranks[first]);
    }
    double lowest = std::clamp(start, rank_margin, 1 - rank_margin);
    for (double passed = 0; double& rank : rest) {
        const double weight = rank;
        const double share = (passed + weight / 2 - first_middle) / (left - first_middle);
        // A late start is made up gradually, but never leaves erosion more than half a face behind.
        const double latest = (gone + passed + largest / 2) / total;
        lowest = rank = std::clamp(std::min(start + (1 - start) * share, latest), lowest, 1 - rank_margin);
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
