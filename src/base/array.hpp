#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <utility>

#include "src/base/memory.hpp"

namespace mordant::detail {

/// A growing array on the host's hooks. Only `reserve` allocates, and it reports failure as a value, so the
/// caller makes room before it changes anything. It converts to `std::span`.
template <class T>
class Array {
public:
    Array() = default;
    Array(Array&& other) noexcept { *this = std::move(other); }
    Array& operator=(Array&& other) noexcept {
        std::swap(room_, other.room_);
        std::swap(size_, other.size_);
        return *this;
    }
    ~Array() { resize(0); }

    /// Grows in doubling steps. Returns false when there is no memory.
    [[nodiscard]] bool reserve(std::size_t count, const Allocator& allocator) noexcept {
        if (count <= capacity()) return true;
        Buffer<T> larger;
        if (!allocate(larger, std::max(count, 2 * capacity()), allocator)) return false;
        std::uninitialized_move(begin(), end(), larger.data());
        std::destroy(begin(), end());
        room_ = std::move(larger);
        return true;
    }

    void pop_back() noexcept { std::destroy_at(data() + --size_); }

    /// These two need the room to be there.
    void push_back(T value) noexcept { std::construct_at(data() + size_++, std::move(value)); }
    void resize(std::size_t count) noexcept {
        while (size_ > count) pop_back();
        for (; size_ < count; ++size_) std::construct_at(end());
    }

    std::size_t size() const noexcept { return size_; }
    std::size_t capacity() const noexcept { return room_.size(); }
    T* data() noexcept { return room_.data(); }
    T* begin() noexcept { return data(); }
    T* end() noexcept { return data() + size_; }
    T& back() noexcept { return room_[size_ - 1]; }
    T& operator[](std::size_t i) noexcept { return room_[i]; }

private:
    Buffer<T> room_;
    std::size_t size_ = 0;
};

}  // namespace mordant::detail
