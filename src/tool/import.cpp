// Assimp does the parsing. This file keeps it from the inputs that it would silently misread.
#include "import.hpp"

#include <assimp/BaseImporter.h>
#include <assimp/DefaultIOSystem.h>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/postprocess.h>

#include <assimp/Importer.hpp>
#include <assimp/ProgressHandler.hpp>
#include <deque>
#include <mordant/box.hpp>
#include <set>

#include "files.hpp"
#include "mesh_edit.hpp"
#include "nodes.hpp"
#include "terminal.hpp"

namespace tool {
namespace {

/// Assimp skips an indented OBJ line.
void unindent(std::string& text) {
    std::erase_if(text, [at_start = true](char c) mutable {
        const bool is_indent = at_start && (c == ' ' || c == '\t');
        at_start = is_indent || c == '\n' || c == '\r';
        return is_indent;
    });
}

/// Assimp keeps one triangle of a PLY strip, but all the indices of a polygon, so strips are read as those.
bool rename_strips(std::string& ply) {
    const std::string strips = "element tristrips";
    const std::size_t at = ply.find(strips);
    if (at >= ply.find("end_header")) return false;
    ply.replace(at, strips.size(), "element face");
    return true;
}

class CleanedFiles : public Assimp::DefaultIOSystem {
public:
    Assimp::IOStream* Open(const char* name, const char* mode) override {
        static const std::set<std::string> text_formats{".gltf", ".mtl", ".obj", ".ply", ".stl"};
        std::unique_ptr<Assimp::IOStream> file(DefaultIOSystem::Open(name, mode));
        const std::string extension = extension_of(name);
        if (!file || !text_formats.contains(extension) || file->FileSize() < 8) return file.release();

        std::vector<char> bytes(file->FileSize());
        bytes.resize(file->Read(bytes.data(), 1, bytes.size()));
        Assimp::BaseImporter::ConvertToUTF8(bytes);
        std::string& text = contents_.emplace_back(bytes.begin(), bytes.end());
        if (extension == ".obj" || extension == ".mtl") unindent(text);
        if (extension == ".ply" && rename_strips(text)) has_strips_ = true;
        return new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(text.data()), text.size());
    }

    bool has_strips() const { return has_strips_; }

private:
    std::deque<std::string> contents_;
    bool has_strips_ = false;
};

class ReadingProgress : public Assimp::ProgressHandler {
public:
    bool Update(float share) override {
        line_.update(share);
        return true;
    }

private:
    ProgressLine line_{"reading"};
};

/// An index of -1 starts a new strip, and a repeated index only turns a corner.
void unroll_strips(aiMesh& mesh) {
    std::vector<std::uint32_t> indices;
    for (const aiFace& strips : std::span{mesh.mFaces, mesh.mNumFaces}) {
        for (std::size_t i = 0, length = 0; i < strips.mNumIndices; ++i) {
            length = strips.mIndices[i] == ~0U ? 0 : length + 1;
            if (length < 3) continue;
            const std::uint32_t a = strips.mIndices[i - 2 + (length + 1) % 2];
            const std::uint32_t b = strips.mIndices[i - 1 - (length + 1) % 2];
            const std::uint32_t c = strips.mIndices[i];
            if (a != b && b != c && a != c) indices.insert(indices.end(), {a, b, c});
        }
    }
    set_triangles(mesh, indices);
}

/// It stands on y = 0.
std::unique_ptr<aiScene> make_wall() {
    const mordant::BoxMesh box = must(mordant::make_box({12, 8, 0.5F}, {72, 48, 3}));
    auto scene = std::make_unique<aiScene>();
    scene->mRootNode = new aiNode("wall");
    scene->mRootNode->mMeshes = new unsigned[scene->mRootNode->mNumMeshes = 1]{0};
    scene->mMaterials = new aiMaterial* [scene->mNumMaterials = 1] { new aiMaterial };
    const aiColor3D sandstone{0.72F, 0.66F, 0.56F};
    const aiString name{"sandstone"};
    scene->mMaterials[0]->AddProperty(&sandstone, 1, AI_MATKEY_COLOR_DIFFUSE);
    scene->mMaterials[0]->AddProperty(&name, AI_MATKEY_NAME);
    scene->mMeshes = new aiMesh* [scene->mNumMeshes = 1] { new aiMesh };

    aiMesh& mesh = *scene->mMeshes[0];
    mesh.mNumVertices = static_cast<unsigned>(box.positions.size());
    mesh.mVertices = new aiVector3D[mesh.mNumVertices];
    mesh.mNormals = new aiVector3D[mesh.mNumVertices];
    mesh.mTextureCoords[0] = new aiVector3D[mesh.mNumVertices];
    mesh.mNumUVComponents[0] = 2;
    for (std::size_t i = 0; i < mesh.mNumVertices; ++i) {
        mesh.mVertices[i] = {box.positions[i].x(), box.positions[i].y() + 4, box.positions[i].z()};
        mesh.mNormals[i] = {box.normals[i].x(), box.normals[i].y(), box.normals[i].z()};
        mesh.mTextureCoords[0][i] = {box.uvs[i].x(), box.uvs[i].y(), 0};
    }
    set_triangles(mesh, box.indices);
    return scene;
}

}  // namespace

std::unique_ptr<aiScene> import_scene(const std::string& input) {
    if (input == "box") return make_wall();
    const auto unreadable = [&](const std::string& reason) {
        return std::runtime_error("cannot read " + input + ": " + reason);
    };
    if (!std::filesystem::is_regular_file(input)) throw unreadable("there is no such file");

    Assimp::Importer importer;
    auto* files = new CleanedFiles;
    importer.SetIOHandler(files);
    importer.SetProgressHandler(new ReadingProgress);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    auto* scene = const_cast<aiScene*>(importer.ReadFile(input, 0));
    if (scene == nullptr) {
        const std::string reason = importer.GetErrorString();
        throw unreadable(reason.starts_with("No suitable reader")
                             ? "it is not well-formed OBJ, PLY, STL, glTF or FBX"
                             : reason);
    }
    // Assimp flags a file without geometry this way, and may invent triangles for it.
    if ((scene->mFlags & AI_SCENE_FLAGS_INCOMPLETE) != 0) throw unreadable("it has no triangles");

    for (aiMesh* mesh : std::span{scene->mMeshes, scene->mNumMeshes}) {
        if (files->has_strips()) unroll_strips(*mesh);
        // Post-processing trusts the indices.
        for (std::size_t face = 0; mesh->mFaces != nullptr && face < mesh->mNumFaces; ++face) {
            for (const unsigned index :
                 std::span{mesh->mFaces[face].mIndices, mesh->mFaces[face].mNumIndices}) {
                if (index < mesh->mNumVertices) continue;
                throw unreadable("index " + std::to_string(index) + " of face " + std::to_string(face) +
                                 " is past the " + std::to_string(mesh->mNumVertices) + " vertices");
            }
        }
    }
    separate_instances(*scene);
    if (!scene->HasMeshes()) throw unreadable("it has no triangles");
    if (importer.ApplyPostProcessing(aiProcess_Triangulate | aiProcess_SortByPType |
                                     aiProcess_EmbedTextures) == nullptr) {
        throw unreadable(importer.GetErrorString());
    }
    return std::unique_ptr<aiScene>(importer.GetOrphanedScene());
}

}  // namespace tool
