#pragma once

#include <assimp/scene.h>

#include <memory>
#include <mordant/mordant.hpp>
#include <vector>

namespace tool {

/// A scene, and its triangles as one Mordant mesh: a submesh for each place where a node shows a mesh.
class Model {
public:
    /// Takes a scene as `import_scene` leaves it.
    explicit Model(std::unique_ptr<aiScene> scene);

    mordant::MeshView view() const {
        return {.positions = positions_, .indices = indices_, .submeshes = submeshes_};
    }
    const aiScene& scene() const { return *scene_; }

    /// The scene's mesh behind each submesh.
    std::span<aiMesh* const> meshes() const { return meshes_; }

    std::vector<std::uint32_t> faces_reaching_down_to(float height) const;

    /// Gives up the scene to a model with no edge longer than `max_edge`.
    Model refined(double max_edge) &&;

    /// Gives up the scene, without the faces that are gone from `surface`.
    std::unique_ptr<aiScene> eroded(const mordant::Surface& surface) &&;

private:
    void add_submesh(aiMesh& mesh, const aiMatrix4x4& placement);

    std::unique_ptr<aiScene> scene_;
    std::vector<aiMesh*> meshes_;
    std::vector<Eigen::Vector3f> positions_;
    std::vector<std::uint32_t> indices_;
    std::vector<mordant::Submesh> submeshes_;
};

}  // namespace tool
