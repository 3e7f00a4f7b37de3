#pragma once

#include <string>

#include "src/tool/files/output.hpp"
#include "src/tool/scene/contents.hpp"

namespace tool::fbx {

/// Binary FBX 7.4, which declares the scene's own units and axes. Textures go beside it.
std::string write(Scene scene, Output& output, Contents& lost);

}  // namespace tool::fbx
