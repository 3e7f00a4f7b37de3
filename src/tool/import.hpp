#pragma once

#include <assimp/scene.h>

#include <memory>
#include <string>

namespace tool {

/// Reads a model file, or the built-in wall for "box". Its polygons are triangles, its textures are
/// embedded, and each mesh has faces and is shown by one node.
std::unique_ptr<aiScene> import_scene(const std::string& input);

}  // namespace tool
