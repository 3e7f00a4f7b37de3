#include "src/tool/read/polygons.hpp"

#include <assimp/BaseImporter.h>
#include <assimp/importerdesc.h>
#include <assimp/postprocess.h>

#include <algorithm>
#include <numeric>

namespace tool {
namespace {

/// Assimp only processes what one of its loaders has made.
class PolygonLoader : public Assimp::BaseImporter {
public:
    static constexpr const char* extension = "polygons";

    PolygonLoader(const Column& corners, const Indices& sizes) : corners_(corners), sizes_(sizes) {}

    bool CanRead(const std::string& /*file*/, Assimp::IOSystem* /*files*/, bool /*sniff*/) const override {
        return true;
    }

    const aiImporterDesc* GetInfo() const override {
        static const aiImporterDesc description{extension, "", "", "", 0, 0, 0, 0, 0, extension};
        return &description;
    }

private:
    void InternReadFile(const std::string& /*file*/, aiScene* scene, Assimp::IOSystem* /*files*/) override {
        scene->mRootNode = new aiNode;
        scene->mMeshes = new aiMesh* [scene->mNumMeshes = 1] { new aiMesh };
        aiMesh& mesh = *scene->mMeshes[0];
        mesh.mVertices = new aiVector3D[mesh.mNumVertices = static_cast<unsigned>(corners_.size())];
        for (std::size_t i = 0; i < corners_.size(); ++i) {
            const Eigen::Vector3f corner = corners_.vector(i).cast<float>();
            mesh.mVertices[i] = {corner.x(), corner.y(), corner.z()};
        }
        mesh.mFaces = new aiFace[mesh.mNumFaces = static_cast<unsigned>(sizes_.size())];
        for (unsigned first = 0, i = 0; i < sizes_.size(); first += sizes_[i++]) {
            aiFace& face = mesh.mFaces[i];
            face.mIndices = new unsigned[face.mNumIndices = sizes_[i]];
            std::iota(face.mIndices, face.mIndices + sizes_[i], first);
        }
    }

    const Column& corners_;
    const Indices& sizes_;
};

std::size_t triangle_count(const aiScene& scene) {
    std::size_t count = 0;
    for (const aiMesh* mesh : std::span{scene.mMeshes, scene.mNumMeshes}) {
        for (const aiFace& face : faces_of(*mesh)) count += std::max(face.mNumIndices, 2U) - 2;
    }
    return count;
}

}  // namespace

void triangulate(Assimp::Importer& importer, Scene& scene) {
    const aiScene& source = *importer.GetScene();
    // Splitting trusts the indices, and asserts that a mesh that claims polygons has one.
    for (aiMesh* mesh : std::span{source.mMeshes, source.mNumMeshes}) {
        mesh->mPrimitiveTypes = aiPrimitiveType_TRIANGLE;
        for (const aiFace& face : faces_of(*mesh)) {
            if (face.mNumIndices > 3) mesh->mPrimitiveTypes = aiPrimitiveType_POLYGON;
            for (const unsigned index : std::span{face.mIndices, face.mNumIndices}) {
                if (index < mesh->mNumVertices) continue;
                throw std::runtime_error("index " + std::to_string(index) + " of face " +
                                         std::to_string(&face - mesh->mFaces) + " is past the " +
                                         std::to_string(mesh->mNumVertices) + " vertices");
            }
        }
    }
    const std::size_t expected = triangle_count(source);
    check_face_count(expected);
    if (importer.ApplyPostProcessing(aiProcess_Triangulate) == nullptr)
        throw std::runtime_error(importer.GetErrorString());
    if (triangle_count(source) < expected) scene.left_out.insert("self-crossing polygons");
}

Indices triangulate(const Column& corners, const Indices& sizes, Scene& scene) {
    if (corners.size() == 3 * sizes.size()) return ascending(corners.size());
    Assimp::Importer importer;
    importer.RegisterLoader(new PolygonLoader(corners, sizes));
    if (importer.ReadFileFromMemory("", 1, 0, PolygonLoader::extension) == nullptr)
        throw std::runtime_error(importer.GetErrorString());
    triangulate(importer, scene);
    Indices triangles;
    for (const aiFace& face : faces_of(*importer.GetScene()->mMeshes[0]))
        triangles.insert(triangles.end(), face.mIndices, face.mIndices + face.mNumIndices);
    return triangles;
}

}  // namespace tool
