#include "src/base/pages.hpp"

#include <cstdint>

#if defined(__linux__)
#include <sys/mman.h>
#endif

namespace mordant::detail {

#if defined(MADV_HUGEPAGE)

namespace {

// `MADV_POPULATE_WRITE` and `MADV_COLLAPSE`, which the C library may not name yet. Kernels before 6.1 refuse
// one or both, harmlessly.
constexpr int populate_now = 23;
constexpr int collapse_now = 25;

std::size_t distance_to_large_page(std::uintptr_t address) {
    return -address & (large_page - 1);
}

}  // namespace

// glibc reuses up to 32 MB, counting the room to align a block.
bool is_worth_mapping(std::size_t size) noexcept {
    return size >= 15 * large_page;
}

void* map_block(std::size_t size) noexcept {
    size += distance_to_large_page(size);
    void* mapping =
        mmap(nullptr, size + large_page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapping == MAP_FAILED) return nullptr;
    const std::size_t skip = distance_to_large_page(reinterpret_cast<std::uintptr_t>(mapping));
    std::byte* block = static_cast<std::byte*>(mapping) + skip;
    if (skip != 0) munmap(mapping, skip);
    munmap(block + size, large_page - skip);
    madvise(block, size, MADV_HUGEPAGE);
    return block;
}

void unmap_block(void* block, std::size_t size) noexcept {
    munmap(block, size + distance_to_large_page(size));
}

void prefer_large_pages(void* block, std::size_t size) noexcept {
    if (size < worth_large_pages) return;
    const std::size_t skip = distance_to_large_page(reinterpret_cast<std::uintptr_t>(block));
    std::byte* first = static_cast<std::byte*>(block) + skip;
    const std::size_t whole = (size - skip) & ~(large_page - 1);
    // The kernel collapses only where a small page is already there.
    for (std::size_t at = 0; at < whole; at += large_page) madvise(first + at, 1, populate_now);
    madvise(first, whole, collapse_now);
}

#else

bool is_worth_mapping(std::size_t /*size*/) noexcept {
    return false;
}

void* map_block(std::size_t /*size*/) noexcept {
    return nullptr;
}

void unmap_block(void* /*block*/, std::size_t /*size*/) noexcept {}

void prefer_large_pages(void* /*block*/, std::size_t /*size*/) noexcept {}

#endif

}  // namespace mordant::detail
