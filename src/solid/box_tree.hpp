// A tree of boxes round numbered things, with each range split at its median. Ties go by number, so every
// standard library makes the same tree.
#pragma once

#include "src/base/parallel.hpp"
#include "src/mesh/reader.hpp"
#include "src/solid/stretch.hpp"

namespace mordant::detail {

struct BoxedItem {
    Bounds box;
    std::uint32_t number;
};

inline double squared_distance(const Bounds& box, const Vector& point) noexcept {
    const std::array at{point.x, point.y, point.z};
    double sum = 0;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const double gap = std::max({box.low[axis] - at[axis], at[axis] - box.high[axis], 0.0});
        sum += gap * gap;
    }
    return sum;
}

class BoxTree {
public:
    /// Their numbers ascend. Returns false when there is no memory.
    [[nodiscard]] bool build(std::span<const BoxedItem> items, const Allocator& allocator,
                             const JobSystem& jobs = calling_thread) noexcept;

    /// Neighbours here are neighbours in space.
    std::span<const std::uint32_t> numbers() const noexcept { return numbers_; }

    /// Calls `visit(number)` for what lies in the boxes whose `distance(box)` is at most `reach`, nearer ones
    /// first. `visit` may lower the reach.
    template <class Distance, class Visit>
    void search(const double& reach, const Distance& distance, const Visit& visit) const {
        struct Branch {
            std::uint32_t box;
            Stretch items;
            double distance;
        };
        if (numbers_.empty()) return;
        std::array<Branch, 32> stack;
        stack[0] = {0, {0, numbers_.count()}, distance(boxes_[0])};
        for (std::size_t depth = 1; depth != 0;) {
            const auto [box, items, away] = stack[--depth];
            if (away > reach) continue;
            if (items.count <= leaf_size) {
                for (const std::uint32_t number : items.of(numbers_)) visit(number);
                continue;
            }
            const std::uint32_t half = items.count / 2;
            Branch nearer{2 * box + 1, {items.first, half}, distance(boxes_[2 * box + 1])};
            Branch further{
                2 * box + 2, {items.first + half, items.count - half}, distance(boxes_[2 * box + 2])};
            if (further.distance < nearer.distance) std::swap(nearer, further);
            stack[depth++] = further;
            stack[depth++] = nearer;
        }
    }

    /// Those whose boxes meet `within`, and a few more.
    template <class Visit>
    void for_each_in(const Bounds& within, const Visit& visit) const {
        const auto apart = [&](const Bounds& box) {
            bool is_apart = false;
            for (std::size_t axis = 0; axis < 3; ++axis)
                is_apart = is_apart || box.low[axis] > within.high[axis] || box.high[axis] < within.low[axis];
            return is_apart ? 1.0 : 0.0;
        };
        search(0.0, apart, visit);
    }

private:
    static constexpr std::uint32_t leaf_size = 4;

    class Splitter;

    Array<Bounds> boxes_;  // The children of box n are 2n + 1 and 2n + 2.
    Array<std::uint32_t> numbers_;
};

}  // namespace mordant::detail
