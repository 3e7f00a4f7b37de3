// What brushes do to damage.
#pragma once

#include "src/solid/work/workshop.hpp"

namespace mordant::detail {

// These make the change in the workshop's pending damage, and leave it to be settled. They touch only the
// workshop's `bodies`, unless there are none.

Result<void> carve_damage(const SolidData& solid, const Stroke& stroke, const JobSystem& jobs,
                          Workshop& shop) noexcept;

/// `before` is what the pending damage lies over. The workshop's `keys` are the bricks that may have any to
/// heal.
Result<void> heal_damage(const SolidData& solid, const Stroke& stroke, const Damage& before,
                         const JobSystem& jobs, Workshop& shop) noexcept;

}  // namespace mordant::detail
