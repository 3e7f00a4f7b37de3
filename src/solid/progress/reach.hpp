// How far each node is from a pattern's nearest source, through the material.
#pragma once

#include "mordant/pattern.hpp"
#include "src/solid/progress/march.hpp"

namespace mordant::detail {

class MaterialReach {
public:
    MaterialReach(const SolidData& solid, const Allocator& allocator) noexcept
        : solid_(solid), allocator_(allocator), march_(solid, allocator) {}

    /// A source enters the material where that is nearest. Parts that none reaches come after all the rest,
    /// in the order of their distance through the air. Returns false when there is no memory.
    [[nodiscard]] bool measure(std::span<const std::uint32_t> bricks,
                               std::span<const Source> sources) noexcept;

    /// In mesh units, with the sources' delays.
    std::array<double, simd::brick_nodes> of(std::uint32_t key) const noexcept;

private:
    /// Lowers `air_` to each cell's distance from a source.
    void approach(const Source& source) noexcept;
    float in_cells(double distance) const noexcept;

    const SolidData& solid_;
    const Allocator& allocator_;
    March march_;
    Array<double> air_;  // For each cell with material.
    double least_ = 0;   // The march counts from here, so that a far source costs no precision.
};

}  // namespace mordant::detail
