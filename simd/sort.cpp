// A stable distribution sort. Each face is packed with a short key that never falls as its score rises, and
// two counting passes sort the keys. The exact scores then settle the faces that share one: by insertion or,
// where they are many, by the same sort over their own narrower span.
#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <numeric>

#include "simd/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/sort.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace mordant::simd::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

constexpr std::size_t longest_insertion = 12;
constexpr int deepest_even_split = 2;

template <class D>
HWY_INLINE hn::Vec<D> climb(D d, hn::Vec<D> scores, const Ramp& ramp) {
    const auto place = hn::Mul(hn::Sub(scores, hn::Set(d, ramp.low)), hn::Set(d, ramp.per_score));
    return hn::Min(hn::Max(place, hn::Zero(d)), hn::Set(d, ramp.height));
}

template <class D>
HWY_INLINE std::size_t key_vectors(D d, const double* scores, std::size_t first, std::size_t count,
                                   std::span<const Ramp> ramps, std::uint32_t* keys) {
    const hn::Rebind<std::int32_t, D> di;
    const Ramp lowest = ramps[0];
    std::size_t i = first;
    for (; i + hn::Lanes(d) <= count; i += hn::Lanes(d)) {
        const auto score = hn::LoadU(d, scores + i);
        auto key = climb(d, score, lowest);
        for (const Ramp& ramp : ramps.subspan(1)) key = hn::Add(key, climb(d, score, ramp));
        hn::StoreU(hn::DemoteTo(di, key), di, reinterpret_cast<std::int32_t*>(keys + i));
    }
    return i;
}

void key_evenly(const double* scores, std::size_t count, std::span<const Ramp> ramps, std::uint32_t* keys) {
    const std::size_t done = key_vectors(hn::ScalableTag<double>(), scores, 0, count, ramps, keys);
    key_vectors(hn::CappedTag<double, 1>(), scores, done, count, ramps, keys);
}

/// An integer that orders as the score does, with -0 equal to +0.
HWY_INLINE std::uint64_t ordered_bits(double score) {
    const auto bits = std::bit_cast<std::uint64_t>(score + 0.0);
    return (bits >> 63U) != 0 ? ~bits : bits | (std::uint64_t{1} << 63U);
}

HWY_INLINE std::array<double, 2> span_of(const double* scores, std::size_t count) {
    const hn::CappedTag<double, 8> d;
    const std::size_t lanes = hn::Lanes(d);
    auto low = hn::LoadU(d, scores + count - lanes);
    auto high = low;
    for (std::size_t i = 0; i + lanes <= count; i += lanes) {
        low = hn::Min(low, hn::LoadU(d, scores + i));
        high = hn::Max(high, hn::LoadU(d, scores + i));
    }
    // Not `MinOfLanes`: on the portable target it makes infinity, the score of `never`, finite.
    std::array<double, 16> ends;
    hn::StoreU(low, d, ends.data());
    hn::StoreU(high, d, ends.data() + lanes);
    const auto [least, most] = std::ranges::minmax(std::span{ends}.first(2 * lanes));
    return {least, most};
}

/// Returns false, and writes nothing, if the scores are all equal. Even keys suit scores as they come. Keys
/// from the scores' bits take over where those fail, and bound the depth, since each level uses up some of
/// the 64.
HWY_INLINE bool key_over_span(const double* scores, std::size_t count, int depth, std::uint32_t* keys) {
    const auto [low, high] = span_of(scores, count);
    if (low == high) return false;
    constexpr double height = (1U << sorted_key_bits) - 1;
    const Ramp ramp{low, height / (high - low), height};
    if (depth <= deepest_even_split && std::isnormal(ramp.per_score)) {
        key_evenly(scores, count, {&ramp, 1}, keys);
        return true;
    }
    const std::uint64_t lowest = ordered_bits(low);
    const int unused = std::countl_zero(ordered_bits(high) - lowest);
    for (std::size_t i = 0; i < count; ++i)
        keys[i] = static_cast<std::uint32_t>((ordered_bits(scores[i]) - lowest) << unused >>
                                             (64 - sorted_key_bits));
    return true;
}

HWY_INLINE void counts_to_starts(std::uint32_t* counts, std::size_t size) {
#if HWY_TARGET == HWY_SCALAR
    std::exclusive_scan(counts, counts + size, counts, 0U);
#else
    const hn::FixedTag<std::uint32_t, 4> d;
    auto total = hn::Zero(d);
    for (std::size_t i = 0; i < size; i += 4) {
        const auto own = hn::LoadU(d, counts + i);
        auto sums = hn::Add(own, hn::ShiftLeftLanes<1>(d, own));
        sums = hn::Add(sums, hn::ShiftLeftLanes<2>(d, sums));
        hn::StoreU(hn::Add(total, hn::Sub(sums, own)), d, counts + i);
        total = hn::Add(total, hn::Broadcast<3>(sums));
    }
#endif
}

/// Sorts by the top two digits of the key, and returns how many bits lie below them.
template <unsigned DigitBits>
HWY_NOINLINE unsigned sort_digits(Keyed* items, Keyed* spare, std::size_t count) {
    constexpr unsigned below = 32 + sorted_key_bits - 2 * DigitBits;
    constexpr std::size_t digits = 1U << DigitBits;
    if (std::is_sorted(items, items + count)) return below;
    const auto low = [](Keyed item) { return static_cast<std::size_t>(item >> below) % digits; };
    const auto high = [](Keyed item) {
        return static_cast<std::size_t>(item >> (below + DigitBits)) % digits;
    };
    std::array<std::uint32_t, digits> lows{};
    std::array<std::uint32_t, digits> highs{};
    HWY_UNROLL(4)
    for (const Keyed item : std::span{items, count}) {
        ++lows[low(item)];
        ++highs[high(item)];
    }
    counts_to_starts(lows.data(), digits);
    counts_to_starts(highs.data(), digits);
    HWY_UNROLL(4)
    for (const Keyed item : std::span{items, count}) spare[lows[low(item)]++] = item;
    HWY_UNROLL(4)
    for (const Keyed item : std::span{spare, count}) items[highs[high(item)]++] = item;
    return below;
}

