#include "src/solid/box_tree.hpp"

namespace mordant::detail {
namespace {

Bounds joined(Bounds box, const Bounds& other) {
    include(box, other.low);
    include(box, other.high);
    return box;
}

}  // namespace

/// It keeps each box's items sorted along all three axes, so a split takes linear time.
class BoxTree::Splitter {
public:
    Splitter(BoxTree& tree, std::span<const BoxedItem> items) : tree_(tree), items_(items) {}

    bool sort(const Allocator& allocator, const JobSystem& jobs) {
        const std::size_t count = items_.size();
        Buffer<double> middles;
        Buffer<simd::Keyed> scratch;
        if (!allocate(middles, std::uint64_t{3} * count, allocator) ||
            !allocate(scratch, std::uint64_t{6} * count, allocator) ||
            !allocate(lists_, std::uint64_t{4} * count, allocator) || !allocate(is_upper_, count, allocator))
            return false;
        run_tasks(Chunks(static_cast<std::uint32_t>(count)).count() > 1 ? jobs : calling_thread, 3,
                  [&](std::uint32_t axis) {
                      const std::span own = std::span{middles}.subspan(axis * count, count);
                      for (std::size_t i = 0; i < count; ++i) own[i] = middle(i, axis) + 0.0F;
                      simd::sort_scores(own, &scratch[2 * count * axis], &lists_[axis * count]);
                  });
        return true;
    }

    /// Along the axis on which their middles are furthest apart.
    std::array<Stretch, 2> halve(const Stretch& some) {
        const auto extent = [&](std::size_t axis) {
            return middle(list(axis, some).back(), axis) - middle(list(axis, some).front(), axis);
        };
        const Float3 extents{extent(0), extent(1), extent(2)};
        const auto longest = static_cast<std::size_t>(std::ranges::max_element(extents) - extents.begin());
        const std::uint32_t half = some.count / 2;
        for (std::uint32_t i = 0; i < some.count; ++i) is_upper_[list(longest, some)[i]] = i >= half;
        for (const std::size_t axis : {(longest + 1) % 3, (longest + 2) % 3}) {
            const std::span own = list(axis, some);
            const std::span upper = list(3, some);
            std::size_t uppers = 0;
            for (std::size_t i = 0; i < own.size(); ++i) {
                const std::uint32_t item = own[i];
                own[i - uppers] = upper[uppers] = item;
                uppers += static_cast<std::size_t>(is_upper_[item]);
            }
            std::copy_n(upper.begin(), uppers, own.data() + half);
        }
        return {{{some.first, half}, {some.first + half, some.count - half}}};
    }

    // NOLINTNEXTLINE(misc-no-recursion): each call halves the items.
    Bounds split(const Stretch& some, std::uint32_t box) {
        if (some.count > leaf_size) {
            const auto [lower, upper] = halve(some);
            const Bounds first = split(lower, 2 * box + 1);
            return tree_.boxes_[box] = joined(first, split(upper, 2 * box + 2));
        }
        const std::span own = list(0, some);
        Bounds all = items_[own[0]].box;
        for (const std::uint32_t item : own) {
            std::uint32_t place = some.first;
            for (const std::uint32_t other : own) place += static_cast<std::uint32_t>(other < item);
            tree_.numbers_[place] = items_[item].number;
            all = joined(all, items_[item].box);
        }
        return tree_.boxes_[box] = all;
    }

private:
    float middle(std::size_t item, std::size_t axis) const {
        return items_[item].box.low[axis] + items_[item].box.high[axis];
    }
    std::span<std::uint32_t> list(std::size_t axis, const Stretch& some) {
        return {&lists_[axis * items_.size() + some.first], some.count};
    }

    BoxTree& tree_;
    std::span<const BoxedItem> items_;
    Buffer<std::uint32_t> lists_;  // One for each axis, and one to spare.
    Buffer<bool> is_upper_;
};

/// The first few levels are made one at a time, with a task for each box. Each of the last then has a task
/// for all that is below it.
bool BoxTree::build(std::span<const BoxedItem> items, const Allocator& allocator,
                    const JobSystem& jobs) noexcept {
    if (items.empty()) return true;
    assert(std::ranges::is_sorted(items, {}, &BoxedItem::number));
    Splitter splitter(*this, items);
    if (!boxes_.assign(2 * std::bit_ceil((items.size() + leaf_size - 1) / leaf_size), {}, allocator) ||
        !splitter.sort(allocator, jobs) || !numbers_.assign(items.size(), 0, allocator))
        return false;
    const std::uint32_t tasks = Chunks(numbers_.count()).count();
    std::array<Stretch, std::size_t{2} * max_tasks> stretches{{{0, numbers_.count()}}};  // By box.
    for (std::uint32_t count = 1; count < tasks; count *= 2) {
        run_tasks(jobs, count, [&](std::uint32_t task) {
            const std::size_t box = count - 1 + task;
            std::ranges::copy(splitter.halve(stretches[box]), &stretches[2 * box + 1]);
        });
    }
    run_tasks(jobs, tasks,
              [&](std::uint32_t task) { splitter.split(stretches[tasks - 1 + task], tasks - 1 + task); });
    for (std::size_t box = tasks - 1; box-- != 0;)
        boxes_[box] = joined(boxes_[2 * box + 1], boxes_[2 * box + 2]);
    return true;
}

}  // namespace mordant::detail
