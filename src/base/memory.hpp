// Memory from the host's hooks.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <utility>

#include "mordant/buffer.hpp"
#include "mordant/error.hpp"

namespace mordant::detail {

/// A cache line: every block is aligned to it.
inline constexpr std::size_t block_alignment = 64;

Result<void> check(const Allocator& allocator) noexcept;

/// The host's allocator, or the default where it gave none.
Allocator or_default(const Allocator& allocator) noexcept;

struct BufferMaker {
    template <class T>
    static Buffer<T> adopt(void* memory, std::size_t count, const Allocator& hooks) noexcept {
        return {static_cast<T*>(memory), count, hooks};
    }
};

/// Gives `buffer` room for `count` uninitialized values. Returns false when there is no memory, as there
/// never is for half the address space.
template <class T>
[[nodiscard]] bool allocate(Buffer<T>& buffer, std::uint64_t count, const Allocator& allocator) noexcept {
    buffer = {};
    if (count == 0) return true;
    // NOLINTBEGIN(bugprone-sizeof-expression): the values may be pointers.
    if (count > std::numeric_limits<std::size_t>::max() / 2 / sizeof(T)) return false;
    const auto size = static_cast<std::size_t>(count);
    const Allocator hooks = or_default(allocator);
    void* memory = hooks.allocate(hooks.user, size * sizeof(T), block_alignment);
    // NOLINTEND(bugprone-sizeof-expression)
    if (memory != nullptr) buffer = BufferMaker::adopt<T>(memory, size, hooks);
    return memory != nullptr;
}

/// For an object that lives inside its own member `memory`, which must outlast its destructor.
template <class T>
void destroy_with_memory(T& object) noexcept {
    const Buffer<std::byte> memory = std::move(object.memory);
    object.~T();
}

}  // namespace mordant::detail
