#include "src/tool/read/assimp.hpp"

#include <assimp/MemoryIOWrapper.h>
#include <assimp/config.h>

#include <algorithm>
#include <assimp/IOSystem.hpp>
#include <deque>

#include "src/tool/read/crash_report.hpp"
#include "src/tool/read/polygons.hpp"
#include "src/tool/read/readers.hpp"
#include "src/tool/scene/colours.hpp"

namespace tool {
namespace {

namespace fs = std::filesystem;

/// Gives Assimp the model's bytes, and other files only through `Sources`, from the model's folder.
class ModelFiles : public Assimp::IOSystem {
public:
    ModelFiles(std::string_view bytes, fs::path path, Sources& sources)
        : bytes_(bytes), path_(std::move(path)), sources_(sources) {}

    bool Exists(const char* name) const override {
        return path_ == name || is_file(path_.parent_path() / name);
    }
    char getOsSeparator() const override { return '/'; }
    void Close(Assimp::IOStream* stream) override { delete stream; }

    Assimp::IOStream* Open(const char* name, const char* /*mode*/) override {
        if (!Exists(name)) return nullptr;
        const std::string_view bytes =
            path_ == name ? bytes_ : others_.emplace_back(sources_.read(path_.parent_path() / name));
        return new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size());
    }

private:
    std::string_view bytes_;
    fs::path path_;
    Sources& sources_;
    std::deque<std::string> others_;
};

/// An index of -1 starts a new strip, and a repeated index only turns a corner.
void unroll_strips(aiMesh& mesh) {
    Indices indices;
    for (const aiFace& strips : faces_of(mesh)) {
        for (std::size_t i = 0, length = 0; i < strips.mNumIndices; ++i) {
            length = strips.mIndices[i] == ~0U ? 0 : length + 1;
            if (length < 3) continue;
            const std::uint32_t a = strips.mIndices[i - 2 + (length + 1) % 2];
            const std::uint32_t b = strips.mIndices[i - 1 - (length + 1) % 2];
            const std::uint32_t c = strips.mIndices[i];
            if (a != b && b != c && a != c) indices.insert(indices.end(), {a, b, c});
        }
    }
    delete[] std::exchange(mesh.mFaces,
                           new aiFace[mesh.mNumFaces = static_cast<unsigned>(indices.size() / 3)]);
    for (std::size_t i = 0; i < indices.size(); i += 3) {
        mesh.mFaces[i / 3].mNumIndices = 3;
        mesh.mFaces[i / 3].mIndices = new unsigned[3]{indices[i], indices[i + 1], indices[i + 2]};
    }
}

/// Its triangles, lines and points, which are yet to be placed.
std::vector<Part> parts_of(const aiMesh& mesh) {
    std::vector<Part> parts;
    if (faces_of(mesh).empty() || mesh.mVertices == nullptr) return parts;
    const Vertices vertices = vertices_of(mesh);
    for (const Shape shape : {Shape::triangles, Shape::lines, Shape::points}) {
        Indices indices;
        for (const aiFace& face : faces_of(mesh)) {
            if (face.mNumIndices == static_cast<unsigned>(shape))
                indices.insert(indices.end(), face.mIndices, face.mIndices + face.mNumIndices);
        }
        if (indices.empty()) continue;
        // Most of Assimp's readers give every corner a vertex of its own.
        Vertices own =
            indices.size() <= vertices.size() ? welded(vertices, indices) : compacted(vertices, indices);
        parts.push_back({text_of(mesh.mName), 0, mesh.mMaterialIndex, shape});
        parts.back().set_geometry(std::move(own), std::move(indices));
    }
    return parts;
}

/// Returns whether the file declares them, as FBX does. Assimp applies other formats' itself.
bool read_units_and_axes(const aiScene& source, Scene& scene) {
    float centimetres = 0;
    double precise = 0;
    if (source.mMetaData == nullptr) return false;
    if (source.mMetaData->Get("UnitScaleFactor", centimetres)) precise = centimetres;
    if (!source.mMetaData->Get("UnitScaleFactor", precise) && precise == 0) return false;
    if (std::isnormal(precise) && precise > 0) scene.metres_per_unit = precise / 100;
    Eigen::Matrix3d axes = Eigen::Matrix3d::Zero();
    for (int row = 0; const std::string name : {"CoordAxis", "UpAxis", "FrontAxis"}) {
        std::int32_t axis = row;
        std::int32_t sign = 1;
        source.mMetaData->Get(name, axis);
        source.mMetaData->Get(name + "Sign", sign);
        axes(row++, std::clamp(axis, 0, 2)) = sign < 0 ? -1 : 1;
    }
    if (axes.determinant() != 0) scene.axes = axes;
    return true;
}

class TreeReader {
public:
    TreeReader(const aiScene& source, Scene& scene, bool has_morph_weights)
        : source_(source), scene_(scene), has_morph_weights_(has_morph_weights) {
        for (const aiMesh* mesh : std::span{source.mMeshes, source.mNumMeshes})
            parts_.push_back(parts_of(*mesh));
    }

