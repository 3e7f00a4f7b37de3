// Keeps caps inside their body while they are thinned.
#pragma once

#include "src/solid/mesher/draft.hpp"

namespace mordant::detail {

/// In cells. A place this near to a face is on it.
inline constexpr float face_slack = 1e-5F;

/// Whether no face lies in the space that a star's triangles would sweep as its hub moves, and none of them
/// would lie on one. The lane has room to list the layer's patches as nearby.
bool stays_inside(const Draft& draft, const Star& star, std::uint32_t target) noexcept;

}  // namespace mordant::detail
