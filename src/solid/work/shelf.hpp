#pragma once

#include <atomic>
#include <memory>
#include <optional>

#include "src/solid/work/scratch.hpp"

namespace mordant::detail {

/// Where tasks put what they have made, until the calling thread takes it. Growing moves it, so things are
/// known by their offsets.
class Shelf {
public:
    /// Tasks may call it at once. It grows only for a set that may. Nothing, if there is no room.
    std::optional<std::size_t> take(std::uint64_t size, const ScratchSet& for_set) noexcept {
        size = (size + 15) / 16 * 16;
        std::size_t start = used_.load(std::memory_order_relaxed);
        do {
            if (size > bytes_.size() - start && !grow(start + size, for_set.allocator)) return {};
        } while (!used_.compare_exchange_weak(start, start + static_cast<std::size_t>(size),
                                              std::memory_order_relaxed));
        return start;
    }

    /// Puts a head with a `size` on it, followed by its columns. `describe(head, add)` is run twice, and
    /// calls `add(column, values)`, or with a count in place of values that are yet to be written.
    template <class Head, class Describe>
    std::optional<std::size_t> put(const ScratchSet& for_set, const Describe& describe) noexcept {
        std::uint64_t size = whole_words(sizeof(Head));
        Head measured;
        describe(measured, [&](auto& column, const auto& values) {
            size += whole_words(std::uint64_t{count_of(values)} * sizeof *column.data());
        });
        const std::optional<std::size_t> offset = take(size, for_set);
        if (!offset) return {};
        Head& head = *new (at(*offset)) Head;
        head.size = static_cast<std::size_t>(size);
        std::byte* next = at(*offset) + whole_words(sizeof(Head));
        describe(head, [&](auto& column, const auto& values) {
            column.place(next, count_of(values));
            if constexpr (requires { values.begin(); }) std::ranges::uninitialized_copy(values, column);
            next += whole_words(column.size() * sizeof *column.data());
        });
        return offset;
    }

    template <class Head>
    Head& as(std::size_t offset) noexcept {
        return *reinterpret_cast<Head*>(at(offset));
    }
    std::byte* at(std::size_t offset) noexcept { return bytes_.data() + offset; }
    void clear() noexcept { used_ = 0; }

private:
    static constexpr std::uint64_t whole_words(std::uint64_t bytes) noexcept { return (bytes + 7) / 8 * 8; }
    static std::uint32_t count_of(std::uint32_t count) noexcept { return count; }
    template <class T>
    static std::uint32_t count_of(const Scratch<T>& values) noexcept {
        return values.size();
    }

    bool grow(std::uint64_t wanted, const Allocator* allocator) noexcept {
        Buffer<std::byte> larger;
        if (allocator == nullptr || !allocate(larger, wanted + wanted / 2, *allocator)) return false;
        std::copy_n(bytes_.begin(), used_.load(), larger.begin());
        bytes_ = std::move(larger);
        return true;
    }

    Buffer<std::byte> bytes_;
    std::atomic<std::size_t> used_ = 0;
};

}  // namespace mordant::detail
