#include "model.hpp"

#include <limits>
#include <stdexcept>

#include "mesh_edit.hpp"
#include "nodes.hpp"
#include "terminal.hpp"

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

std::vector<std::uint32_t> Model::faces_reaching_down_to(float height) const {
    std::vector<std::uint32_t> faces;
    for (const mordant::Submesh& submesh : submeshes_) {
        const mordant::Transform placement = submesh.transform.value_or(mordant::Transform::Identity());
        const auto is_low = [&](std::uint32_t index) {
            return (placement * positions_[index + static_cast<std::uint32_t>(submesh.base_vertex)]).y() <=
                   height;
        };
        for (std::uint32_t i = submesh.first_index; i < submesh.first_index + submesh.index_count; i += 3) {
            if (std::ranges::any_of(std::span{&indices_[i], 3}, is_low)) faces.push_back(i / 3);
        }
    }
    return faces;
}

Model Model::refined(double max_edge) && {
    // Each submesh brings its own vertices, so that its new ones follow them.
    std::vector<mordant::Submesh> apart = submeshes_;
    for (std::size_t s = 0; s < apart.size(); ++s) {
        apart[s].positions = {meshes_[s]->mVertices, meshes_[s]->mNumVertices, sizeof(aiVector3D)};
        apart[s].base_vertex = 0;
    }
    const mordant::RefinedMesh finer =
        must(mordant::refine({.indices = indices_, .submeshes = apart}, max_edge));
    const mordant::MeshView view = finer.view();
    for (std::uint32_t s = 0; s < apart.size(); ++s) {
        const mordant::Submesh& submesh = view.submeshes[s];
        add_vertices(*meshes_[s], finer.new_vertices(s), *submesh.positions);
        set_triangles(*meshes_[s],
                      {static_cast<const std::uint32_t*>(view.indices.data) + submesh.first_index,
                       submesh.index_count});
    }
    return Model(std::move(scene_));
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
