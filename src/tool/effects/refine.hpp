#pragma once

#include <vector>

#include "src/tool/scene/scene.hpp"

namespace tool {

/// Splits the edges that are longer than `max_edge`, in the parts that `chosen` marks.
void refine(Scene& scene, const std::vector<bool>& chosen, double max_edge);

}  // namespace tool
