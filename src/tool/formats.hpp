// Chooses the reader or writer for a file.
#pragma once

#include <filesystem>
#include <string>

#include "src/tool/files/output.hpp"
#include "src/tool/scene/scene.hpp"

namespace tool {

/// Reads a model file, or the built-in wall for "box". Fails unless it has a triangle.
Scene read_scene(const std::string& input, Sources& sources);

/// Fails now, before any long work, unless a model could be written at `path`.
void check_model_destination(const std::filesystem::path& path);

/// Writes the model and the files beside it, and warns of what its format cannot hold.
void write_scene(Scene scene, Output& output);

}  // namespace tool
