// Puts a catalog's triangles into the caller's indices, of either width.
#pragma once

#include <algorithm>
#include <cstring>
#include <limits>
#include <span>

#include "src/base/fail.hpp"
#include "src/catalog/baked.hpp"

namespace mordant::detail {

/// Whether `out` has `needed` indices, wide enough for the faces in `count` slots from `first`.
template <class Index>
Result<void> check_room(const Baked& baked, std::uint32_t first, std::uint32_t count, std::span<Index> out,
                        std::size_t needed) {
    if (out.size() < needed) {
        return fail(ErrorCode::invalid_argument, "the buffer holds ", out.size(), " indices, and needs ",
                    needed);
    }
    if constexpr (sizeof(Index) < sizeof(std::uint32_t)) {
        std::uint32_t bits = 0;
        for (const Triangle& triangle : std::span{baked.triangles}.subspan(first, count))
            bits |= triangle[0] | triangle[1] | triangle[2];
        for (std::uint32_t slot = first; bits > std::numeric_limits<Index>::max(); ++slot) {
            const std::uint32_t index = std::ranges::max(baked.triangles[slot]);
            if (index <= std::numeric_limits<Index>::max()) continue;
            return fail(ErrorCode::overflow, "index ", index, " of face ", baked.faces[slot],
                        " does not fit 16 bits");
        }
    }
    return {};
}

template <class Index>
void put(const Triangle& triangle, std::span<Index> out, std::size_t place) {
    if constexpr (sizeof(Index) == sizeof(std::uint32_t)) {
        std::memcpy(&out[3 * place], triangle.data(), sizeof triangle);
    } else {
        for (std::size_t i = 0; i < 3; ++i) out[3 * place + i] = static_cast<Index>(triangle[i]);
    }
}

}  // namespace mordant::detail
