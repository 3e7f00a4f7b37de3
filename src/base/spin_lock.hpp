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
            while (is_held_.test_and_set(std::memory_order_acquire)) give_way();
        }
        Hold(const Hold&) = delete;
        Hold& operator=(const Hold&) = delete;
        ~Hold() { is_held_.clear(std::memory_order_release); }

    private:
        std::atomic_flag& is_held_;
    };

private:
    static void give_way() noexcept {
#if !defined(__EMSCRIPTEN__)  // There it would make the module import a clock.
        std::this_thread::yield();
#endif
    }

    std::atomic_flag is_held_;
};

}  // namespace mordant::detail
