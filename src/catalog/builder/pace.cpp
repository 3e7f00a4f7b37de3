// Ranks that are not evenly spaced.
#include <algorithm>
#include <numeric>

#include "src/catalog/builder/stages.hpp"

namespace mordant::detail {

std::uint32_t move_anchors_last(const Timeline& timeline, const Topology& topology, std::uint32_t first,
                                std::span<std::uint32_t> scratch) noexcept {
    std::uint32_t* held = scratch.data();
    std::uint32_t end = first;
    for (const std::uint32_t face : timeline.faces.first(timeline.ranks.size()).subspan(first)) {
        (topology.is_anchor[face] != 0 ? *held++ : timeline.faces[end++]) = face;
    }
    std::copy(scratch.data(), held, timeline.faces.data() + end);
    return end;
}

// Each face gets the middle of its share of the progress that is left. Sums run in slot order on one thread,
// so that they round alike everywhere.
void space_ranks(const Timeline& timeline, const Topology& topology, Pace pace, const Past& past) noexcept {
    const std::span<double> ranks = timeline.ranks;
    const Baked* before = past.catalog != nullptr ? &past.catalog->baked : nullptr;
    const std::uint32_t first = past.gone;
    double largest = 0;
    for (std::size_t slot = 0; slot < ranks.size(); ++slot) {
        ranks[slot] = pace == Pace::area ? topology.areas[timeline.faces[slot]] : 1;
        largest = std::max(largest, ranks[slot]);
    }
    const std::span<double> rest = ranks.subspan(first);
    double gone = std::accumulate(ranks.data(), ranks.data() + first, 0.0);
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
        start = before->has_anchors ? before->ranks[first] : std::max(start, before->ranks[first]);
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

}  // namespace mordant::detail
