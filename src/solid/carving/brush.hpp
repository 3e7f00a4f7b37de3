// What brushes do to damage.
#pragma once

#include "src/solid/carving/state.hpp"

namespace mordant::detail {

Result<void> check(const Brush& brush) noexcept;

/// These add each tile that they change to the edited. They return false, having done nothing, when there is
/// no memory.
[[nodiscard]] bool carve_damage(CarvingState& state, const Brush& brush) noexcept;
[[nodiscard]] bool heal_damage(CarvingState& state, const Brush& brush) noexcept;

}  // namespace mordant::detail
