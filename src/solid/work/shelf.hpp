#pragma once

#include <atomic>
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

    std::byte* at(std::size_t offset) noexcept { return bytes_.data() + offset; }
    void clear() noexcept { used_ = 0; }

private:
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
