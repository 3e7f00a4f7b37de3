#include "src/base/memory.hpp"

#include <cstdint>
#include <cstring>
#include <new>

#include "src/base/fail.hpp"
#include "src/base/pages.hpp"

namespace mordant::detail {
namespace {

// Aligned by hand, with the heap's own pointer kept just before the block: the aligned `operator new` is
// several times slower, which shows on small meshes.
void* heap_allocate(void* /*user*/, std::size_t size, std::size_t alignment) {
    if (is_worth_mapping(size)) return map_block(size);
    if (size >= worth_large_pages) alignment = large_page;
    auto* heap = static_cast<std::byte*>(::operator new(size + alignment + sizeof(void*), std::nothrow));
    if (heap == nullptr) return nullptr;
    std::byte* block = heap + sizeof(void*);
    block += (0 - reinterpret_cast<std::uintptr_t>(block)) & (alignment - 1);
    std::memcpy(block - sizeof(void*), static_cast<const void*>(&heap), sizeof(void*));
    prefer_large_pages(block, size);
    return block;
}

void heap_free(void* /*user*/, void* memory, std::size_t size) {
    if (is_worth_mapping(size)) {
        unmap_block(memory, size);
        return;
    }
    void* heap = nullptr;
    std::memcpy(static_cast<void*>(&heap), static_cast<std::byte*>(memory) - sizeof(void*), sizeof(void*));
    ::operator delete(heap);
}

}  // namespace

Result<void> check(const Allocator& allocator) noexcept {
    if ((allocator.allocate == nullptr) == (allocator.deallocate == nullptr)) return {};
    return fail(ErrorCode::invalid_argument, "the allocator needs both allocate and deallocate, or neither");
}

Allocator or_default(const Allocator& allocator) noexcept {
    return allocator.allocate != nullptr ? allocator : Allocator{heap_allocate, heap_free, nullptr};
}

}  // namespace mordant::detail
