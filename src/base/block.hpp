// One block of memory, cut into columns.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "src/base/memory.hpp"

namespace mordant::detail {

/// Up to whole cache lines. Sizes are summed in 64 bits, where a 32-bit `size_t` would wrap.
constexpr std::uint64_t padded(std::uint64_t bytes) noexcept {
    return (bytes + block_alignment - 1) / block_alignment * block_alignment;
}

/// An array that lies further on in the block that holds this. It keeps a distance and not a pointer, so the
/// block means the same at any address. It converts to `std::span`.
template <class T>
class Column {
public:
    using value_type = T;

    Column() = default;
    Column(const Column&) = delete;
    Column& operator=(const Column&) = delete;

    void place(const std::byte* first, std::uint32_t count) noexcept {
        offset_ = first - reinterpret_cast<const std::byte*>(this);
        count_ = count;
    }

    std::uint32_t size() const noexcept { return count_; }
    bool empty() const noexcept { return count_ == 0; }
    T* data() noexcept { return reinterpret_cast<T*>(reinterpret_cast<std::byte*>(this) + offset_); }
    const T* data() const noexcept {
        return reinterpret_cast<const T*>(reinterpret_cast<const std::byte*>(this) + offset_);
    }
    T* begin() noexcept { return data(); }
    const T* begin() const noexcept { return data(); }
    T* end() noexcept { return data() + count_; }
    const T* end() const noexcept { return data() + count_; }
    T& operator[](std::size_t i) noexcept { return data()[i]; }
    const T& operator[](std::size_t i) const noexcept { return data()[i]; }

private:
    std::ptrdiff_t offset_ = 0;
    std::uint32_t count_ = 0;
};

/// Takes `count` values off the front of `bytes`, which must hold their padded size.
template <class T>
std::span<T> carve(std::span<std::byte>& bytes, std::size_t count) noexcept {
    const std::span taken{reinterpret_cast<T*>(bytes.data()), count};
    bytes = bytes.subspan(static_cast<std::size_t>(padded(taken.size_bytes())));
    return taken;
}

}  // namespace mordant::detail
