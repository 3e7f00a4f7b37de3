#include "src/solid/work/crew.hpp"

#include "src/base/parallel.hpp"

namespace mordant::detail {

/// Each lane takes jobs from `first` on, until one outgrows it.
bool Crew::run_lanes(const JobSystem& jobs, std::uint32_t tasks, std::size_t first,
                     FunctionRef<bool(std::size_t, Lane&)> job) noexcept {
    for (std::size_t lane = 1; lane < tasks; ++lane) {
        if (!lanes_[lane]->match(*lanes_[0], allocator_)) return false;
    }
    std::atomic<std::size_t> next = first;
    run_tasks(jobs, tasks, [&](std::uint32_t lane) {
        for (std::size_t i = next++; i < is_done_.size(); i = next++) {
            is_done_[i] = is_done_[i] || job(i, *lanes_[lane]);
            if (!is_done_[i]) return;
        }
    });
    return true;
}

/// Only the first lane ever grows by itself. The others get its room, so it never matters which takes a job.
bool Crew::share(const JobSystem& jobs, std::size_t count, std::size_t worth_a_thread,
                 FunctionRef<bool(std::size_t, Lane&)> job) noexcept {
    if (count == 0) return true;
    const auto tasks = static_cast<std::uint32_t>(
        count < 2 * worth_a_thread ? 1 : std::min<std::size_t>(count / worth_a_thread, worker_count(jobs)));
    while (lanes_.size() < tasks) {
        auto lane = Owned<Lane>::make(allocator_);
        if (!lane || !lanes_.append(std::move(lane), allocator_)) return false;
    }
    if (!is_done_.assign(count, false, allocator_)) return false;
    for (std::size_t first = 0; first < count; ++first) {
        if (is_done_[first]) continue;
        if (tasks > 1) {
            if (!run_lanes(jobs, tasks, first, job)) return false;
            while (first < count && is_done_[first]) ++first;
            if (first == count) break;
        }
        lanes_[0]->allocator = &allocator_;
        const bool has_memory = job(first, *lanes_[0]);
        lanes_[0]->allocator = nullptr;
        if (!has_memory) return false;
    }
    return true;
}

}  // namespace mordant::detail
