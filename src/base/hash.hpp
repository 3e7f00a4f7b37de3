// The hash of checksums and fingerprints. Users store both, so it is XXH3, whose values are fixed.
#pragma once

#include <bit>
#include <cstdint>
#include <span>

// From the header alone, so that there is nothing to link and no symbol to clash with a game's own copy.
#define XXH_INLINE_ALL
// On ARM it would read through a packed union, which breaks aliasing: inlined, it misses what was just
// stored.
#define XXH_FORCE_MEMORY_ACCESS 0
#if defined(__EMSCRIPTEN__)
#include <emscripten.h>  // Or xxHash includes it inside `extern "C"`, where its templates do not compile.
#endif
#include <xxhash.h>

namespace mordant::detail {

static_assert(std::endian::native == std::endian::little, "hashes and saved data take numbers as they lie");
static_assert(XXH_VERSION_NUMBER >= 800, "XXH3 had other values before xxHash 0.8");

template <class T, std::size_t Extent>
std::uint64_t hash_values(std::span<T, Extent> values, std::uint64_t seed) noexcept {
    return XXH3_64bits_withSeed(values.data(), values.size_bytes(), seed);
}

}  // namespace mordant::detail
