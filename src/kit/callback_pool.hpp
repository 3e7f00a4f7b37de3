#pragma once

#include <functional>
#include <memory>
#include <utility>

#include "src/base/array.hpp"

namespace mordant::detail {

/// A play's `on_done`, at an address that never changes. Under libc++, moving a small `std::function` copies
/// its captures and later destroys the originals, so a container that moved one would run the game's code.
struct OnDone {
    std::function<void()> call;
    OnDone* next_free = nullptr;
};

class OnDonePool {
public:
    OnDonePool() = default;
    OnDonePool(const OnDonePool&) = delete;
    OnDonePool& operator=(const OnDonePool&) = delete;
    ~OnDonePool() {
        for (Buffer<OnDone>& chunk : chunks_) std::ranges::destroy(chunk);
    }

    /// Makes the pool `count` large, counting those in use. Returns false when there is no memory.
    [[nodiscard]] bool reserve(std::size_t count, const Allocator& allocator) noexcept {
        if (count <= size_) return true;
        Buffer<OnDone> chunk;
        if (!chunks_.reserve(chunks_.size() + 1, allocator) ||
            !allocate(chunk, std::max(count - size_, size_), allocator))
            return false;
        for (OnDone& place : chunk) give_back(std::construct_at(&place));
        size_ += chunk.size();
        chunks_.push_back(std::move(chunk));
        return true;
    }

    /// An empty one, or null when all are in use and there is no memory.
    OnDone* take(const Allocator& allocator) noexcept {
        if (first_free_ == nullptr && !reserve(size_ + 1, allocator)) return nullptr;
        return std::exchange(first_free_, first_free_->next_free);
    }

    /// Destroys the callback, which may run the game's code.
    void give_back(OnDone* on_done) noexcept {
        on_done->call = nullptr;
        on_done->next_free = std::exchange(first_free_, on_done);
    }

private:
    Array<Buffer<OnDone>> chunks_;
    OnDone* first_free_ = nullptr;
    std::size_t size_ = 0;
};

}  // namespace mordant::detail
