// Renders a scene as it erodes.
#pragma once

#include "src/tool/job.hpp"
#include "src/tool/preview/animation.hpp"

namespace tool {

/// Whether things move, and so it would look wrong played backward.
bool is_one_way(const Request& request);

/// All the frames from whole to gone, or else five stages of them.
Frames film(const Job& job, const Request& request, int size, bool is_strip);

}  // namespace tool
