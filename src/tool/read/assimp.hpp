// The pieces of turning Assimp's scene into ours.
#pragma once

#include <assimp/scene.h>

#include <filesystem>
#include <string>
#include <unordered_map>

#include "src/tool/files/sources.hpp"
#include "src/tool/files/text.hpp"
#include "src/tool/scene/scene.hpp"

namespace tool {

/// Assimp refers to nodes by name.
using NodeNames = std::unordered_map<std::string, std::size_t>;

inline std::string text_of(const aiString& text) {
    return as_utf8(text.C_Str());
}

inline Eigen::Vector3d vector_of(const aiVector3D& vector) {
    return {vector.x, vector.y, vector.z};
}

inline mordant::Transform transform_of(const aiMatrix4x4& matrix) {
    mordant::Transform transform;
    transform.matrix() = Eigen::Map<const Eigen::Matrix<float, 3, 4, Eigen::RowMajor>>(matrix[0]);
    if (!transform.matrix().allFinite()) throw std::runtime_error("it has a transform that is not finite");
    return transform;
}

/// Whether it has a vertex that no bone weighs.
bool has_loose_vertices(const aiMesh& mesh);

/// Joints are numbered as the bones are, and the next one has all the loose vertices.
Vertices vertices_of(const aiMesh& mesh);

void add_materials(const aiScene& source, const std::filesystem::path& folder, Sources& sources,
                   Scene& scene);
void add_clips(const aiScene& source, const NodeNames& names, Scene& scene);
void add_cameras_and_lights(const aiScene& source, const NodeNames& names, bool is_fbx, Scene& scene);

}  // namespace tool
