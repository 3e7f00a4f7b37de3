// Ranks that are not evenly spaced.
#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

#include "src/base/parallel.hpp"
#include "src/catalog/builder/stages.hpp"

namespace mordant::detail {
namespace {

/// Gives each face the middle of its share of the progress that is left.
struct Spacing {
    double gone = 0;  ///< These two are sums of weights.
    double left = 0;
    double largest = 0;
    double first_middle = 0;
    double start = 0;  ///< The first rank.

    /// Turns a block of weights into ranks, and returns `passed`, the sum of those before, with them added.
    /// Every step is monotonic, so ranks never fall.
    double space(std::span<double> block, double passed) const {
        std::array<double, simd::block_size> before;
        for (std::size_t i = 0; i < block.size(); ++i) before[i] = std::exchange(passed, passed + block[i]);
        const Spacing own = *this;  // A copy that the stores cannot alias.
        const double lowest = std::clamp(start, rank_margin, 1 - rank_margin);
        for (std::size_t i = 0; i < block.size(); ++i) {
            const double share =
                (before[i] + block[i] / 2 - own.first_middle) / (own.left - own.first_middle);
            // A late start is made up gradually, but never leaves erosion more than half a face behind.
            const double latest = (own.gone + before[i] + own.largest / 2) / (own.gone + own.left);
            const double rank = std::min(own.start + (1 - own.start) * share, latest);
            block[i] = std::min(std::max(rank, lowest), 1 - rank_margin);
        }
        return passed;
    }
};

/// Returns the largest.
double weigh(const Timeline& timeline, std::span<const double> areas, const JobSystem& jobs) {
    const Chunks chunks(static_cast<std::uint32_t>(timeline.ranks.size()));
    std::array<double, max_tasks> largest{};
    run_tasks(jobs, chunks.count(), [&](std::uint32_t chunk) {
        double most = 0;
        for (std::uint32_t slot = chunks.start(chunk), end = chunks.start(chunk + 1); slot < end; ++slot)
            most = std::max(most, timeline.ranks[slot] = areas.empty() ? 1 : areas[timeline.faces[slot]]);
        largest[chunk] = most;
    });
    return std::ranges::max(largest);
}

}  // namespace

std::uint32_t move_anchors_last(const Timeline& timeline, const Topology& topology, std::uint32_t first,
                                std::span<std::uint32_t> scratch) noexcept {
    const std::uint8_t* const is_anchor = topology.is_anchor.data();
    std::uint32_t* held = scratch.data();
    std::uint32_t end = first;
    for (const std::uint32_t face : timeline.faces.first(timeline.ranks.size()).subspan(first)) {
        // Both, and one is kept, since a branch could not be predicted.
        *held = timeline.faces[end] = face;
        held += is_anchor[face];
        end += 1U - is_anchor[face];
    }
    std::copy(scratch.data(), held, timeline.faces.data() + end);
    return end;
}

// Sums run in slot order on one thread, so that they round alike everywhere.
void space_ranks(const Timeline& timeline, const Topology& topology, Pace pace, const Past& past,
                 const JobSystem& jobs) noexcept {
    const std::span<double> ranks = timeline.ranks;
    const Baked* before = past.catalog != nullptr ? &past.catalog->baked : nullptr;
    const std::uint32_t first = past.gone;
    Spacing spacing;
    spacing.largest = weigh(timeline, pace == Pace::area ? topology.areas : std::span<double>{}, jobs);
    spacing.gone = std::accumulate(ranks.data(), ranks.data() + first, 0.0);
    if (before != nullptr) std::copy_n(before->ranks.begin(), first, ranks.begin());
    const std::span<double> rest = ranks.subspan(first);
    if (rest.empty()) return;
    const bool has_no_area = std::ranges::all_of(rest, [](double weight) { return weight == 0; });
    if (has_no_area) {
        std::ranges::fill(rest, 1);
        spacing = {.largest = 2 * static_cast<double>(rest.size())};  // No area is left to fall behind.
    }

    const Chunks chunks(static_cast<std::uint32_t>(rest.size()));
    std::array<double, max_tasks + 1> passed{};
    for (std::uint32_t chunk = 0; chunk < chunks.count(); ++chunk) {
        const std::uint32_t end = chunks.start(chunk + 1);
        passed[chunk + 1] =
            pace == Pace::area ? std::accumulate(&rest[chunks.start(chunk)], rest.data() + end, passed[chunk])
                               : end;
    }
    spacing.left = passed[chunks.count()];
    spacing.first_middle = rest[0] / 2;
    spacing.start = (spacing.gone + spacing.first_middle) / (spacing.gone + spacing.left);
    if (before != nullptr) {
        // A hit must take no face at the progress that it happens at, which may be up to the next one's old
        // rank. Pieces put the share that is gone ahead of the progress, and waiting for it would be a pause.
        const double next = before->ranks[first];
        spacing.start = before->has_anchors ? next : std::max(spacing.start, next);
    }
    run_tasks(jobs, chunks.count(), [&](std::uint32_t chunk) {
        double sum = passed[chunk];
        chunks.for_each_block(chunk, [&](std::uint32_t slot, std::uint32_t count) {
            sum = spacing.space(rest.subspan(slot, count), sum);
        });
    });
}

}  // namespace mordant::detail
