#pragma once

#include <cstddef>
#include <utility>

#include "mordant/resources.hpp"

namespace mordant {

namespace detail {
struct BufferMaker;
}  // namespace detail

/// A fixed array of plain values that Mordant filled, and that goes back to its allocator. It converts to
/// `std::span`.
template <class T>
class Buffer {
public:
    Buffer() = default;

    Buffer(const Buffer&) = delete;
    Buffer& operator=(const Buffer&) = delete;

    Buffer(Buffer&& other) noexcept { *this = std::move(other); }

    Buffer& operator=(Buffer&& other) noexcept {
        std::swap(data_, other.data_);
        std::swap(size_, other.size_);
        std::swap(allocator_, other.allocator_);
        return *this;
    }

    ~Buffer() {
        if (data_ == nullptr) return;
        // NOLINTNEXTLINE(bugprone-sizeof-expression): T may be a pointer.
        allocator_.deallocate(allocator_.user, static_cast<void*>(data_), size_ * sizeof(T));
    }

    std::size_t size() const noexcept { return size_; }
    bool empty() const noexcept { return size_ == 0; }
    T* data() noexcept { return data_; }
    const T* data() const noexcept { return data_; }
    T* begin() noexcept { return data_; }
    const T* begin() const noexcept { return data_; }
    T* end() noexcept { return data_ + size_; }
    const T* end() const noexcept { return data_ + size_; }
    T& operator[](std::size_t i) noexcept { return data_[i]; }
    const T& operator[](std::size_t i) const noexcept { return data_[i]; }

private:
    friend struct detail::BufferMaker;
    Buffer(T* data, std::size_t size, const Allocator& allocator) noexcept
        : data_(data), size_(size), allocator_(allocator) {}

    T* data_ = nullptr;
    std::size_t size_ = 0;
    Allocator allocator_{};
};

}  // namespace mordant
