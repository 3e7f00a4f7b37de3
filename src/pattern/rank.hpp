// Evenly spaced ranks, and their inverse.
#pragma once

#include <cstdint>

namespace mordant::detail {

/// How near to 0 or 1 a rank may be, even that of a face of no area.
inline constexpr double rank_margin = 0x1p-53;

inline double even_rank(std::uint32_t slot, std::uint32_t count) noexcept {
    return (slot + 0.5) / count;
}

/// How many of `count` even ranks are below `progress`, which is in 0..1.
inline std::uint32_t even_ranks_below(double progress, std::uint32_t count) noexcept {
    // Only the slot that progress falls in is in doubt, and only a near tie needs the exact division.
    const double scaled = progress * count;
    const auto slot = static_cast<std::uint32_t>(scaled);
    const double past_rank = scaled - slot - 0.5;
    if (past_rank * past_rank < 1e-10) return slot + (even_rank(slot, count) < progress ? 1 : 0);
    return slot + (past_rank > 0 ? 1 : 0);
}

}  // namespace mordant::detail
