#pragma once

#include <assimp/scene.h>

#include <filesystem>
#include <vector>

#include "files.hpp"

namespace tool {

/// Assimp's name for the format that an extension asks for. Fails for any other extension.
const char* model_format(const std::filesystem::path& output);

/// The model's file, then those that go beside it. Names and texture paths in `scene` may change.
std::vector<File> export_scene(aiScene& scene, const std::filesystem::path& output);

}  // namespace tool
