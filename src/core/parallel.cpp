#include "src/core/parallel.hpp"

#include <atomic>

#include "src/core/float_mode.hpp"

#if MORDANT_WITH_TBB
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>
#endif

namespace mordant::detail {
namespace {

void run_by_default(void* /*user*/, std::uint32_t count, JobSystem::Task task, void* context) {
    std::atomic<std::uint32_t> next = 0;
    const auto drain = [&] {
        for (std::uint32_t index = next++; index < count; index = next++) task(context, index);
    };
#if MORDANT_WITH_TBB
    try {
        // Isolated, so that the caller's cancellation cannot leave the work half done, and so that this
        // thread picks up none of the caller's tasks while it waits.
        tbb::this_task_arena::isolate([&] {
            tbb::task_group_context isolated(tbb::task_group_context::isolated);
            const int workers = std::min(static_cast<int>(count), tbb::this_task_arena::max_concurrency());
            tbb::parallel_for(
                0, workers, [&](int /*worker*/) { drain(); }, tbb::simple_partitioner(), isolated);
        });
        return;
    } catch (...) {  // NOLINT(bugprone-empty-catch): TBB had no memory or thread, so the rest runs here.
    }
#endif
    drain();
}

}  // namespace

void run_tasks(const JobSystem& jobs, std::uint32_t count, FunctionRef<void(std::uint32_t)> task) noexcept {
    const JobSystem::Task run_one = [](void* context, std::uint32_t index) {
        const DefaultFloatMode mode;
        (*static_cast<FunctionRef<void(std::uint32_t)>*>(context))(index);
    };
    if (count == 1) run_one(&task, 0);
    if (count > 1) (jobs.run != nullptr ? jobs.run : run_by_default)(jobs.user, count, run_one, &task);
}

}  // namespace mordant::detail
