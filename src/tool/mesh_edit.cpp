#include "mesh_edit.hpp"

#include <algorithm>
#include <cstring>
#include <mordant/skin.hpp>
#include <numeric>
#include <utility>

#include "terminal.hpp"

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

/// Assimp lists vertices for each bone, where Mordant lists bones for each vertex.
void skin_new_vertices(aiMesh& mesh, std::span<const mordant::NewVertex> added) {
    if (mesh.mNumBones == 0) return;
    if (mesh.mNumBones > 0x10000) throw std::runtime_error("cannot refine a mesh of more than 65536 bones");
    const std::span bones{mesh.mBones, mesh.mNumBones};
    const std::size_t old_count = mesh.mNumVertices - added.size();
    std::vector<std::uint16_t> joints(std::size_t{mesh.mNumVertices} * mordant::max_influences);
    std::vector<float> weights(joints.size());
    const auto weights_of = [&](std::size_t vertex) {
        return std::span{weights}.subspan(vertex * mordant::max_influences, mordant::max_influences);
    };
    std::vector<std::vector<aiVertexWeight>> lists(bones.size());
    for (std::size_t joint = 0; joint < bones.size(); ++joint) {
        lists[joint].assign(bones[joint]->mWeights, bones[joint]->mWeights + bones[joint]->mNumWeights);
        for (const aiVertexWeight& weight : lists[joint]) {
            if (weight.mVertexId >= old_count)
                throw std::runtime_error("a bone weighs a vertex that its mesh lacks");
            float& weakest = *std::ranges::min_element(weights_of(weight.mVertexId));
            if (weight.mWeight <= weakest) continue;
            weakest = weight.mWeight;
            joints[static_cast<std::size_t>(&weakest - weights.data())] = static_cast<std::uint16_t>(joint);
        }
    }
    must(mordant::merge_skin_weights(added, joints, weights, mordant::max_influences));
    for (std::size_t vertex = old_count; vertex < mesh.mNumVertices; ++vertex) {
        // The four strongest, which is what glTF takes.
        const std::span kept = weights_of(vertex).first(4);
        const float total = std::accumulate(kept.begin(), kept.end(), 0.0F);
        for (std::size_t i = 0; i < kept.size() && kept[i] != 0; ++i)
            lists[joints[vertex * mordant::max_influences + i]].emplace_back(static_cast<unsigned>(vertex),
                                                                             kept[i] / total);
    }
    for (std::size_t joint = 0; joint < bones.size(); ++joint) set_weights(*bones[joint], lists[joint]);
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

void add_vertices(aiMesh& mesh, std::span<const mordant::NewVertex> added,
                  const mordant::Positions& positions) {
    const std::size_t old_count = mesh.mNumVertices;
    rewrite_attributes(mesh, positions.count, [&]<class T>(T*& values) {
        std::vector<T> longer(values, values + old_count);
        longer.resize(positions.count);
        must(mordant::interpolate(added,
                                  {longer.data(), longer.size(), sizeof(T), sizeof(T) / sizeof(float)}));
        replace_array(values, longer);
    });
    // A blend rounds differently on the two sides of a seam, and the refined positions do not.
    std::memcpy(static_cast<void*>(mesh.mVertices), positions.data, positions.count * sizeof(aiVector3D));
    for (aiVector3D* directions : {mesh.mNormals, mesh.mTangents, mesh.mBitangents}) {
        for (std::size_t i = old_count; directions != nullptr && i < positions.count; ++i)
            directions[i].NormalizeSafe();
    }
    skin_new_vertices(mesh, added);
}

}  // namespace tool
