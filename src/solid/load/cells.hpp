// What is left in the cells of one bay, and in those just beyond its sides. A *bay* is a cube of bricks, and
// is named by the key of its first.
#pragma once

#include "src/solid/load/grain.hpp"
#include "src/solid/load/statics.hpp"

namespace mordant::detail {

struct Subject;

/// Its bits for sides are twice the axis, and one more for the upper.
struct BayCell {
    Int3 at;  ///< From the bay's first node.
    Probes left = 0;
    float area = 0;  ///< What its matter bears, if it were spread evenly.
    float mass = 0;
    float footing = 0;  ///< The same for where an anchor holds it.
    Float3 centre{};    ///< Within it.
    Float3 spread{};
    std::uint8_t open = 0;     ///< The sides on which the field has left a corner.
    std::uint8_t reached = 0;  ///< The sides that its matter comes near.
    std::uint8_t ports = 0;    ///< The sides on which it has one, and bit 6 for the ground.
    bool has_anchor = false;
    bool is_firm = false;  ///< The place that holds it is left.
    bool can_break = false;
    std::array<std::uint32_t, 3> next{no_number, no_number, no_number};  ///< Those that it is joined to.
};

struct BayCells {
    explicit BayCells(ScratchSet& of) noexcept : all(of), grid(of) {}

    /// `side` is in cells. The solid has its grains. Returns false if there is no room.
    [[nodiscard]] bool gather(const Subject& subject, std::uint32_t key, std::int32_t side) noexcept;

    Scratch<BayCell> all;  ///< The bay's own come first.
    std::uint32_t own_count = 0;
    Scratch<std::uint32_t> grid;
};

/// The area that joins a cell to the next along an axis.
struct Joint {
    double area;
    Vector centre;
    Vector spread;

    /// To the ground, which is half as far off as the next bay.
    explicit Joint(const BayCell& cell) noexcept
        : area(2.0 * cell.footing),
          centre(to_vector(cell.at) + widen(cell.centre)),
          spread(widen(cell.spread)) {}

    Joint(const BayCell& lower, const BayCell& upper, std::size_t axis) noexcept {
        // An anchor may lie at the very end of its cell.
        const auto own = [](const BayCell& cell) { return cell.is_firm ? HUGE_VALF : cell.area; };
        const BayCell& less =
            std::pair{own(upper), upper.area} < std::pair{own(lower), lower.area} ? upper : lower;
        const bool meets = (lower.reached >> (2 * axis + 1) & upper.reached >> (2 * axis) & 1) != 0;
        const auto flat = [&](const Float3& of) {
            return Vector{axis == 0 ? 0 : of[0], axis == 1 ? 0 : of[1], axis == 2 ? 0 : of[2]};
        };
        area = meets ? less.area : trace_area;
        centre = to_vector(upper.at) + flat(less.centre);
        spread = flat(less.spread);
    }

    /// Of what is too thin for any probe, and across a gap of a quarter of a cell. It lets nothing hang
    /// unseen.
    static constexpr float trace_area = 1.0F / 2048;
};

}  // namespace mordant::detail
