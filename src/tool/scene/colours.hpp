// Between sRGB and linear colours.
#pragma once

#include "src/tool/scene/scene.hpp"

namespace tool {

inline constexpr Encodings srgb_encodings{Encoding::srgb, Encoding::srgb};
inline constexpr Encodings gltf_encodings{Encoding::linear, Encoding::linear};
/// FBX does not say. These are Blender's.
inline constexpr Encodings fbx_encodings{Encoding::linear, Encoding::srgb};

/// In a colour that passes 1, the excess is a strength, which stays as it is.
Eigen::Vector3f recoded(const Eigen::Vector3f& colour, Encoding from, Encoding to);

/// Gives the colours of materials and vertices these encodings, so that they look the same. Alpha stays.
void recode_colours(Scene& scene, Encodings to);

}  // namespace tool
