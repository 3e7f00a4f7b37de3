// Assimp splits every format's polygons, since its choice of diagonals is part of the released order.
#pragma once

#include <assimp/scene.h>

#include <assimp/Importer.hpp>

#include "src/tool/scene/scene.hpp"

namespace tool {

/// A point cloud counts faces that it does not have.
inline std::span<const aiFace> faces_of(const aiMesh& mesh) {
    return {mesh.mFaces, mesh.mFaces == nullptr ? 0 : mesh.mNumFaces};
}

/// Splits the polygons of the scene that `importer` holds. Notes in `scene` any that are given up on.
void triangulate(Assimp::Importer& importer, Scene& scene);

/// The same for polygons of these sizes, whose corners are the rows of `corners` in turn. Returns their rows,
/// three to a triangle.
Indices triangulate(const Column& corners, const Indices& sizes, Scene& scene);

}  // namespace tool
