// A stable distribution sort. Scores are counted into so many bins that few share one; the exact scores then
// settle each bin, by insertion or, in a crowded bin, by the same sort over its own narrower span.
#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <functional>
#include <numeric>

#include "simd/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/sort.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace mordant::simd::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

constexpr std::size_t bins_per_score = 3;
constexpr std::size_t longest_cached_run =
    32768;  // Longer runs are first cut into pieces that fit the cache.
constexpr std::size_t longest_insertion = 12;
constexpr int deepest_even_split = 2;

struct Run {
    double* scores;
    std::uint32_t* faces;

    Run from(std::size_t first) const { return {scores + first, faces + first}; }
};

struct Workspace {
    std::uint32_t* bins;  // One for each score.
    void* places;         // Each score's, within its bin.
    void* starts;         // One for each bin.
};

HWY_INLINE std::size_t bin_count(std::size_t count) {
    return hwy::RoundUpTo(count > longest_cached_run ? count / 1024 : count * bins_per_score, 8);
}

template <class D>
HWY_INLINE std::size_t bin_vectors(D d, const double* scores, std::size_t first, std::size_t count, Bins bins,
                                   std::uint32_t* out) {
    const hn::Rebind<std::int32_t, D> di;
    const auto last = hn::Set(d, static_cast<double>(bins.count - 1));
    std::size_t i = first;
    for (; i + hn::Lanes(d) <= count; i += hn::Lanes(d)) {
        const auto place =
            hn::Mul(hn::Sub(hn::LoadU(d, scores + i), hn::Set(d, bins.low)), hn::Set(d, bins.per_score));
        hn::StoreU(hn::DemoteTo(di, hn::Min(hn::Max(place, hn::Zero(d)), last)), di,
                   reinterpret_cast<std::int32_t*>(out + i));
    }
    return i;
}

void bin_evenly(const double* scores, std::size_t count, const Bins& bins, std::uint32_t* out) {
    const std::size_t done = bin_vectors(hn::ScalableTag<double>(), scores, 0, count, bins, out);
    bin_vectors(hn::CappedTag<double, 1>(), scores, done, count, bins, out);
}

/// An integer that orders as the score does, with -0 equal to +0.
HWY_INLINE std::uint64_t ordered_bits(double score) {
    const auto bits = std::bit_cast<std::uint64_t>(score + 0.0);
    return (bits >> 63U) != 0 ? ~bits : bits | (std::uint64_t{1} << 63U);
}

/// Maps scores to bins, never out of order. Even bins suit scores as they come. Bins of the scores' bits
/// take over where those fail, and bound the depth, since each level uses up some of the 64.
class Binning {
public:
    Binning(double low, double high, std::size_t count, int depth)
        : even_{low, static_cast<double>(count) / (high - low), static_cast<std::uint32_t>(count)},
          by_bits_(depth > deepest_even_split || !std::isnormal(even_.per_score)) {
        while (by_bits_ && ((ordered_bits(high) - ordered_bits(low)) >> shift_) >= count) ++shift_;
    }

    void assign(const double* scores, std::size_t count, std::uint32_t* out) const {
        if (!by_bits_) {
            bin_evenly(scores, count, even_, out);
            return;
        }
        const std::uint64_t low = ordered_bits(even_.low);
        for (std::size_t i = 0; i < count; ++i) {
            out[i] = static_cast<std::uint32_t>((ordered_bits(scores[i]) - low) >> shift_);
        }
    }

    std::uint32_t operator()(double score) const {
        std::uint32_t bin = 0;
        assign(&score, 1, &bin);
        return bin;
    }

private:
    Bins even_;
    bool by_bits_;
    unsigned shift_ = 0;
};

HWY_INLINE std::array<double, 2> span_of(const double* scores, std::size_t count) {
    const hn::ScalableTag<double> d;
    const std::size_t lanes = hn::Lanes(d);
    auto low = hn::LoadU(d, scores + count - lanes);
    auto high = low;
    for (std::size_t i = 0; i + lanes <= count; i += lanes) {
        low = hn::Min(low, hn::LoadU(d, scores + i));
        high = hn::Max(high, hn::LoadU(d, scores + i));
    }
    return {hn::GetLane(hn::MinOfLanes(d, low)), hn::GetLane(hn::MaxOfLanes(d, high))};
}

template <class Count>
HWY_INLINE void counts_to_starts(Count* counts, std::size_t size) {
#if HWY_TARGET == HWY_SCALAR
    std::exclusive_scan(counts, counts + size, counts, Count{0}, std::plus<Count>());
#else
    constexpr std::size_t lanes = 16 / sizeof(Count);
    const hn::FixedTag<Count, lanes> d;
    auto total = hn::Zero(d);
    for (std::size_t i = 0; i < size; i += lanes) {
        const auto own = hn::LoadU(d, counts + i);
        auto sums = hn::Add(own, hn::ShiftLeftLanes<1>(d, own));
        sums = hn::Add(sums, hn::ShiftLeftLanes<2>(d, sums));
        if constexpr (lanes == 8) sums = hn::Add(sums, hn::ShiftLeftLanes<4>(d, sums));
        hn::StoreU(hn::Add(total, hn::Sub(sums, own)), d, counts + i);
        total = hn::Add(total, hn::Broadcast<lanes - 1>(sums));
    }
#endif
}

/// Copies `run` to `out` in the order of `work.bins`. Narrow counts take less of the cache, and sum faster.
template <class Count>
HWY_INLINE void distribute(Run run, Run out, std::size_t count, std::size_t bins, Workspace work) {
    auto* places = static_cast<Count*>(work.places);
    auto* starts = static_cast<Count*>(work.starts);
    std::memset(starts, 0, bins * sizeof(Count));
    for (std::size_t i = 0; i < count; ++i) places[i] = starts[work.bins[i]]++;
    counts_to_starts(starts, bins);
    for (std::size_t i = 0; i < count; ++i) {
        const std::size_t place = std::size_t{starts[work.bins[i]]} + places[i];
        out.scores[place] = run.scores[i];
        out.faces[place] = run.faces[i];
    }
}

