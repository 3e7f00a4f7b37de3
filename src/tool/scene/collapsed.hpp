#pragma once

#include "src/tool/scene/vertices.hpp"

namespace tool {

/// Removes each triangle that has two corners at one float position, unless a morph or a joint can part them.
/// Its other two edges cancel each other, so a closed mesh stays closed.
void drop_collapsed(const Vertices& vertices, Indices& triangles);

}  // namespace tool
