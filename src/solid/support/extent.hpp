// What a piece took with it when it left: some bodies, in some bricks, with some damage from the start.
#pragma once

#include "src/solid/damage/imprint.hpp"
#include "src/solid/subject.hpp"

namespace mordant::detail {

/// Borrowed, and each in ascending order.
struct ExtentView {
    std::span<const std::uint32_t> keys;
    std::span<const std::uint32_t> bodies;
    std::span<const ImprintBlock> imprint;
};

/// Those that return a bool return false when there is no memory.
struct Extent {
    explicit Extent(const Allocator& from) noexcept : allocator(from), birth(from) {}

    const Allocator& allocator;
    BrickMap map;
    Array<std::uint32_t> bodies;
    Damage birth;  ///< Healing stops at this.
    /// What a unit of its volume counts as. Edges where cuts meet are bevelled, and this makes up for that.
    double weight = 1;

    Subject subject(const SolidData& solid, const JobSystem& jobs) const noexcept {
        return {solid, jobs, map, &birth, &bodies};
    }

    [[nodiscard]] bool assign(const SolidData& solid, const ExtentView& view, const JobSystem& jobs,
                              Workshop& shop) noexcept;

    /// Takes the nodes that it shares with the solid's other bricks, so that it is closed whatever its
    /// damage.
    [[nodiscard]] bool seal(const SolidData& solid, Workshop& shop) noexcept;

    /// Lowers a change to its damage, so that it never has more than it left with.
    [[nodiscard]] bool limit(Damage& change) const noexcept;

    std::uint64_t hash() const noexcept;
};

}  // namespace mordant::detail
