// The node tree of an Assimp scene.
#pragma once

#include <assimp/scene.h>

#include <functional>

namespace tool {

/// Calls `visit(node, placement)` for each node, parents first.
void for_each_node(const aiScene& scene, const std::function<void(aiNode&, const aiMatrix4x4&)>& visit);

/// Gives each node its own copy of each mesh that it shows, since instances erode differently, and drops the
/// meshes that are empty or shown nowhere.
void separate_instances(aiScene& scene);

}  // namespace tool
