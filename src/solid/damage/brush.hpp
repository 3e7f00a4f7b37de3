// What brushes do to damage.
#pragma once

#include "src/solid/work/workshop.hpp"

namespace mordant::detail {

/// Those of a brick's nodes that matter to a body, or to its normals, as `nodes_within` gives them.
std::pair<Int3, Int3> nodes_near(const SolidData& solid, std::uint32_t key, std::uint32_t body) noexcept;

// These make the change in the workshop's pending damage, and leave it to be settled. They touch only the
// workshop's `bodies`, unless there are none.

Result<void> carve_damage(const SolidData& solid, const Stroke& stroke, Workshop& shop) noexcept;

/// `before` is what the pending damage lies over. The workshop's `keys` are the bricks that may have any to
/// heal.
Result<void> heal_damage(const SolidData& solid, const Stroke& stroke, const Damage& before,
                         const JobSystem& jobs, Workshop& shop) noexcept;

}  // namespace mordant::detail
