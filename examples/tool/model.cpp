#include "model.hpp"

#include <limits>
#include <stdexcept>

#include "mesh_edit.hpp"
#include "nodes.hpp"

namespace tool {

Model::Model(std::unique_ptr<aiScene> scene) : scene_(std::move(scene)) {
    for_each_node(*scene_, [&](const aiNode& node, const aiMatrix4x4& placement) {
        for (const unsigned index : std::span{node.mMeshes, node.mNumMeshes}) {
            aiMesh& mesh = *scene_->mMeshes[index];
            if (mesh.mFaces[0].mNumIndices == 3) add_submesh(mesh, placement);
        }
    });
    if (indices_.empty()) throw std::runtime_error("the model has no triangles");
}

void Model::add_submesh(aiMesh& mesh, const aiMatrix4x4& placement) {
    if (indices_.size() / 3 + mesh.mNumFaces > mordant::max_faces ||
        positions_.size() + mesh.mNumVertices > std::numeric_limits<std::int32_t>::max()) {
        throw std::runtime_error("the model is past the limit of " + std::to_string(mordant::max_faces) +
                                 " faces");
    }
    mordant::Submesh submesh{.first_index = static_cast<std::uint32_t>(indices_.size()),
                             .index_count = 3 * mesh.mNumFaces,
                             .base_vertex = static_cast<std::int32_t>(positions_.size())};
    if (placement != aiMatrix4x4{}) {
        submesh.transform.emplace().matrix() =
            Eigen::Map<const Eigen::Matrix<float, 3, 4, Eigen::RowMajor>>(placement[0]);
    }
    submeshes_.push_back(submesh);
    meshes_.push_back(&mesh);
    for (const aiVector3D& p : std::span{mesh.mVertices, mesh.mNumVertices})
        positions_.emplace_back(p.x, p.y, p.z);
    for (const aiFace& face : std::span{mesh.mFaces, mesh.mNumFaces}) {
        indices_.insert(indices_.end(), face.mIndices, face.mIndices + 3);
    }
}

std::unique_ptr<aiScene> Model::eroded(const mordant::Surface& surface) && {
    for (std::size_t s = 0; s < submeshes_.size(); ++s) {
        std::vector<std::uint32_t> present;
        const std::uint32_t first = submeshes_[s].first_index;
        for (std::uint32_t i = first; i < first + submeshes_[s].index_count; ++i) {
            if (surface.is_present(i / 3)) present.push_back(indices_[i]);
        }
        keep_triangles(*meshes_[s], std::move(present));
    }
    separate_instances(*scene_);
    return std::move(scene_);
}

}  // namespace tool
