// Work that finds any number of things for each item, shared out although tasks may not allocate.
#pragma once

#include "src/base/memory.hpp"
#include "src/base/parallel.hpp"

namespace mordant::detail {

/// Runs `find(i, emit)` for each i below `count`, in parallel. The calling thread then gives `take` all that
/// they passed to `emit`, in order, for as long as it returns true. So does `emit`, and `find` may stop once
/// it has not. Returns false when there is no memory.
template <class Found>
[[nodiscard]] bool parallel_gather(const JobSystem& jobs, std::uint32_t count, const Allocator& allocator,
                                   FunctionRef<void(std::uint32_t, FunctionRef<bool(const Found&)>)> find,
                                   FunctionRef<bool(const Found&)> take) noexcept {
    constexpr std::uint32_t items_each = 128;
    constexpr std::uint32_t room_each = 8 * items_each;
    struct Share {
        std::uint32_t next;  ///< The first item whose things it has not all kept.
        std::uint32_t end;
        std::uint32_t kept;
    };
    const std::uint32_t tasks = count < 16 * items_each ? 0 : std::min(count / items_each, max_tasks);
    Buffer<Found> room;
    if (!allocate(room, std::size_t{tasks} * room_each, allocator)) return false;
    bool wants_more = true;
    const auto pass_on = [&](const Found& found) { return wants_more = wants_more && take(found); };
    std::uint32_t first = 0;
    while (wants_more && tasks != 0 && count - first >= 2 * items_each) {
        const std::uint32_t used = std::min(tasks, (count - first) / items_each);
        std::array<Share, max_tasks> shares;
        run_tasks(jobs, used, [&](std::uint32_t task) {
            Share share{first + task * items_each, first + (task + 1) * items_each, 0};
            for (std::uint32_t size = 0; share.next < share.end; ++share.next, share.kept = size) {
                find(share.next, [&](const Found& found) {
                    if (size < room_each) room[task * room_each + size] = found;
                    size = std::min(size, room_each) + 1;
                    return size <= room_each;
                });
                if (size > room_each) break;
            }
            shares[task] = share;
        });
        for (std::uint32_t task = 0; task < used; ++task) {
            for (std::uint32_t i = 0; i < shares[task].kept; ++i) pass_on(room[task * room_each + i]);
            for (std::uint32_t i = shares[task].next; wants_more && i < shares[task].end; ++i)
                find(i, pass_on);
        }
        first += used * items_each;
    }
    for (; wants_more && first < count; ++first) find(first, pass_on);
    return true;
}

}  // namespace mordant::detail
