// The readers of every format but glTF 2. Each takes a file's bytes and its absolute path, and fails with a
// reason that does not name the file.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "src/tool/files/sources.hpp"
#include "src/tool/scene/scene.hpp"

namespace tool {

Scene read_obj(std::string_view text, const std::filesystem::path& path, Sources& sources);
Scene read_ply(std::string_view bytes, const std::filesystem::path& path, Sources& sources);
Scene read_stl(const std::string& bytes, const std::filesystem::path& path, Sources& sources);

/// FBX and whatever else Assimp knows. With `as_strips`, each polygon is a list of triangle strips.
Scene read_by_assimp(std::string_view bytes, const std::filesystem::path& path, Sources& sources,
                     bool as_strips = false);

}  // namespace tool
