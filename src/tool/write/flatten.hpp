// Baking what simpler formats cannot say.
#pragma once

#include <functional>

#include "src/tool/scene/scene.hpp"

namespace tool {

/// Makes each material's main UV set the first, and applies its texture transform to those UVs if all the
/// textures there agree. Few programs read either from OBJ or FBX.
void bake_mappings(Scene& scene);

/// Calls `visit` for each part that is left, with the vertices that it uses where they stand, in metres with
/// y up, and with its faces still to the front. It has only a position, and any normal, first UV and first
/// colour.
void for_each_placed(const Scene& scene, const std::function<void(const Part&)>& visit);

}  // namespace tool
