#pragma once

#include "src/base/memory.hpp"
#include "src/base/spin_lock.hpp"

namespace mordant::detail {

/// Stands before the host's allocator, counts the bytes that are out, and lets one thread through at a time.
/// It must outlive all that it gives.
class Meter {
public:
    explicit Meter(const Allocator& host) noexcept : host_(or_default(host)) {}

    const Allocator& allocator() const noexcept { return own_; }
    const Allocator& host() const noexcept { return host_; }
    std::size_t bytes() const noexcept { return bytes_.load(std::memory_order_relaxed); }

private:
    static void* take(void* user, std::size_t size, std::size_t alignment) {
        Meter& self = *static_cast<Meter*>(user);
        const SpinLock::Hold hold(self.lock_);
        void* memory = self.host_.allocate(self.host_.user, size, alignment);
        if (memory != nullptr) self.bytes_.fetch_add(size, std::memory_order_relaxed);
        return memory;
    }

    static void give_back(void* user, void* memory, std::size_t size) {
        Meter& self = *static_cast<Meter*>(user);
        const SpinLock::Hold hold(self.lock_);
        self.host_.deallocate(self.host_.user, memory, size);
        self.bytes_.fetch_sub(size, std::memory_order_relaxed);
    }

    Allocator host_;
    Allocator own_{take, give_back, this};
    SpinLock lock_;
    std::atomic<std::size_t> bytes_ = 0;
};

}  // namespace mordant::detail
