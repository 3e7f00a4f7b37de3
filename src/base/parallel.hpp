// The one door to threads.
#pragma once

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

#include "mordant/resources.hpp"
#include "simd/kernels.hpp"
#include "src/base/function_ref.hpp"
#include "src/base/heap_sort.hpp"

namespace mordant::detail {

inline constexpr std::uint32_t max_tasks = 64;

/// For a call that the host lends no threads.
inline constexpr JobSystem calling_thread{
    [](void* /*user*/, std::uint32_t count, JobSystem::Task task, void* context) {
        for (std::uint32_t index = 0; index < count; ++index) task(context, index);
    },
    nullptr, 1};

/// Runs `task(i)` for each i below `count`, at most `max_tasks`, in the default floating-point mode. Tasks
/// must not throw.
void run_tasks(const JobSystem& jobs, std::uint32_t count, FunctionRef<void(std::uint32_t)> task) noexcept;

/// How many tasks are worth starting, where each needs memory of its own and takes work until none is left.
std::uint32_t worker_count(const JobSystem& jobs) noexcept;

/// Cuts faces into chunks, one to a task. The cuts depend on the count alone, never on the threads. They
/// are a power of two, which most thread counts share out evenly.
class Chunks {
public:
    explicit Chunks(std::uint32_t faces) noexcept
        : faces_(faces), count_(std::min(std::bit_ceil(faces / faces_worth_a_task), max_tasks)) {}

    std::uint32_t count() const noexcept { return count_; }

    /// The first face of a chunk, or the face count for the chunk past the last.
    std::uint32_t start(std::uint32_t chunk) const noexcept {
        if (chunk == count_) return faces_;
        return static_cast<std::uint32_t>(std::uint64_t{faces_} * chunk / count_ / block * block);
    }

    /// Calls `body(first, count)` for each block of a chunk.
    template <class Body>
    void for_each_block(std::uint32_t chunk, const Body& body) const {
        const std::uint32_t end = start(chunk + 1);
        for (std::uint32_t first = start(chunk); first < end; first += block) {
            body(first, std::min(block, end - first));
        }
    }

private:
    static constexpr std::uint32_t block = simd::block_size;
    static constexpr std::uint32_t faces_worth_a_task = 4096;

    std::uint32_t faces_;
    std::uint32_t count_;
};

/// Calls `body(first, count)` for blocks that cover `faces`, in parallel.
template <class Body>
void parallel_blocks(const JobSystem& jobs, std::uint32_t faces, const Body& body) noexcept {
    const Chunks chunks(faces);
    run_tasks(jobs, chunks.count(), [&](std::uint32_t chunk) { chunks.for_each_block(chunk, body); });
}

/// Calls `body(i)` for each i below `count`, in parallel.
inline void parallel_for(const JobSystem& jobs, std::uint32_t count,
                         FunctionRef<void(std::uint32_t)> body) noexcept {
    parallel_blocks(jobs, count, [&](std::uint32_t first, std::uint32_t size) {
        for (std::uint32_t i = first; i < first + size; ++i) body(i);
    });
}

/// Whether `holds(first, count)` for blocks that cover `faces`, in parallel.
template <class Holds>
bool parallel_all_blocks(const JobSystem& jobs, std::uint32_t faces, const Holds& holds) noexcept {
    std::atomic<bool> all = true;
    parallel_blocks(jobs, faces, [&](std::uint32_t first, std::uint32_t count) {
        if (!holds(first, count)) all.store(false, std::memory_order_relaxed);
    });
    return all;
}

/// Whether `holds(i)` for each i below `count`, in parallel.
template <class Holds>
bool parallel_all_of(const JobSystem& jobs, std::uint32_t count, const Holds& holds) noexcept {
    return parallel_all_blocks(jobs, count, [&](std::uint32_t first, std::uint32_t size) {
        unsigned failures = 0;
        for (std::uint32_t i = first; i < first + size; ++i) failures |= holds(i) ? 0U : 1U;
        return failures == 0;
    });
}

/// It splits them at medians, and then sorts each part. Those that are equal must be the same.
template <class T>
void parallel_sort(const JobSystem& jobs, std::span<T> values) noexcept {
    const std::uint32_t tasks =
        std::min(Chunks(static_cast<std::uint32_t>(std::min<std::size_t>(values.size(), UINT32_MAX))).count(),
                 std::bit_ceil(worker_count(jobs)));
    const auto part = [&](std::uint64_t task, std::uint32_t of) {
        return std::span{values.data() + values.size() * task / of,
                         values.data() + values.size() * (task + 1) / of};
    };
    for (std::uint32_t count = 1; count < tasks; count *= 2)
        run_tasks(jobs, count, [&](std::uint32_t task) {
            select_rank(part(task, count), part(2 * std::uint64_t{task}, 2 * count).size(), std::identity{});
        });
    run_tasks(jobs, tasks, [&](std::uint32_t task) { quick_sort(part(task, tasks)); });
}

/// Fills `out` from `in`.
template <class T>
void parallel_copy(const JobSystem& jobs, const T* in, std::span<T> out) noexcept {
    if (out.empty()) return;
    const auto tasks =
        static_cast<std::uint32_t>(std::clamp<std::size_t>(out.size_bytes() >> 17U, 1, max_tasks));
    const auto start = [&](std::uint64_t task) {
        return static_cast<std::size_t>(out.size() * task / tasks);
    };
    run_tasks(jobs, tasks, [&](std::uint32_t task) {
        std::copy(in + start(task), in + start(task + 1), out.data() + start(task));
    });
}

}  // namespace mordant::detail
