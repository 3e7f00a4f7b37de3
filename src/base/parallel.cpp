#include "src/base/parallel.hpp"

#include <array>
#include <atomic>
#include <thread>

#include "src/base/float_mode.hpp"
#include "src/base/guard.hpp"

#if MORDANT_WITH_TBB
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>
#endif

namespace mordant::detail {
namespace {

std::uint32_t hardware_threads() {
#ifdef __EMSCRIPTEN__
    return 1;
#else
    static const std::uint32_t count = std::thread::hardware_concurrency();  // Asking may read a file.
    return count;
#endif
}

void run_by_default(void* /*user*/, std::uint32_t count, JobSystem::Task task, void* context) {
    // Neighbouring tasks share cache lines, so each worker starts a run of its own, and then helps the others
    // from the far end of theirs.
    std::array<std::atomic_flag, max_tasks> taken{};
    const auto take = [&](std::uint32_t index) {
        const bool is_free = !taken[index].test_and_set(std::memory_order_relaxed);
        if (is_free) task(context, index);
        return is_free;
    };
    const auto drain = [&](std::uint32_t first) {
        for (std::uint32_t index = first; index < count && take(index);) ++index;
        for (std::uint32_t back = 1; back <= count; ++back) take((first + count - back) % count);
    };
#if MORDANT_WITH_TBB
    const auto in_parallel = [&] {
        // Isolated, so that the caller's cancellation cannot leave the work half done, and so that this
        // thread picks up none of the caller's tasks while it waits.
        tbb::this_task_arena::isolate([&] {
            tbb::task_group_context isolated(tbb::task_group_context::isolated);
            const auto workers =
                std::min(count, static_cast<std::uint32_t>(tbb::this_task_arena::max_concurrency()));
            tbb::parallel_for(
                0U, workers, [&](std::uint32_t worker) { drain(worker * count / workers); },
                tbb::simple_partitioner(), isolated);
        });
    };
    // If TBB has no memory or thread, the rest runs here.
    unless_it_throws(in_parallel, [&](const char* /*what*/) { drain(0); });
#else
    drain(0);
#endif
}

}  // namespace

std::uint32_t worker_count(const JobSystem& jobs) noexcept {
    if (jobs.run != nullptr)
        return std::clamp(jobs.workers != 0 ? jobs.workers : hardware_threads(), 1U, max_tasks);
#if MORDANT_WITH_TBB
    return static_cast<std::uint32_t>(std::clamp(tbb::this_task_arena::max_concurrency(), 1, 16));
#else
    return 1;
#endif
}

void run_tasks(const JobSystem& jobs, std::uint32_t count, FunctionRef<void(std::uint32_t)> task) noexcept {
    const JobSystem::Task run_one = [](void* context, std::uint32_t index) {
        const DefaultFloatMode mode;
        (*static_cast<FunctionRef<void(std::uint32_t)>*>(context))(index);
    };
    if (count == 1) run_one(&task, 0);
    if (count > 1) (jobs.run != nullptr ? jobs.run : run_by_default)(jobs.user, count, run_one, &task);
}

}  // namespace mordant::detail
