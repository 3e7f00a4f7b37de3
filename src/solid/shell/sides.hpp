// Splits a loop into the flat sides that were left off, as a rail's base and ends.
#pragma once

#include <optional>

#include "src/solid/shell/shell.hpp"

namespace mordant::detail {

struct Sides {
    Array<std::uint32_t> places;   ///< In the loop. One past its last is `corner`.
    Array<Stretch> polygons;       ///< Of those. There are none if the loop does not split so.
    std::optional<Vector> corner;  ///< Where three sides meet, off the loop.
};

/// `normals` are those of the faces beside the edges that leave each place. Returns false when there is no
/// memory.
bool find_sides(std::span<const Vector> loop, std::span<const Vector> normals, Sides& sides,
                const Allocator& allocator) noexcept;

}  // namespace mordant::detail
