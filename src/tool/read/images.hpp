#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "src/tool/files/sources.hpp"
#include "src/tool/scene/scene.hpp"

namespace tool {

/// Adds the image files that a model names to its scene, each once.
class ImageFiles {
public:
    ImageFiles(Scene& scene, Sources& sources) : scene_(scene), sources_(sources) {}

    /// Its index in the scene, even if it is missing.
    std::size_t add(const std::filesystem::path& folder, const std::string& name);

private:
    Scene& scene_;
    Sources& sources_;
    std::map<std::filesystem::path, std::size_t> known_;
};

/// Spells out two habits of OBJ and FBX: a colour left black where a texture stands in for it, and an opacity
/// texture that is the colour texture's own alpha.
void settle_textures(Material& material);

}  // namespace tool
