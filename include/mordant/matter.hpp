#pragma once

#include <cstdint>
#include <limits>

namespace mordant {

/// The most caps' submeshes of one solid.
inline constexpr std::uint32_t max_insides = 256;

/// What a part of a solid is made of. Each number is above 0. A snapshot does not depend on any of them.
struct Matter {
    /// A brush eats it this many times more slowly, a shatter reaches as much less far into it, and progress
    /// takes it later than softer matter. It may be infinite.
    double hardness = 1;
    /// For mass and load.
    double density = 1;
    /// The height of a column of it that can just stand, in mesh units. A neck of area A bears a volume of
    /// A × strength, and half as much in tension. Only what anchors hold up is under load.
    double strength = std::numeric_limits<double>::infinity();
    /// Its caps are submesh `Solid::inside_submesh() + inside`.
    std::uint32_t inside = 0;

    bool operator==(const Matter&) const noexcept = default;
};

}  // namespace mordant
