#pragma once

#include <algorithm>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <utility>

#include "src/base/memory.hpp"

namespace mordant::detail {

/// A growing array on the host's hooks. Only calls that take an allocator allocate, and they return false
/// when there is no memory, so the caller makes room before it changes anything. It converts to `std::span`.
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

    /// Grows in doubling steps.
    [[nodiscard]] bool reserve(std::size_t count, const Allocator& allocator) noexcept {
        if (count <= capacity()) return true;
        Buffer<T> larger;
        if (!allocate(larger, std::max(count, 2 * capacity()), allocator)) return false;
        std::uninitialized_move(begin(), end(), larger.data());
        std::destroy(begin(), end());
        room_ = std::move(larger);
        return true;
    }

    [[nodiscard]] bool reserve_more(std::size_t count, const Allocator& allocator) noexcept {
        return reserve(size_ + count, allocator);
    }

    [[nodiscard]] bool append(T value, const Allocator& allocator) noexcept {
        if (!reserve_more(1, allocator)) return false;
        push_back(std::move(value));
        return true;
    }

    [[nodiscard]] bool extend(std::span<const T> values, const Allocator& allocator) noexcept {
        if (!reserve_more(values.size(), allocator)) return false;
        std::uninitialized_copy(values.begin(), values.end(), end());
        size_ += values.size();
        return true;
    }

    [[nodiscard]] bool assign(std::size_t count, const T& value, const Allocator& allocator) noexcept {
        if (!reserve(count, allocator)) return false;
        clear();
        std::uninitialized_fill_n(data(), count, value);
        size_ = count;
        return true;
    }

    /// Gives back the room that it does not use.
    [[nodiscard]] bool trim(const Allocator& allocator) noexcept {
        if (size_ == capacity()) return true;
        Array exact;
        if (!exact.reserve(size_, allocator)) return false;
        std::uninitialized_move(begin(), end(), exact.data());
        exact.size_ = size_;
        *this = std::move(exact);
        return true;
    }

    /// Makes it a copy of `values`.
    [[nodiscard]] bool assign(std::span<const T> values, const Allocator& allocator) noexcept {
        if (!reserve(values.size(), allocator)) return false;
        clear();
        std::uninitialized_copy(values.begin(), values.end(), data());
        size_ = values.size();
        return true;
    }

    void clear() noexcept { resize(0); }
    void pop_back() noexcept { std::destroy_at(data() + --size_); }

    /// These two need the room to be there.
    void push_back(T value) noexcept {
        assert(size_ < capacity());
        std::construct_at(data() + size_++, std::move(value));
    }
    void resize(std::size_t count) noexcept {
        assert(count <= capacity());
        if (count < size_) std::destroy(data() + count, end());
        if (count > size_) std::uninitialized_value_construct(end(), data() + count);
        size_ = count;
    }

    std::size_t size() const noexcept { return size_; }
    std::size_t capacity() const noexcept { return room_.size(); }
    std::size_t bytes() const noexcept { return capacity() * sizeof(T); }
    bool empty() const noexcept { return size_ == 0; }
    T* data() noexcept { return room_.data(); }
    const T* data() const noexcept { return room_.data(); }
    T* begin() noexcept { return data(); }
    const T* begin() const noexcept { return data(); }
    T* end() noexcept { return data() + size_; }
    const T* end() const noexcept { return data() + size_; }
    T& back() noexcept { return room_[size_ - 1]; }
    T& operator[](std::size_t i) noexcept {
        assert(i < size_);
        return room_[i];
    }
    const T& operator[](std::size_t i) const noexcept {
        assert(i < size_);
        return room_[i];
    }

    /// For arrays that a stated limit keeps within 32 bits.
    std::uint32_t count() const noexcept { return static_cast<std::uint32_t>(size_); }

private:
    Buffer<T> room_;
    std::size_t size_ = 0;
};

}  // namespace mordant::detail
