#include "threads.hpp"

#include <atomic>
#include <condition_variable>
#include <deque>
#include <mutex>

namespace extension {

/// Tasks that any threads may take. Whoever waits for them takes what is left, so nothing waits for a free
/// thread.
class Work {
public:
    Work(std::uint32_t count, mordant_task task, void* context)
        : count_(count), left_(count), task_(task), context_(context) {}

    void take(bool runs = true) {
        for (std::uint32_t index = next_++; index < count_; index = next_++) {
            if (runs) task_(context_, index);
            if (--left_ != 0) continue;
            const std::scoped_lock lock(mutex_);
            done_.notify_all();
        }
    }

    bool is_done() const { return left_ == 0; }

    void finish(bool runs = true) {
        take(runs);
        std::unique_lock lock(mutex_);
        done_.wait(lock, [this] { return is_done(); });
    }

private:
    std::uint32_t count_;
    std::atomic<std::uint32_t> next_ = 0;
    std::atomic<std::uint32_t> left_;
    mordant_task task_;
    void* context_;
    std::mutex mutex_;
    std::condition_variable done_;
};

namespace {

/// Godot's physics and renderer wait for the pool in every frame, without helping it. So one thread is left
/// to them.
std::uint32_t most_runners() {
    static const std::uint32_t most = [] {
        std::uint32_t threads = Value::singleton("ProjectSettings")
                                    .call("get_setting_with_override", {"threading/worker_pool/max_threads"})
                                    .count();
        if (threads == 0) threads = Value::singleton("OS").call("get_processor_count").count();
        return std::max(threads, 2U) - 1;
    }();
    return most;
}

/// Runners are the pool's tasks, which take work from one queue until it is empty.
class Queue {
public:
    /// Returns false, and queues nothing, if the work wants a runner at once and there is none.
    bool post(const std::shared_ptr<Work>& work, bool at_once) {
        {
            const std::scoped_lock lock(mutex_);
            const bool is_full = runners_ == most_runners();
            if (is_full && at_once) return false;
            waiting_.insert(at_once ? waiting_.begin() : waiting_.end(), work);
            if (is_full) return true;
            ++runners_;
        }
        const std::uintptr_t no_description = 0;
        const std::int64_t task = GODOT(WorkerThreadPoolAddNativeTask, worker_thread_pool_add_native_task)(
            Value::singleton("WorkerThreadPool").object(),
            [](void* self) { static_cast<Queue*>(self)->run(); }, this, 1, &no_description);
        release_tasks(false);
        const std::scoped_lock lock(tasks_mutex_);
        tasks_.push_back(task);
        return true;
    }

    /// The pool keeps a task until it has been waited for.
    void release_tasks(bool all) {
        const Value pool = Value::singleton("WorkerThreadPool");
        const std::scoped_lock lock(tasks_mutex_);
        std::erase_if(tasks_, [&](std::int64_t task) {
            if (!all && !pool.call("is_task_completed", {task}).flag()) return false;
            pool.call("wait_for_task_completion", {task});
            return true;
        });
    }

private:
    void run() {
        while (const std::shared_ptr<Work> work = next()) work->take();
    }

    std::shared_ptr<Work> next() {
        const std::scoped_lock lock(mutex_);
        if (waiting_.empty()) {
            --runners_;
            return nullptr;
        }
        std::shared_ptr<Work> work = std::move(waiting_.front());
        waiting_.pop_front();
        return work;
    }

    std::mutex mutex_;
    std::deque<std::shared_ptr<Work>> waiting_;
    std::uint32_t runners_ = 0;
    std::mutex tasks_mutex_;
    std::vector<std::int64_t> tasks_;
};

Queue queue;

void run_tasks(void* /*user*/, std::uint32_t count, mordant_task task, void* context) noexcept {
    const auto work = std::make_shared<Work>(count, task, context);
    for (std::uint32_t helpers = 1; helpers < count && queue.post(work, true);) ++helpers;
    work->finish();
}

}  // namespace

const mordant_resources& resources() {
    static const mordant_resources own{sizeof own, nullptr, nullptr,           nullptr,
                                       run_tasks,  nullptr, most_runners() + 1};
    return own;
}

void wait_for_threads() {
    queue.release_tasks(true);
}

const Class& Job::description() {
    static const Class own = describe<Job>(
        "MordantJob",
        "Runs a [Callable] on the [WorkerThreadPool], and always leaves one of its threads free.",
        {method("start", &Job::start, {"callable"}, "Queues the callable, in place of any other."),
         method("is_done", &Job::is_done, {}, "Whether [method finish] would return at once."),
         method("finish", &Job::finish, {},
                "Returns the callable's result. Calls it here, if no thread has begun to."),
         method("cancel", &Job::cancel, {}, "Drops the callable, or waits for it if it has begun.")});
    return own;
}

Value Job::start(const Value& callable) {
    cancel();
    callable_ = callable;
    const auto run = [](void* context, std::uint32_t /*index*/) {
        Job& self = *static_cast<Job*>(context);
        self.result_ = self.callable_.call("call");
    };
    work_ = std::make_shared<Work>(1, run, this);
    queue.post(work_, false);
    return {};
}

Value Job::is_done() {
    return !work_ || work_->is_done();
}

Value Job::finish() {
    if (work_) work_->finish();
    Value result = std::move(result_);
    cancel();
    return result;
}

Value Job::cancel() {
    if (work_) work_->finish(false);
    work_.reset();
    callable_ = {};
    result_ = {};
    return {};
}

}  // namespace extension
