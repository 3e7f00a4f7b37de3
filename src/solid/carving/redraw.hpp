#pragma once

namespace mordant::detail {

struct CarvingState;
struct Workshop;

/// Draws the pending bricks, which are cut, and then the bundles that their new marks change. The carving's
/// store gets a record for each, which changes nothing yet. Returns false when there is no memory.
[[nodiscard]] bool redraw(CarvingState& state, Workshop& shop) noexcept;

}  // namespace mordant::detail
