#pragma once

#include <mordant/carving.hpp>

#include "src/tool/effects/insides.hpp"
#include "src/tool/scene/pose.hpp"

namespace tool {

/// A part for each node that has any of the group. They follow the skin and the morphs of the
/// surface near them.
std::vector<Part> caps_of(const Scene& scene, const Pose& pose, const Model& model,
                          const mordant::CarvedVertices& all, const CapGroup& group);

}  // namespace tool
