#pragma once

#include <algorithm>
#include <functional>

namespace mordant::detail {

/// For where speed matters little. Each use of `std::ranges::sort` adds about 7 KB to the WebAssembly module,
/// and this a tenth of that. Neither is stable, so no two keys may be equal unless their values are.
template <class Range, class Key = std::identity>
void heap_sort(Range&& range, Key key = {}) noexcept {
    std::ranges::make_heap(range, std::ranges::less{}, key);
    std::ranges::sort_heap(range, std::ranges::less{}, key);
}

}  // namespace mordant::detail
