// Ranks as floats, for shaders.
#pragma once

#include <algorithm>
#include <span>

#include "src/base/fail.hpp"
#include "src/catalog/baked.hpp"

namespace mordant::detail {

inline constexpr float shader_never = 2;

inline float shader_rank(const Baked& baked, std::uint32_t slot) noexcept {
    return slot < baked.erodible_count ? static_cast<float>(baked.rank_of_slot(slot)) : shader_never;
}

inline Result<void> check_rank_room(std::span<float> out, std::uint64_t needed) noexcept {
    if (out.size() >= needed) return {};
    return fail(ErrorCode::invalid_argument, "the buffer holds ", out.size(), " ranks, and needs ", needed);
}

}  // namespace mordant::detail
