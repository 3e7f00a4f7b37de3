// The stage of an update in which things leave: what has come loose, and then what each cut severs.
#pragma once

#include "mordant/update.hpp"

namespace mordant::detail {

struct Workshop;

/// Adds to the pending update, and gives the report its debris, which is yet to be finished.
Result<void> let_go(CarvingState& state, const SolidPose& pose, bool may_fall, Workshop& shop) noexcept;

/// Once the pending bricks are drawn: what the debris has taken out of them. 0 if that is just its own
/// volume.
double volume_lost(const CarvingState& state, Workshop& shop) noexcept;

/// Has a brick drawn again, unless it is quiet both before and after. Returns false when there is no memory.
[[nodiscard]] bool add_if_disturbed(const CarvingState& state, std::uint32_t key, Workshop& shop) noexcept;

}  // namespace mordant::detail
