#include "nodes.hpp"

#include <assimp/SceneCombiner.h>

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

namespace tool {

void for_each_node(const aiScene& scene, const std::function<void(aiNode&, const aiMatrix4x4&)>& visit) {
    std::vector<std::pair<aiNode*, aiMatrix4x4>> pending{{scene.mRootNode, {}}};
    while (!pending.empty()) {
        aiNode& node = *pending.back().first;
        const aiMatrix4x4 placement = pending.back().second * node.mTransformation;
        pending.pop_back();
        visit(node, placement);
        for (unsigned i = node.mNumChildren; i > 0; --i)
            pending.emplace_back(node.mChildren[i - 1], placement);
    }
}

void separate_instances(aiScene& scene) {
    std::vector<aiMesh*> meshes;
    std::vector<bool> taken(scene.mNumMeshes);
    for_each_node(scene, [&](aiNode& node, const aiMatrix4x4& /*placement*/) {
        const std::span shown{node.mMeshes, std::exchange(node.mNumMeshes, 0)};
        for (const unsigned index : shown) {
            aiMesh* mesh = scene.mMeshes[index];
            if (!mesh->HasFaces()) continue;
            if (taken[index]) Assimp::SceneCombiner::Copy(&mesh, scene.mMeshes[index]);
            taken[index] = true;
            node.mMeshes[node.mNumMeshes++] = static_cast<unsigned>(meshes.size());
            meshes.push_back(mesh);
        }
    });
    for (std::size_t i = 0; i < taken.size(); ++i) {
        if (!taken[i]) delete scene.mMeshes[i];
    }
    delete[] std::exchange(scene.mMeshes, meshes.empty() ? nullptr : new aiMesh*[meshes.size()]);
    scene.mNumMeshes = static_cast<unsigned>(meshes.size());
    std::ranges::copy(meshes, scene.mMeshes);
}

}  // namespace tool
