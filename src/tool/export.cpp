#include "export.hpp"

#include <assimp/config.h>

#include <algorithm>
#include <assimp/Exporter.hpp>
#include <map>
#include <span>

#include "nodes.hpp"
#include "terminal.hpp"

namespace tool {
namespace {

/// Puts the textures beside the model, and returns their files. OBJ and PLY cannot embed one, and Assimp 5.2
/// crashes on reading one that is embedded in text FBX.
std::vector<File> unpack_textures(aiScene& scene, const std::filesystem::path& output) {
    std::map<int, File> files;
    for (aiMaterial* material : std::span{scene.mMaterials, scene.mNumMaterials}) {
        for (int number = aiTextureType_DIFFUSE; number <= AI_TEXTURE_TYPE_MAX; ++number) {
            const auto type = static_cast<aiTextureType>(number);
            aiString path;
            if (material->GetTexture(type, 0, &path) != AI_SUCCESS) continue;
            const auto [texture, index] = scene.GetEmbeddedTextureAndIndex(path.C_Str());
            if (texture != nullptr && texture->mHeight == 0) {
                std::string suffix = texture->achFormatHint;
                std::erase_if(suffix, [](unsigned char c) { return std::isalnum(c) == 0; });
                path = output.stem().string() + "_" + std::to_string(index) + "." + suffix;
                files[index] = {output.parent_path() / path.C_Str(),
                                {reinterpret_cast<const char*>(texture->pcData), texture->mWidth}};
            }
            path = plain_text(path.C_Str());
            material->AddProperty(&path, AI_MATKEY_TEXTURE(static_cast<unsigned>(number), 0));
        }
    }
    std::vector<File> unpacked;
    unpacked.reserve(files.size());
    for (auto& entry : files) unpacked.push_back(std::move(entry.second));
    return unpacked;
}

/// In a text format, a line break or a quote in a name would end it and start a statement.
void flatten_names(aiScene& scene) {
    const auto flatten = [](aiString& name) {
        name = plain_text({name.data, name.length});
        std::replace(name.data, name.data + name.length, '"', '_');
    };
    for_each_node(scene, [&](aiNode& node, const aiMatrix4x4& /*placement*/) { flatten(node.mName); });
    for (aiMesh* mesh : std::span{scene.mMeshes, scene.mNumMeshes}) {
        flatten(mesh->mName);
        for (aiBone* bone : std::span{mesh->mBones, mesh->mNumBones}) flatten(bone->mName);
    }
    for (aiAnimation* animation : std::span{scene.mAnimations, scene.mNumAnimations}) {
        flatten(animation->mName);
        for (aiNodeAnim* channel : std::span{animation->mChannels, animation->mNumChannels})
            flatten(channel->mNodeName);
    }
    for (aiMaterial* material : std::span{scene.mMaterials, scene.mNumMaterials}) {
        aiString name = material->GetName();
        flatten(name);
        material->AddProperty(&name, AI_MATKEY_NAME);
    }
}

}  // namespace

const char* model_format(const std::filesystem::path& output) {
    // Assimp 5.2 writes binary FBX, and binary PLY with colours, that it cannot itself read. Those are text.
    static const std::map<std::string, const char*> formats{{".obj", "obj"},  {".ply", "ply"},
                                                            {".stl", "stlb"}, {".gltf", "gltf2"},
                                                            {".glb", "glb2"}, {".fbx", "fbxa"}};
    const auto found = formats.find(extension_of(output));
    if (found != formats.end()) return found->second;
    throw std::runtime_error("cannot write " + output.string() +
                             ": name it .obj, .ply, .stl, .gltf, .glb or .fbx");
}

std::vector<File> export_scene(aiScene& scene, const std::filesystem::path& output) {
    const ProgressLine line("writing");
    const std::string format = model_format(output);
    std::vector<File> textures;
    if (format == "obj" || format == "ply" || format == "fbxa") textures = unpack_textures(scene, output);
    if (format == "obj" || format == "fbxa") flatten_names(scene);

    Assimp::ExportProperties properties;
    properties.SetPropertyString(AI_CONFIG_EXPORT_BLOB_NAME, output.filename().string());
    Assimp::Exporter exporter;
    const aiExportDataBlob* blob = exporter.ExportToBlob(&scene, format, 0, &properties);
    if (blob == nullptr)
        throw std::runtime_error("cannot write " + output.string() + ": " + exporter.GetErrorString());

    std::vector<File> files;
    for (; blob != nullptr; blob = blob->next) {
        const std::filesystem::path name =
            files.empty() ? output.filename() : std::filesystem::path(blob->name.C_Str()).filename();
        files.push_back({output.parent_path() / name, {static_cast<const char*>(blob->data), blob->size}});
    }
    files.insert(files.end(), std::make_move_iterator(textures.begin()),
                 std::make_move_iterator(textures.end()));
    return files;
}

}  // namespace tool
