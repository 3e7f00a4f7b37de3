#pragma once

#include <cstddef>
#include <cstdint>

namespace mordant::detail {

/// Up to this many faces, a column stays in the cache, and a pass that only prefetches it costs time.
inline constexpr std::uint32_t cached_faces = 1U << 17U;

/// Starts to fetch what lies `offset` bytes past `address`, which need not be readable.
inline void prefetch([[maybe_unused]] const void* address, [[maybe_unused]] std::size_t offset = 0) noexcept {
#if defined(__GNUC__)
    // NOLINTNEXTLINE(performance-no-int-to-ptr): pointer arithmetic may not leave an array.
    __builtin_prefetch(reinterpret_cast<const void*>(reinterpret_cast<std::uintptr_t>(address) + offset));
#endif
}

}  // namespace mordant::detail
