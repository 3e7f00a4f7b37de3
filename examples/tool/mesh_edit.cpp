#include "mesh_edit.hpp"

#include <algorithm>
#include <utility>

namespace tool {
namespace {

constexpr std::uint32_t unused = ~0U;

/// Calls `visit` on each per-vertex array of a mesh and of its morph targets, then sets their new length.
template <class Visit>
void rewrite_attributes(aiMesh& mesh, std::size_t vertex_count, const Visit& visit) {
    const auto rewrite = [&](auto& owner) {
        const auto if_present = [&](auto*& values) {
            if (values != nullptr) visit(values);
        };
        for (aiVector3D** values : {&owner.mVertices, &owner.mNormals, &owner.mTangents, &owner.mBitangents})
            if_present(*values);
        for (aiVector3D*& values : owner.mTextureCoords) if_present(values);
        for (aiColor4D*& values : owner.mColors) if_present(values);
        owner.mNumVertices = static_cast<unsigned>(vertex_count);
    };
    for (aiAnimMesh* target : std::span{mesh.mAnimMeshes, mesh.mNumAnimMeshes}) rewrite(*target);
    rewrite(mesh);
}

template <class T>
void replace_array(T*& array, const std::vector<T>& values) {
    T* fresh = new T[values.size()];
    std::ranges::copy(values, fresh);
    delete[] std::exchange(array, fresh);
}

void set_weights(aiBone& bone, const std::vector<aiVertexWeight>& weights) {
    replace_array(bone.mWeights, weights);
    bone.mNumWeights = static_cast<unsigned>(weights.size());
}

}  // namespace

void set_triangles(aiMesh& mesh, std::span<const std::uint32_t> indices) {
    delete[] std::exchange(mesh.mFaces, new aiFace[indices.size() / 3]);
    mesh.mNumFaces = static_cast<unsigned>(indices.size() / 3);
    mesh.mPrimitiveTypes = aiPrimitiveType_TRIANGLE;
    for (std::size_t i = 0; i < indices.size(); i += 3) {
        mesh.mFaces[i / 3].mNumIndices = 3;
        mesh.mFaces[i / 3].mIndices = new unsigned[3]{indices[i], indices[i + 1], indices[i + 2]};
    }
}

void keep_triangles(aiMesh& mesh, std::vector<std::uint32_t> indices) {
    std::vector<std::uint32_t> renumbered(mesh.mNumVertices, unused);
    std::vector<std::uint32_t> kept;
    for (std::uint32_t& index : indices) {
        if (renumbered[index] == unused) {
            renumbered[index] = static_cast<std::uint32_t>(kept.size());
            kept.push_back(index);
        }
        index = renumbered[index];
    }
    set_triangles(mesh, indices);

    rewrite_attributes(mesh, kept.size(), [&]<class T>(T*& values) {
        std::vector<T> chosen(kept.size());
        std::ranges::transform(kept, chosen.begin(), [&](std::uint32_t vertex) { return values[vertex]; });
        replace_array(values, chosen);
    });
    for (aiBone* bone : std::span{mesh.mBones, mesh.mNumBones}) {
        std::vector<aiVertexWeight> weights;
        for (const aiVertexWeight& weight : std::span{bone->mWeights, bone->mNumWeights}) {
            const std::uint32_t vertex = renumbered.at(weight.mVertexId);
            if (vertex != unused && weight.mWeight != 0) weights.emplace_back(vertex, weight.mWeight);
        }
        set_weights(*bone, weights);
    }
}

}  // namespace tool