    NodeNames read(const std::string& stem) && {
        std::vector<std::pair<const aiNode*, std::optional<std::size_t>>> pending{{source_.mRootNode, {}}};
        while (!pending.empty()) {
            auto [node, parent] = pending.back();
            pending.pop_back();
            if (node != source_.mRootNode || !is_idle(*node)) parent = add_node(*node, parent, stem);
            for (unsigned i = node->mNumChildren; i-- > 0;) pending.emplace_back(node->mChildren[i], parent);
        }
        for (const auto& [node, mesh] : skinned_) add_skin(node, *mesh);
        return std::move(names_);
    }

private:
    /// Whether it is only the root that Assimp puts over every file.
    static bool is_idle(const aiNode& root) {
        return root.mNumMeshes == 0 && root.mTransformation == aiMatrix4x4{} &&
               (root.mName == aiString("RootNode") || root.mName.C_Str()[0] == '<' || root.mName.length == 0);
    }

    std::size_t add_child(std::size_t parent, const std::string& suffix) {
        scene_.nodes.push_back({scene_.nodes[parent].name + " " + suffix, parent});
        return scene_.nodes.size() - 1;
    }

    std::size_t add_node(const aiNode& node, std::optional<std::size_t> parent, const std::string& stem) {
        const std::size_t index = scene_.nodes.size();
        const std::string name = text_of(node.mName);
        names_.try_emplace(name, index);
        const bool is_made_up = name.empty() || name.starts_with("<STL");
        scene_.nodes.push_back({is_made_up ? stem : name, parent, transform_of(node.mTransformation)});
        scene_.nodes.back().corner = node.mTransformation.d4;
        for (unsigned i = 0; i < node.mNumMeshes; ++i) {
            const std::vector<Part>& parts = parts_.at(node.mMeshes[i]);
            if (parts.empty()) continue;
            const aiMesh& mesh = *source_.mMeshes[node.mMeshes[i]];
            // Assimp's skins and morphs belong to meshes, and ours to nodes.
            const bool needs_own = node.mNumMeshes > 1 && (mesh.HasBones() || mesh.mNumAnimMeshes > 0);
            const std::size_t holder = needs_own ? add_child(index, std::to_string(i)) : index;
            for (const Part& part : parts) scene_.parts.emplace_back(part).node = holder;
            check_face_count(faces_ += parts.front().face_count());
            if (mesh.HasBones()) skinned_.emplace_back(holder, &mesh);
            for (const aiAnimMesh* morph : std::span{mesh.mAnimMeshes, mesh.mNumAnimMeshes})
                scene_.nodes[holder].morphs.push_back(
                    {text_of(morph->mName), has_morph_weights_ ? morph->mWeight : 0});
        }
        return index;
    }

    void add_skin(std::size_t node, const aiMesh& mesh) {
        Skin skin;
        std::set<std::size_t> joints;
        for (const aiBone* bone : std::span{mesh.mBones, mesh.mNumBones}) {
            const auto named = names_.find(text_of(bone->mName));
            Joint joint{node, Eigen::Affine3d::Identity()};
            if (named != names_.end())
                joint = {named->second, Eigen::Affine3d(transform_of(bone->mOffsetMatrix).cast<double>())};
            if (joint.node == node || !joints.insert(joint.node).second)
                joint.node = add_child(joint.node, "joint");
            skin.push_back(joint);
        }
        if (has_loose_vertices(mesh)) skin.push_back({add_child(node, "joint"), Eigen::Affine3d::Identity()});
        scene_.nodes[node].skin = scene_.skins.size();
        scene_.skins.push_back(std::move(skin));
    }

    const aiScene& source_;
    Scene& scene_;
    bool has_morph_weights_;
    std::vector<std::vector<Part>> parts_;
    std::vector<std::pair<std::size_t, const aiMesh*>> skinned_;
    NodeNames names_;
    std::uint64_t faces_ = 0;
};

}  // namespace

Scene read_by_assimp(std::string_view bytes, const fs::path& path, Sources& sources, bool as_strips) {
    const CrashReport report("cannot read " + path.string() + ": Assimp crashed on it, so it may be damaged");
    Assimp::Importer importer;
    importer.SetIOHandler(new ModelFiles(bytes, path, sources));
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    // Assimp 6 would turn and scale the model, and so change its order. Assimp 5.2 lacks the macro.
    importer.SetPropertyBool("AI_CONFIG_IMPORT_FBX_IGNORE_UP_DIRECTION", true);
    const aiScene* source = importer.ReadFile(path.string(), 0);
    if (source == nullptr) {
        const std::string reason = importer.GetErrorString();
        throw std::runtime_error(reason.starts_with("No suitable reader")
                                     ? "it is not well-formed OBJ, PLY, STL, glTF or FBX"
                                     : "it may be cut short or damaged: " + as_utf8(reason.substr(0, 300)));
    }
    // Assimp flags a file without geometry this way, and may invent triangles for it.
    if ((source->mFlags & AI_SCENE_FLAGS_INCOMPLETE) != 0 || !source->HasMeshes() ||
        source->mRootNode == nullptr)
        throw std::runtime_error("it has no triangles");
    if (as_strips) unroll_strips(*source->mMeshes[0]);

    Scene scene;
    triangulate(importer, scene);
    // Assimp reports every morph of an FBX at full weight.
    const bool is_fbx = read_units_and_axes(*source, scene);
    if (is_fbx) scene.encodings = fbx_encodings;
    const NodeNames names = TreeReader(*source, scene, !is_fbx).read(as_utf8(path.stem().string()));
    add_materials(*source, path.parent_path(), sources, scene);
    for (Part& part : scene.parts) part.material = std::min(part.material, scene.materials.size() - 1);
    add_clips(*source, names, scene);
    add_cameras_and_lights(*source, names, is_fbx, scene);
    return scene;
}

}  // namespace tool
