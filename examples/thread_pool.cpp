// A catalog and a solid on the host's own threads and memory.
#include <atomic>
#include <condition_variable>
#include <deque>
#include <functional>
#include <iostream>
#include <latch>
#include <mordant/mordant.hpp>
#include <mutex>
#include <thread>

namespace {

/// Stands for an engine's job system.
class ThreadPool {
public:
    explicit ThreadPool(std::size_t count) : threads_(count) {
        for (std::thread& thread : threads_) thread = std::thread([this] { work(); });
    }

    ~ThreadPool() {
        for (std::size_t i = 0; i < threads_.size(); ++i) submit(nullptr);
        for (std::thread& thread : threads_) thread.join();
    }

    void submit(std::function<void()> job) {
        const std::lock_guard lock(mutex_);
        jobs_.push_back(std::move(job));
        ++job_count;
        wake_.notify_one();
    }

    std::size_t job_count = 0;

private:
    /// Runs jobs until it meets an empty one.
    void work() {
        while (true) {
            std::unique_lock lock(mutex_);
            wake_.wait(lock, [&] { return !jobs_.empty(); });
            const std::function<void()> job = std::move(jobs_.front());
            jobs_.pop_front();
            lock.unlock();
            if (!job) return;
            job();
        }
    }

    std::mutex mutex_;
    std::condition_variable wake_;
    std::deque<std::function<void()>> jobs_;
    std::vector<std::thread> threads_;
};

void run_on_pool(void* pool, std::uint32_t count, mordant::JobSystem::Task task, void* context) {
    // Shared, since the last job may still be inside `count_down` when `wait` returns.
    const auto left = std::make_shared<std::latch>(count);
    for (std::uint32_t i = 0; i < count; ++i) {
        static_cast<ThreadPool*>(pool)->submit([=] {
            task(context, i);
            left->count_down();
        });
    }
    left->wait();
}

constexpr std::align_val_t cache_line{64};  // The most that Mordant asks for.

void* allocate(void* total, std::size_t size, std::size_t /*alignment*/) {
    void* memory = operator new(size, cache_line, std::nothrow);
    if (memory != nullptr) *static_cast<std::atomic<std::size_t>*>(total) += size;
    return memory;
}

void deallocate(void* total, void* memory, std::size_t size) {
    *static_cast<std::atomic<std::size_t>*>(total) -= size;
    operator delete(memory, cache_line);
}

}  // namespace

int main() {
    ThreadPool pool(4);
    std::atomic<std::size_t> bytes = 0;
    const mordant::Resources resources{.allocator = {allocate, deallocate, &bytes},
                                       .jobs = {run_on_pool, &pool, 4}};

    auto wall = mordant::make_box({8, 6, 1}, 100);
    if (!wall) return 1;
    auto catalog = mordant::Catalog::build(wall->view(), {.seed = 7}, {.resources = resources});
    if (!catalog) return 1;
    std::cout << "ranked " << catalog->face_count() << " faces in " << pool.job_count << " jobs, and kept "
              << bytes / catalog->face_count() << " bytes for each\n";

    const std::size_t jobs_before = pool.job_count;
    auto solid = mordant::Solid::build(wall->view(), {.resources = resources});
    if (!solid) return 1;
    auto carving = mordant::Carving::create(*solid, {.seed = 7}, {.resources = resources});
    if (!carving || !carving->carve({.from = {0, 0, 0}, .radius = 2}) || !carving->update()) return 1;
    std::cout << "carved a hole in " << pool.job_count - jobs_before << " jobs\n";
}
