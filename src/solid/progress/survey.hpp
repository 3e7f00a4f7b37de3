// What progress needs to know of the whole solid. Its carvings share it.
#pragma once

#include "src/solid/data.hpp"

namespace mordant::detail {

struct Subject;

/// A point in the material. Each stands for an equal share of it.
struct Sample {
    std::uint32_t brick;  ///< A position in the survey's keys.
    std::uint32_t body;
    std::uint16_t cell;
    std::array<std::uint16_t, 3> in_cell;  ///< In 65,536ths.
};

struct Survey {
    Array<std::uint32_t> keys;  ///< Of just the bricks that have faces or material, in ascending order.
    ByStuff<Array<Sample>> samples;
    /// With anchors, for each of them: how much later progress takes each node, from 0 far from the anchors
    /// to 255 at them.
    Array<std::array<std::uint8_t, simd::brick_nodes>> lateness;

    /// `no_number` for another brick.
    std::uint32_t position_of(std::uint32_t key) const noexcept {
        const std::uint32_t* found = std::ranges::lower_bound(keys, key);
        return found != keys.end() && *found == key ? static_cast<std::uint32_t>(found - keys.begin())
                                                    : no_number;
    }
};

/// Makes it if there is none yet, which with anchors cuts every brick. Fails if the solid is too large for
/// that.
Result<const Survey*> survey_of(const SolidData& solid, Crew& crew, const JobSystem& jobs) noexcept;

/// Once it has its keys. Returns false when there is no memory.
bool scatter_samples(const SolidData& solid, Survey& survey, const JobSystem& jobs) noexcept;

/// Of just a piece that has left a carving, as it left. Its bricks are cut. Returns false when there is no
/// memory.
bool survey_piece(const Subject& piece, Survey& survey, const Allocator& allocator) noexcept;

}  // namespace mordant::detail
