// A weak heal, which moves the rims of holes inward.
//
// Damage stops at two and a half cells from a rim, so it does not say how deep a hole is. That comes from a
// march through the hole. What has grown back stays one step short of undamaged until the hole has closed. A
// second march, through that scar too, then says how deep the hole first was, and so keeps the pace even.
#pragma once

#include "src/solid/damage/blocks.hpp"
#include "src/solid/damage/stroke.hpp"

namespace mordant::detail {

/// It keeps only its memory from one use to the next. Those that return a bool return false when there is no
/// memory.
class Regrowth {
public:
    static constexpr std::int16_t scar = no_damage - 1;

    /// One body's damage in these bricks, which are cut.
    [[nodiscard]] bool heal(const SolidData& solid, const Stroke& stroke,
                            std::span<const std::uint32_t> bricks, std::uint32_t body,
                            Damage& damage) noexcept;

private:
    class Pass;

    struct Node {
        float depth = 0;  ///< In cells, as the last march found it.
        std::int16_t damage = no_damage;
        std::int16_t healed = most_damage;  ///< What the brush gives it at full strength.
        bool has_material = false;          ///< At rest, in a tetrahedron that it is a corner of.
        bool is_seen = false;

        bool is_in_brush() const noexcept { return healed >= 0; }
    };

    Array<std::uint32_t> keys_;                        // Of the blocks.
    Array<std::array<std::uint32_t, 27>> neighbours_;  // By block.
    Array<Node> nodes_;                                // By block, and then by place.
    Array<std::uint32_t> wound_;                       // Damaged nodes that hang together.
    Array<std::pair<float, std::uint32_t>> front_;
};

}  // namespace mordant::detail
