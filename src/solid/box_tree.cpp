#include "src/solid/box_tree.hpp"

#include <bit>

#include "src/base/heap_sort.hpp"

namespace mordant::detail {

bool BoxTree::build(std::span<BoxedItem> items, const Allocator& allocator) noexcept {
    if (items.empty()) return true;
    if (!boxes_.assign(2 * std::bit_ceil((items.size() + leaf_size - 1) / leaf_size), {}, allocator) ||
        !numbers_.reserve(items.size(), allocator))
        return false;
    split(items, 0);
    for (const BoxedItem& item : items) numbers_.push_back(item.number);
    return true;
}

// NOLINTNEXTLINE(misc-no-recursion): each call halves the items.
Bounds BoxTree::split(std::span<BoxedItem> items, std::uint32_t box) noexcept {
    Bounds all = items[0].box;
    const auto add = [&](const Bounds& more) {
        include(all, more.low);
        include(all, more.high);
    };
    if (items.size() <= leaf_size) {
        heap_sort(items, &BoxedItem::number);
        for (const BoxedItem& item : items) add(item.box);
        return boxes_[box] = all;
    }
    const auto middle_of = [](const BoxedItem& item) {
        return narrow(widen(item.box.low) + widen(item.box.high));
    };
    Bounds middles{middle_of(items[0]), middle_of(items[0])};
    for (const BoxedItem& item : items) include(middles, middle_of(item));
    const Float3 extents = narrow(widen(middles.high) - widen(middles.low));
    const auto axis = static_cast<std::size_t>(std::ranges::max_element(extents) - extents.begin());
    const std::size_t half = items.size() / 2;
    std::ranges::nth_element(items, items.begin() + std::ssize(items) / 2, {}, [&](const BoxedItem& item) {
        return std::pair{item.box.low[axis] + item.box.high[axis], item.number};
    });
    all = split(items.first(half), 2 * box + 1);
    add(split(items.subspan(half), 2 * box + 2));
    return boxes_[box] = all;
}

}  // namespace mordant::detail
