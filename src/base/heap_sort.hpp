#pragma once

#include <algorithm>
#include <functional>
#include <span>

namespace mordant::detail {

/// For where speed matters little. Each use of `std::ranges::sort` adds about 7 KB to the WebAssembly module,
/// and this a tenth of that. Neither is stable, so no two keys may be equal unless their values are.
template <class Range, class Key = std::identity>
void heap_sort(Range&& range, Key key = {}) noexcept {
    std::ranges::make_heap(range, std::ranges::less{}, key);
    std::ranges::sort_heap(range, std::ranges::less{}, key);
}

/// The same where speed matters, unless the build is for size.
template <class Range, class Key = std::identity>
void quick_sort(Range&& range, Key key = {}) noexcept {
#ifdef __OPTIMIZE_SIZE__
    heap_sort(range, key);
#else
    std::ranges::sort(range, std::ranges::less{}, key);
#endif
}

/// Puts the value of that rank in its place, with none that is higher before it, or lower after.
template <class T, class Key>
void select_rank(std::span<T> values, std::size_t rank, const Key& key) noexcept {
    for (int rounds = 0; values.size() > 1; ++rounds) {
        if (rounds == 48) {  // Only input that is made for it takes so many.
            const auto is_lower = [&](const T& a, const T& b) { return key(a) < key(b); };
            std::ranges::make_heap(values, is_lower);
            std::ranges::sort_heap(values, is_lower);
            return;
        }
        const auto order = [&](T& low, T& high) {
            if (key(high) < key(low)) std::swap(low, high);
        };
        order(values[values.size() / 2], values.back());
        order(values.front(), values.back());
        order(values.front(), values[values.size() / 2]);
        std::swap(values[values.size() / 2], values.back());
        const auto pivot = key(values.back());
        std::size_t lower = 0;
        // Which side each goes to is as good as random, so this does not branch.
        for (T& value : values.first(values.size() - 1)) {
            const bool is_lower = key(value) < pivot;
            std::swap(value, values[lower]);
            lower += static_cast<std::size_t>(is_lower);
        }
        std::swap(values[lower], values.back());
        if (lower == rank) return;
        values = rank < lower ? values.first(lower) : values.subspan(lower + 1);
        rank -= rank < lower ? 0 : lower + 1;
    }
}

}  // namespace mordant::detail
