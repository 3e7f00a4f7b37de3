#pragma once

#include <atomic>
#include <thread>

namespace mordant::detail {

/// For a few instructions, or one allocation. Unlike a mutex it cannot fail, and needs no library.
class SpinLock {
public:
    class Hold {
    public:
        explicit Hold(SpinLock& lock) noexcept : is_held_(lock.is_held_) {
            while (is_held_.test_and_set(std::memory_order_acquire)) std::this_thread::yield();
        }
        Hold(const Hold&) = delete;
        Hold& operator=(const Hold&) = delete;
        ~Hold() { is_held_.clear(std::memory_order_release); }

    private:
        std::atomic_flag& is_held_;
    };

private:
    std::atomic_flag is_held_;
};

}  // namespace mordant::detail
