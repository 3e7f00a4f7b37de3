// The envelope of saved data, written from the manual alone, for forging files that pass its checksum.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

#if defined(__EMSCRIPTEN__)
#include <emscripten.h>  // Before xxHash includes it inside `extern "C"`.
#endif
#define XXH_INLINE_ALL
#include <xxhash.h>

namespace support {

using Bytes = std::vector<std::byte>;

inline constexpr std::size_t body_start = 28;

template <class T>
void poke(Bytes& file, std::size_t at, const T& value) {
    std::memcpy(&file.at(at + sizeof value - 1) - (sizeof value - 1), &value, sizeof value);
}

/// Makes the size and checksum of a file right again.
inline void reseal(Bytes& file) {
    std::uint64_t sum = 0;
    std::uint64_t seed = std::to_integer<std::uint64_t>(file.at(8)) << 32U;
    for (std::size_t at = body_start; at < file.size(); at += 65'536)
        sum += XXH3_64bits_withSeed(&file[at], std::min<std::size_t>(file.size() - at, 65'536), seed++);
    poke<std::uint64_t>(file, 12, file.size());
    poke(file, 20, sum);
}

}  // namespace support
