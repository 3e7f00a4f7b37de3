// What the writers of OBJ, PLY and FBX share.
#pragma once

#include <map>
#include <span>
#include <string>
#include <unordered_map>

#include "src/tool/files/output.hpp"
#include "src/tool/scene/scene.hpp"

namespace tool {

/// Appends each as a float, in the fewest digits that read back the same, after a space.
void append_floats(std::string& text, std::span<const double> values);

/// Names that differ, and that cannot end their line or their quotes.
class UniqueNames {
public:
    std::string add(const std::string& name, const char* if_empty);

private:
    std::unordered_map<std::string, int> uses_;
};

/// Puts images beside the model, each once.
class TextureFiles {
public:
    TextureFiles(const Scene& scene, Output& output) : scene_(scene), output_(output) {}

    /// How the model is to name it. A missing one keeps the name that it had.
    const std::string& name_of(std::size_t image);

private:
    const Scene& scene_;
    Output& output_;
    std::map<std::size_t, std::string> names_;
};

/// A material's textures, with an opacity texture for the alpha of its colour texture.
std::map<Slot, Texture> spelled_out_textures(const Material& material);

}  // namespace tool
