// Lists of plain values, for tasks. Tasks may not allocate, so one that runs out of room gives its job up.
// The calling thread then does that job, with leave to grow the lists.
#pragma once

#include <cassert>
#include <cstdint>
#include <span>

#include "src/base/branchless.hpp"
#include "src/base/memory.hpp"

namespace mordant::detail {

class ScratchRoom;

/// The lists that one thread works in.
class ScratchSet {
public:
    ScratchSet() = default;
    ScratchSet(const ScratchSet&) = delete;
    ScratchSet& operator=(const ScratchSet&) = delete;

    /// While it is not null, the lists grow when asked. That moves their values.
    const Allocator* allocator = nullptr;

    /// Gives each list the room of its like in another set. Returns false when there is no memory.
    [[nodiscard]] bool match(const ScratchSet& other, const Allocator& from) noexcept;

private:
    friend ScratchRoom;
    ScratchRoom* first_ = nullptr;
};

class ScratchRoom {
public:
    explicit ScratchRoom(ScratchSet& set) noexcept : set_(set), next_(std::exchange(set.first_, this)) {}
    ScratchRoom(const ScratchRoom&) = delete;
    ScratchRoom& operator=(const ScratchRoom&) = delete;

protected:
    bool grow(std::uint64_t wanted, std::size_t used) noexcept;

    Buffer<std::byte> bytes;

private:
    friend ScratchSet;
    ScratchSet& set_;
    ScratchRoom* next_;
};

template <class T>
class Scratch : ScratchRoom {
public:
    using ScratchRoom::ScratchRoom;

    /// Whether there is room for `more`.
    [[nodiscard]] bool fits(std::uint64_t more) noexcept {
        constexpr std::size_t each = sizeof(std::array<T, 1>);
        const std::uint64_t wanted = (size_ + more) * each;
        return wanted <= bytes.size() || grow(wanted, size_ * each);
    }

    /// Needs the room, as `resize` does. Returns its position.
    std::uint32_t add(const T& value) noexcept {
        assert((size_ + std::size_t{1}) * sizeof(T) <= bytes.size());
        data()[size_] = value;
        return size_++;
    }
    /// Needs the room either way, and does not branch.
    void add_if(const T& value, bool counts) noexcept {
        assert((size_ + std::size_t{1}) * sizeof(T) <= bytes.size());
        data()[size_] = value;
        size_ += static_cast<std::uint32_t>(counts);
    }

    /// New values are whatever lay there.
    void resize(std::size_t count) noexcept {
        assert(count * sizeof(T) <= bytes.size());
        size_ = static_cast<std::uint32_t>(count);
    }

    /// These two make their own room.
    [[nodiscard]] bool append(const T& value) noexcept {
        if (!fits(1)) return false;
        add(value);
        return true;
    }
    [[nodiscard]] bool assign(std::size_t count, const T& value) noexcept {
        clear();
        if (!fits(count)) return false;
        resize(count);
        std::fill_n(data(), count, value);
        return true;
    }

    void clear() noexcept { size_ = 0; }
    T pop() noexcept {
        assert(size_ != 0);
        return data()[--size_];
    }

    std::uint32_t size() const noexcept { return size_; }
    bool empty() const noexcept { return size_ == 0; }
    T* data() noexcept { return reinterpret_cast<T*>(bytes.data()); }
    const T* data() const noexcept { return reinterpret_cast<const T*>(bytes.data()); }
    T* begin() noexcept { return data(); }
    const T* begin() const noexcept { return data(); }
    T* end() noexcept { return data() + size_; }
    const T* end() const noexcept { return data() + size_; }
    T& back() noexcept { return (*this)[size_ - 1]; }
    T& operator[](std::size_t i) noexcept {
        assert(i < size_);
        return data()[i];
    }
    const T& operator[](std::size_t i) const noexcept {
        assert(i < size_);
        return data()[i];
    }

private:
    std::uint32_t size_ = 0;
};

template <class... Lists>
[[nodiscard]] bool all_fit(std::uint64_t more, Lists&... lists) noexcept {
    return (lists.fits(more) && ...);
}

template <class... Lists>
void clear_all(Lists&... lists) noexcept {
    (lists.clear(), ...);
}

}  // namespace mordant::detail
