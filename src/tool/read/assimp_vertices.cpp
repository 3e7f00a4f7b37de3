#include <algorithm>
#include <numeric>

#include "src/tool/read/assimp.hpp"

namespace tool {
namespace {

template <class Row>
Column column_of(const aiMesh& mesh, std::size_t width, const Row& row) {
    Column column{width, std::vector<double>(width * mesh.mNumVertices)};
    for (std::size_t i = 0; i < mesh.mNumVertices; ++i) std::ranges::copy(row(i), column.row(i).begin());
    return column;
}

std::vector<std::vector<Influence>> influences_of(const aiMesh& mesh) {
    std::vector<std::vector<Influence>> all(mesh.mNumVertices);
    for (std::size_t joint = 0; joint < mesh.mNumBones; ++joint) {
        const aiBone& bone = *mesh.mBones[joint];
        for (const aiVertexWeight& weight :
             std::span{bone.mWeights, bone.mWeights == nullptr ? 0 : bone.mNumWeights}) {
            if (weight.mVertexId >= all.size())
                throw std::runtime_error("a bone weighs a vertex that its mesh lacks");
            if (!std::isnormal(weight.mWeight) || weight.mWeight < 0) continue;
            std::vector<Influence>& own = all[weight.mVertexId];
            if (own.empty() || own.back().joint != joint) own.push_back({joint, 0});
            own.back().weight += weight.mWeight;
        }
    }
    return all;
}

void add_skin_weights(const aiMesh& mesh, Vertices& vertices) {
    if (mesh.mNumBones > UINT16_MAX) throw std::runtime_error("a mesh is past the limit of 65535 bones");
    std::vector<std::vector<Influence>> all = influences_of(mesh);
    std::size_t most = 0;
    for (std::vector<Influence>& own : all) {
        if (own.empty()) own.push_back({mesh.mNumBones, 1});
        std::ranges::stable_sort(own, std::greater{}, &Influence::weight);
        double sum = 0;
        for (const Influence& influence : own) sum += influence.weight;
        for (Influence& influence : own) influence.weight /= sum;
        most = std::max(most, own.size());
    }
    for (std::size_t first = 0; first < most; first += 4) {
        Column joints{4, std::vector<double>(4 * all.size()), Scalar::uint16};
        Column weights{4, joints.values};
        for (std::size_t vertex = 0; vertex < all.size(); ++vertex) {
            for (std::size_t i = first; i < std::min(first + 4, all[vertex].size()); ++i) {
                joints.row(vertex)[i - first] = static_cast<double>(all[vertex][i].joint);
                weights.row(vertex)[i - first] = all[vertex][i].weight;
            }
        }
        vertices.put(Role::joints, std::move(joints), first / 4);
        vertices.put(Role::weights, std::move(weights), first / 4);
    }
}

void add_morphs(const aiMesh& mesh, Vertices& vertices) {
    for (std::size_t morph = 0; morph < mesh.mNumAnimMeshes; ++morph) {
        const aiAnimMesh& target = *mesh.mAnimMeshes[morph];
        const auto add = [&](Role role, const aiVector3D* from, const aiVector3D* to) {
            if (from == nullptr) return;
            if (to == nullptr || target.mNumVertices != mesh.mNumVertices) to = from;
            vertices.attributes.push_back(
                {role, share(column_of(mesh, 3, [&](std::size_t i) { return vector_of(to[i] - from[i]); })),
                 0, morph});
        };
        add(Role::position, mesh.mVertices, target.mVertices);
        add(Role::normal, mesh.mNormals, target.mNormals);
    }
}

}  // namespace

bool has_loose_vertices(const aiMesh& mesh) {
    return std::ranges::any_of(influences_of(mesh), [](const auto& own) { return own.empty(); });
}

Vertices vertices_of(const aiMesh& mesh) {
    Vertices vertices;
    vertices.put(Role::position,
                 column_of(mesh, 3, [&](std::size_t i) { return vector_of(mesh.mVertices[i]); }));
    if (mesh.HasNormals())
        vertices.put(Role::normal,
                     column_of(mesh, 3, [&](std::size_t i) { return vector_of(mesh.mNormals[i]); }));
    if (mesh.HasNormals() && mesh.HasTangentsAndBitangents()) {
        vertices.put(Role::tangent, column_of(mesh, 4, [&](std::size_t i) {
                         const aiVector3D& tangent = mesh.mTangents[i];
                         const bool is_left_handed = (mesh.mNormals[i] ^ tangent) * mesh.mBitangents[i] < 0;
                         return std::array{tangent.x, tangent.y, tangent.z, is_left_handed ? -1.0F : 1.0F};
                     }));
    }
    for (std::size_t set = 0; const aiVector3D* uvs : mesh.mTextureCoords) {
        if (uvs == nullptr) continue;
        vertices.put(
            Role::uv,
            column_of(mesh, 2,
                      [&](std::size_t i) { return std::array<double, 2>{uvs[i].x, 1.0 - uvs[i].y}; }),
            set++);
    }
    for (std::size_t set = 0; const aiColor4D* colours : mesh.mColors) {
        if (colours == nullptr) continue;
        vertices.put(Role::colour,
                     column_of(mesh, 4,
                               [&](std::size_t i) {
                                   return std::array{colours[i].r, colours[i].g, colours[i].b, colours[i].a};
                               }),
                     set++);
    }
    if (mesh.HasBones()) add_skin_weights(mesh, vertices);
    add_morphs(mesh, vertices);
    return vertices;
}

}  // namespace tool
