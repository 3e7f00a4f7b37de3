// What brushes do to damage.
#pragma once

#include "mordant/carving.hpp"
#include "src/solid/carving/damage.hpp"
#include "src/solid/carving/tile_set.hpp"

namespace mordant::detail {

Result<void> check(const Brush& brush) noexcept;

/// These add each tile that they change to `edited`. Carving returns false, having done nothing, when there
/// is no memory.
[[nodiscard]] bool carve_damage(const SolidData& solid, const Pattern& pattern, const Brush& brush,
                                Damage& damage, TileSet& edited, const Allocator& allocator) noexcept;
void heal_damage(const SolidData& solid, const Pattern& pattern, const Brush& brush, Damage& damage,
                 TileSet& edited) noexcept;

}  // namespace mordant::detail
