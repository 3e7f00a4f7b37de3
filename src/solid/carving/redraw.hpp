#pragma once

#include <span>

namespace mordant::detail {

struct CarvingState;
struct Workshop;

/// A carving's update in the making.
struct Turn {
    CarvingState* state;
    Workshop* shop;
};

inline constexpr std::size_t most_turns = 16;

/// Draws the pending bricks of all, which are cut, and then the bundles that their new marks change. It uses
/// the threads and the crew of the first. Each carving's store gets a record for each tile, which changes
/// nothing yet. Returns false when there is no memory.
[[nodiscard]] bool redraw(std::span<const Turn> turns) noexcept;

}  // namespace mordant::detail