/// Wider digits leave fewer ties, but have more counts to clear and sum.
HWY_INLINE unsigned sort_keys(Keyed* items, Keyed* spare, std::size_t count) {
    if (count > 600) return sort_digits<10>(items, spare, count);
    return count > 80 ? sort_digits<8>(items, spare, count) : sort_digits<6>(items, spare, count);
}

HWY_INLINE void sort_by_insertion(const double* scores, std::uint32_t* faces, std::size_t count) {
    for (std::size_t next = 1; next < count; ++next) {
        const std::uint32_t face = faces[next];
        std::size_t i = next;
        for (; i > 0 && scores[face] < scores[faces[i - 1]]; --i) faces[i] = faces[i - 1];
        faces[i] = face;
    }
}

void sort_level(const double* scores, std::uint32_t* faces, std::size_t count, Keyed* items, Keyed* spare,
                int depth);

/// Lists each place whose item has the same bits from `below` up as the one before. Returns how many.
HWY_INLINE std::size_t find_ties(const Keyed* items, std::size_t count, unsigned below, Keyed* places) {
    const hn::CappedTag<Keyed, 8> d;
    std::size_t found = 0;
    std::size_t first = 1;
    for (; first + 64 <= count; first += 64) {
        std::uint64_t ties = 0;
        for (std::size_t i = 0; i < 64; i += hn::Lanes(d)) {
            const auto changed =
                hn::Xor(hn::LoadU(d, items + first + i), hn::LoadU(d, items + first + i - 1));
            std::uint8_t mask[8];
            hn::StoreMaskBits(d, hn::Eq(hn::ShiftRightSame(changed, static_cast<int>(below)), hn::Zero(d)),
                              mask);
            ties |= std::uint64_t{mask[0]} << i;
        }
        for (; ties != 0; ties &= ties - 1)
            places[found++] = first + static_cast<unsigned>(std::countr_zero(ties));
    }
    for (; first < count; ++first) {
        places[found] = first;
        found += (items[first] ^ items[first - 1]) >> below == 0 ? 1 : 0;
    }
    return found;
}

// NOLINTNEXTLINE(misc-no-recursion): key_over_span bounds the depth.
void sort_items(const double* scores, std::uint32_t* faces, std::size_t count, Keyed* items, Keyed* spare,
                int depth) {
    const unsigned below = sort_keys(items, spare, count);
    for (std::size_t i = 0; i < count; ++i) faces[i] = static_cast<std::uint32_t>(items[i]);
    std::size_t ties = find_ties(items, count, below, spare);
    for (std::size_t i = ties - std::min<std::size_t>(ties, 256); i < ties; ++i) {
        hwy::Prefetch(scores + faces[spare[i] - 1]);
        hwy::Prefetch(scores + faces[spare[i]]);
    }
    // From the last, since a run's part of `spare` then lies past what is left of the list.
    while (ties != 0) {
        const auto end = static_cast<std::size_t>(spare[--ties]) + 1;
        std::size_t first = end - 2;
        for (; ties != 0 && spare[ties - 1] == first; --ties) --first;
        if (end - first <= longest_insertion) {
            sort_by_insertion(scores, faces + first, end - first);
        } else {
            sort_level(scores, faces + first, end - first, items + first, spare + first, depth + 1);
        }
    }
}

// NOLINTNEXTLINE(misc-no-recursion): as above.
void sort_level(const double* scores, std::uint32_t* faces, std::size_t count, Keyed* items, Keyed* spare,
                int depth) {
    auto* own_scores = reinterpret_cast<double*>(items);
    auto* keys = reinterpret_cast<std::uint32_t*>(spare);
    for (std::size_t i = 0; i < count; ++i) own_scores[i] = scores[faces[i]];
    if (!key_over_span(own_scores, count, depth, keys)) return;
    for (std::size_t i = 0; i < count; ++i) items[i] = keyed(keys[i], faces[i]);
    sort_items(scores, faces, count, items, spare, depth);
}

void sort_all(const double* scores, std::uint32_t* faces, std::size_t count, Keyed* scratch) {
    std::iota(faces, faces + count, 0U);
    if (count <= longest_insertion) {
        sort_by_insertion(scores, faces, count);
    } else {
        sort_level(scores, faces, count, scratch, scratch + count, 0);
    }
}

}  // namespace mordant::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mordant::simd {

HWY_EXPORT(key_evenly);
HWY_EXPORT(sort_items);
HWY_EXPORT(sort_all);

void make_keys(const double* scores, std::size_t count, std::span<const Ramp> ramps, std::uint32_t* keys) {
    HWY_DYNAMIC_DISPATCH(key_evenly)(scores, count, ramps, keys);
}

void sort_keyed(const double* scores, std::span<Keyed> items, Keyed* spare, std::uint32_t* faces) {
    HWY_DYNAMIC_DISPATCH(sort_items)(scores, faces, items.size(), items.data(), spare, 0);
}

void sort_scores(std::span<const double> scores, Keyed* scratch, std::uint32_t* faces) {
    HWY_DYNAMIC_DISPATCH(sort_all)(scores.data(), faces, scores.size(), scratch);
}

}  // namespace mordant::simd
#endif
