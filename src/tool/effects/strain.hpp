#pragma once

#include <mordant/carving.hpp>

#include "src/tool/scene/scene.hpp"

namespace tool {

/// Colours a scene that lies where a carving does by how near it is to breaking: blue with no load, green at
/// a quarter, yellow at a half and red at the end. Its faces are split finely enough to show that.
void show_strain(Scene& scene, const mordant::Carving& carving);

}  // namespace tool
