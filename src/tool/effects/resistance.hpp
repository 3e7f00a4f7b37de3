// Which faces erode, and how readily.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "src/tool/files/bitmap.hpp"
#include "src/tool/scene/scene.hpp"

namespace tool {

/// The parts that have one of the names, or whose node or material has. It throws for a name that none has.
std::vector<bool> parts_named(const Scene& scene, const std::vector<std::string>& names, const char* flag);

/// For each part, whether it erodes: it must have one of the names in `only`, unless that is empty, and none
/// in `keep`. A part has its mesh's name and those of the nodes above it. A name that none has that way means
/// a material. Fails for a name that means nothing, and if no face is left.
std::vector<bool> choose_parts(const Scene& scene, const std::vector<std::string>& only,
                               const std::vector<std::string>& keep);

/// For each face, what `CatalogOptions::resistance` takes, or nothing if no face has any. The mask lies on a
/// part as its colour texture does.
std::vector<float> resistance_of(const Scene& scene, const std::vector<bool>& chosen,
                                 const std::optional<Bitmap>& mask);

}  // namespace tool
