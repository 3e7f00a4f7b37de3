#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "src/tool/read/images.hpp"

namespace tool {

/// Adds a file's materials to `materials`, by name. Its textures may also lie in `model_folder`.
void read_mtl(const std::filesystem::path& path, const std::filesystem::path& model_folder, Sources& sources,
              ImageFiles& images, std::map<std::string, Material>& materials);

/// The look of a material that sets nothing.
inline Material plain_material(std::string name) {
    return {.name = std::move(name), .colour = Eigen::Vector3f::Constant(0.6F)};
}

}  // namespace tool
