// glTF 2, as .gltf or .glb.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "src/tool/files/output.hpp"
#include "src/tool/scene/contents.hpp"

namespace tool::gltf {

/// Nothing if the file is not glTF 2: glTF 1 is another format.
std::optional<Scene> read(std::string_view bytes, const std::filesystem::path& path, Sources& sources);

/// A scene that `read` made goes back into its own document, of which only the changed geometry changes.
std::string write(Scene scene, Output& output, Contents& lost);

}  // namespace tool::gltf
