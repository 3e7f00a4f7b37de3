#pragma once

#include <cstddef>
#include <cstdint>

namespace mordant {

/// Where memory comes from. Set both functions, or neither for the C++ heap.
///
/// `allocate` runs only on the thread that called Mordant, and may return null. Alignment is at most 64.
/// `deallocate` runs on whichever thread drops the last owner of the memory, so `user` must outlive
/// everything made with it.
struct Allocator {
    void* (*allocate)(void* user, std::size_t size, std::size_t alignment) = nullptr;
    void (*deallocate)(void* user, void* memory, std::size_t size) = nullptr;
    void* user = nullptr;
};

/// Where threads come from. Without `run`, Mordant uses TBB inside the caller's arena, or the calling
/// thread in a build without TBB. Small jobs stay on the calling thread either way.
struct JobSystem {
    using Task = void (*)(void* context, std::uint32_t index);

    /// Must call `task(context, i)` once for each i below `count`, on any threads and in any order, and
    /// return when all have finished. Tasks never block, allocate or call `run`. There are at most 64,
    /// and they run fastest when neighbours share a thread.
    void (*run)(void* user, std::uint32_t count, Task task, void* context) = nullptr;
    void* user = nullptr;
    /// How many tasks `run` can have going at once, the caller's included. A solid keeps memory for each. 0
    /// stands for the machine's hardware threads.
    std::uint32_t workers = 0;
};

/// What the host lends to a call. Results never depend on it. No hook may throw.
struct Resources {
    Allocator allocator{};
    JobSystem jobs{};
};

}  // namespace mordant