/// Moves item `i` back to its place among those before it, by at most `longest_insertion` steps. Returns
/// whether that was enough.
HWY_INLINE bool insert(Run run, std::size_t i) {
    const double score = run.scores[i];
    const std::uint32_t face = run.faces[i];
    const std::size_t stop = i - std::min(i, longest_insertion);
    for (; i > stop && score < run.scores[i - 1]; --i) {
        run.scores[i] = run.scores[i - 1];
        run.faces[i] = run.faces[i - 1];
    }
    run.scores[i] = score;
    run.faces[i] = face;
    return i == 0 || !(score < run.scores[i - 1]);
}

/// Finds the scores that are below the one before them, 64 at a time, which spares a mispredicted branch for
/// each. Between calls, the scores from the next `i` on must not change.
class Descents {
public:
    Descents(const double* scores, std::size_t count) : scores_(scores), count_(count) {}

    /// The first from `i` on, or the count.
    HWY_INLINE std::size_t next(std::size_t i) {
        if (i >= count_ || scores_[i] < scores_[i - 1]) return i;
        bits_ &= bits_ - 1;
        while (bits_ != 0 && end_ - 64 + first_bit() < i) bits_ &= bits_ - 1;
        while (bits_ == 0) {
            i = std::max(i, end_);
            if (i + 64 > count_) break;
            const hn::CappedTag<double, 8> d;
            for (std::size_t j = 0; j < 64; j += hn::Lanes(d)) {
                std::uint8_t mask[8];
                hn::StoreMaskBits(d, hn::Lt(hn::LoadU(d, scores_ + i + j), hn::LoadU(d, scores_ + i + j - 1)),
                                  mask);
                bits_ |= std::uint64_t{mask[0]} << j;
            }
            end_ = i + 64;
        }
        if (bits_ != 0) return end_ - 64 + first_bit();
        while (i < count_ && !(scores_[i] < scores_[i - 1])) ++i;
        return i;
    }

private:
    std::size_t first_bit() const { return static_cast<std::size_t>(std::countr_zero(bits_)); }

    const double* scores_;
    std::size_t count_;
    std::size_t end_ = 0;  // Of the 64 that `bits_` covers. Its lowest bit is one already found.
    std::uint64_t bits_ = 0;
};

/// Sorts `run`, using `spare` of the same length. The sorted scores are copied back only below the top.
// NOLINTNEXTLINE(misc-no-recursion): Binning bounds the depth.
void sort_level(Run run, Run spare, std::size_t count, Workspace work, int depth) {
    if (count <= longest_insertion) {
        for (std::size_t i = 1; i < count; ++i) insert(run, i);
        return;
    }
    const auto [low, high] = span_of(run.scores, count);
    if (low == high) return;

    const std::size_t bins = bin_count(count);
    const Binning binning(low, high, bins, depth);
    binning.assign(run.scores, count, work.bins);
    if (count <= longest_cached_run) {
        distribute<std::uint16_t>(run, spare, count, bins, work);
    } else {
        distribute<std::uint32_t>(run, spare, count, bins, work);
    }

    Descents descents(spare.scores, count);
    for (std::size_t i = descents.next(1); i < count; i = descents.next(i + 1)) {
        if (insert(spare, i)) continue;
        const std::uint32_t crowded = binning(spare.scores[i]);
        const double* first = std::partition_point(spare.scores, spare.scores + i,
                                                   [&](double score) { return binning(score) < crowded; });
        const double* end = std::partition_point(spare.scores + i, spare.scores + count,
                                                 [&](double score) { return binning(score) == crowded; });
        const auto start = static_cast<std::size_t>(first - spare.scores);
        const auto length = static_cast<std::size_t>(end - first);
        sort_level(spare.from(start), run.from(start), length, work, depth + 1);
        i = start + length - 1;
    }
    std::copy_n(spare.faces, count, run.faces);
    if (depth > 0) std::copy_n(spare.scores, count, run.scores);
}

std::size_t scratch_size(std::size_t count) {
    const std::size_t bins = std::max(bin_count(count), bin_count(std::min(count, longest_cached_run)));
    return hwy::RoundUpTo(count * (sizeof(double) + 3 * sizeof(std::uint32_t)) + bins * sizeof(std::uint32_t),
                          64);
}

void sort_top(double* scores, std::uint32_t* faces, std::size_t count, std::byte* scratch) {
    auto* spare_scores = reinterpret_cast<double*>(scratch);
    auto* words = reinterpret_cast<std::uint32_t*>(spare_scores + count);
    sort_level({scores, faces}, {spare_scores, words}, count,
               {words + count, words + 2 * count, words + 3 * count}, 0);
}

}  // namespace mordant::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mordant::simd {

HWY_EXPORT(bin_evenly);
HWY_EXPORT(sort_top);

void assign_bins(const double* scores, std::size_t count, const Bins& bins, std::uint32_t* out) {
    HWY_DYNAMIC_DISPATCH(bin_evenly)(scores, count, bins, out);
}

std::size_t sort_scratch_size(std::size_t count) {
    return HWY_STATIC_DISPATCH(scratch_size)(count);
}

void sort_run(double* scores, std::uint32_t* faces, std::size_t count, std::byte* scratch) {
    HWY_DYNAMIC_DISPATCH(sort_top)(scores, faces, count, scratch);
}

}  // namespace mordant::simd
#endif
