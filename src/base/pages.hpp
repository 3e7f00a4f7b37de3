// Large pages for large blocks, where the system has them: faulting in small ones costs more than all the
// ranking. Advice about pages sticks to their addresses, so none is ever left on the host's heap.
#pragma once

#include <cstddef>

namespace mordant::detail {

inline constexpr std::size_t large_page = std::size_t{2} << 20U;

/// A smaller block would gain too little.
inline constexpr std::size_t worth_large_pages = 2 * large_page;

/// Whether a block is better mapped than taken from the heap, which would not reuse one so large anyway.
bool is_worth_mapping(std::size_t size) noexcept;

/// Null when there is no memory.
void* map_block(std::size_t size) noexcept;
void unmap_block(void* block, std::size_t size) noexcept;

/// Backs a block of the heap with large pages, once and now.
void prefer_large_pages(void* block, std::size_t size) noexcept;

}  // namespace mordant::detail
