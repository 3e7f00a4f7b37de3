// A tree of boxes, walked in pairs. Unlike a grid, it does not slow down when the distance spans many points,
// since a box that small is joined whole. Rounding is monotonic, so a box never disagrees with its points,
// and the result does not depend on the tree.
#include "src/mesh/contact.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

#include "src/base/disjoint_sets.hpp"
#include "src/base/memory.hpp"

namespace mordant::detail {
namespace {

// NOLINTBEGIN(misc-no-recursion): each step halves a box, so there are at most 64.
class ContactTree {
public:
    ContactTree(double distance, std::span<std::uint32_t> parents)
        : limit_(distance * distance), parents_(parents) {}

    bool run(std::span<const Float3> points, const Allocator& allocator) {
        const auto count = static_cast<std::uint32_t>(points.size());
        if (!allocate(members_, count, allocator) ||
            !allocate(boxes_, 2 * std::bit_ceil(std::uint64_t{count} / leaf_size + 1), allocator)) {
            return false;
        }
        for (std::uint32_t i = 0; i < count; ++i) members_[i] = {points[i], i};
        std::iota(parents_.begin(), parents_.end(), 0U);
        if (count != 0) join_within(1, 0, count);
        for (std::uint32_t& parent : parents_) parent = parents_[parent];  // Parents come first.
        return true;
    }

private:
    static constexpr std::uint32_t leaf_size = 8;

    struct Member {
        Float3 point;
        std::uint32_t number;
    };

    /// Box i has the halves 2i and 2i + 1.
    struct Box {
        Float3 low, high;
        std::uint32_t first, count;
        bool is_joined;  ///< Whether it is so small that all its members are.
    };

    std::span<Member> members(const Box& box) { return std::span{members_}.subspan(box.first, box.count); }

    bool is_within(const Vector& gap) const { return dot(gap, gap) <= limit_; }

    std::uint32_t root_of(std::uint32_t number) { return root_in(parents_, number); }
    void join(const Member& a, const Member& b) { unite(parents_, a.number, b.number); }

    void join_each_close(const Member& one, std::span<const Member> others) {
        for (const Member& other : others) {
            if (is_within(widen(one.point) - widen(other.point))) join(one, other);
        }
    }

    void join_within(std::size_t at, std::uint32_t first, std::uint32_t count) {
        Box& box = boxes_[at] = {members_[first].point, members_[first].point, first, count, false};
        const std::span all = members(box);
        for (const Member& member : all) {
            for (std::size_t axis = 0; axis < 3; ++axis) {
                box.low[axis] = std::min(box.low[axis], member.point[axis]);
                box.high[axis] = std::max(box.high[axis], member.point[axis]);
            }
        }
        const Vector size = widen(box.high) - widen(box.low);
        box.is_joined = is_within(size);
        if (count <= leaf_size) {
            for (std::size_t i = 1; i < count; ++i) join_each_close(all[i], all.first(i));
            return;
        }
        const std::array sides{size.x, size.y, size.z};
        const auto axis = static_cast<std::size_t>(std::ranges::max_element(sides) - sides.begin());
        std::nth_element(all.data(), all.data() + count / 2, all.data() + count,
                         [axis](const Member& a, const Member& b) { return a.point[axis] < b.point[axis]; });
        join_within(2 * at, first, count / 2);
        join_within(2 * at + 1, first + count / 2, count - count / 2);
        join_across(2 * at, 2 * at + 1);
    }

    void join_across(std::size_t one, std::size_t other) {
        if (boxes_[one].count < boxes_[other].count) std::swap(one, other);
        const Box& a = boxes_[one];
        const Box& b = boxes_[other];
        const auto gap = [&](std::size_t axis) {
            return std::max({double{a.low[axis]} - b.high[axis], double{b.low[axis]} - a.high[axis], 0.0});
        };
        if (!is_within({gap(0), gap(1), gap(2)})) return;
        if (a.is_joined && b.is_joined &&
            root_of(members_[a.first].number) == root_of(members_[b.first].number))
            return;
        if (a.count <= leaf_size) {
            for (const Member& member : members(a)) join_each_close(member, members(b));
            return;
        }
        join_across(2 * one, other);
        join_across(2 * one + 1, other);
    }

    double limit_;  // The square of the distance.
    std::span<std::uint32_t> parents_;
    Buffer<Member> members_;
    Buffer<Box> boxes_;
};
// NOLINTEND(misc-no-recursion)

}  // namespace

bool join_close_points(std::span<const Float3> points, double distance, std::span<std::uint32_t> lowest,
                       const Allocator& allocator) noexcept {
    return ContactTree(distance, lowest).run(points, allocator);
}

}  // namespace mordant::detail
