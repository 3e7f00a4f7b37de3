// What a scene has, in the words that a warning uses for what a format cannot hold.
#pragma once

#include <set>
#include <string>

#include "src/tool/scene/scene.hpp"

namespace tool {

using Contents = std::set<std::string>;

namespace content {
inline constexpr const char* parts = "separate parts";
inline constexpr const char* tree = "node tree";
inline constexpr const char* lines = "lines and points";
inline constexpr const char* normals = "smooth normals";
inline constexpr const char* tangents = "tangents";
inline constexpr const char* uvs = "UVs";
inline constexpr const char* more_uvs = "further UV sets";
inline constexpr const char* colours = "vertex colours";
inline constexpr const char* alpha = "vertex alpha";
inline constexpr const char* more_colours = "further colour sets";
inline constexpr const char* custom = "custom attributes";
inline constexpr const char* morphs = "morph targets";
inline constexpr const char* skins = "skins";
inline constexpr const char* clips = "animations";
inline constexpr const char* cameras = "cameras";
inline constexpr const char* lights = "lights";
inline constexpr const char* materials = "materials";
inline constexpr const char* phong = "specular and ambient colours";
inline constexpr const char* reflectivity = "reflectivity";
inline constexpr const char* metalness = "metalness";
inline constexpr const char* double_sided = "double-sidedness";
inline constexpr const char* foreign_text = "other material settings";
}  // namespace content

/// Adds to `lost` what the scene has, and its file had, that is not `held`. A slot's textures go by
/// `textures_of`. Where materials are not held, their settings are not named one by one.
void note_losses(const Scene& scene, const Contents& held, Contents& lost);

}  // namespace tool
