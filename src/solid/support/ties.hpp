// The shortest links that join every body to the anchors, or without any to each other.
//
// Most are between bodies that touch. The others are what a group hangs on if it reaches no anchor through
// material. A tie holds for as long as the places at both of its ends are left.
#pragma once

#include "src/solid/shell/shell.hpp"

namespace mordant::detail {

/// In cells. Bodies that are no further apart than this touch.
inline constexpr double touch_gap = 0.2;

struct TieEnd {
    std::uint32_t brick;
    std::uint32_t body;
    Stuff stuff;
    Vector place;         ///< In cells, from the brick's first node.
    std::uint32_t other;  ///< The tie's other end, or `no_number` if that is on a body that is kept whole.
};

struct Ties {
    Array<TieEnd> ends;  ///< By brick.

    Stretch in_brick(std::uint32_t key) const noexcept {
        const auto found = std::ranges::equal_range(ends, key, {}, &TieEnd::brick);
        return {static_cast<std::uint32_t>(found.begin() - ends.begin()),
                static_cast<std::uint32_t>(found.size())};
    }
};

/// Whether any anchor or kept face has a place to hold by. Anchors of no area would let everything fall.
bool has_any_hold(const SolidData& solid) noexcept;

/// Makes the solid's, if it has none yet. Returns false when there is no memory.
[[nodiscard]] bool tie_bodies(const SolidData& solid, const JobSystem& jobs) noexcept;

}  // namespace mordant::detail
