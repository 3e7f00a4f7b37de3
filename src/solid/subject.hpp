// What a stage works on: a carving as its edits have left it, or a piece on its way out of one.
#pragma once

#include "src/solid/progress/scores.hpp"

namespace mordant::detail {

struct Subject {
    const SolidData& solid;
    const JobSystem& jobs;
    const BrickMap& map;  ///< It has nothing in other bricks.
    const Damage* damage;
    const Array<std::uint32_t>* bodies = nullptr;  ///< As a `BrickField` has them.
    const NodeScores* scores = nullptr;
    double progress = 0;

    bool has(std::uint32_t body) const noexcept { return BrickField{.bodies = bodies}.has(body); }

    /// Whatever is loose.
    BrickField field(std::uint32_t key) const noexcept {
        BrickField field = scores != nullptr ? scores->field(key, progress) : BrickField{};
        field.damage = damage->of(key);
        field.bodies = bodies;
        return field;
    }
};

}  // namespace mordant::detail
