#include "src/tool/effects/model.hpp"

#include "src/tool/scene/pose.hpp"

namespace tool {

Model::Model(const Scene& scene, Morphs morphs)
    : Model(scene, std::vector(scene.parts.size(), true), morphs) {}

Model::Model(const Scene& scene, const std::vector<bool>& chosen, Morphs morphs) {
    const Pose pose(scene);
    for (std::size_t i = 0; i < scene.parts.size(); ++i) {
        const Part& part = scene.parts[i];
        if (!chosen[i] || part.face_count() == 0) continue;
        check_face_count(indices_.size() / 3 + part.face_count());
        mordant::Submesh submesh{.first_index = static_cast<std::uint32_t>(indices_.size()),
                                 .index_count = static_cast<std::uint32_t>(part.indices->size()),
                                 .base_vertex = static_cast<std::int32_t>(positions_.size())};
        indices_.insert(indices_.end(), part.indices->begin(), part.indices->end());
        const std::optional<Column> shown =
            morphs == Morphs::applied ? morphed(*part.vertices, Role::position, scene.nodes[part.node].morphs)
                                      : std::nullopt;
        const Column& own = shown ? *shown : part.vertices->positions();
        const auto skinned = pose.skinned(part, own);
        if (skinned) {
            positions_.insert(positions_.end(), skinned->begin(), skinned->end());
        } else {
            for (std::size_t vertex = 0; vertex < part.vertices->size(); ++vertex)
                positions_.emplace_back(own.vector(vertex).cast<float>());
            if (!pose.placement(part.node).matrix().isIdentity(0))
                submesh.transform = pose.placement(part.node);
        }
        submeshes_.push_back(submesh);
        parts_.push_back(i);
        is_skinned_.push_back(skinned.has_value());
    }
}

std::vector<std::uint32_t> Model::faces_reaching_down_to(float height) const {
    std::vector<std::uint32_t> faces;
    for (const mordant::Submesh& submesh : submeshes_) {
        const mordant::Transform placement = submesh.transform.value_or(mordant::Transform::Identity());
        const auto is_low = [&](std::uint32_t index) {
            return (placement * positions_[index + static_cast<std::uint32_t>(submesh.base_vertex)]).y() <=
                   height;
        };
        for (std::uint32_t i = submesh.first_index; i < submesh.first_index + submesh.index_count; i += 3) {
            if (std::ranges::any_of(std::span{&indices_[i], 3}, is_low)) faces.push_back(i / 3);
        }
    }
    return faces;
}

void Model::erode(Scene& scene, const mordant::Surface& surface) const {
    for (std::size_t s = 0; s < submeshes_.size(); ++s) {
        Indices present;
        const std::uint32_t first = submeshes_[s].first_index;
        for (std::uint32_t i = first; i < first + submeshes_[s].index_count; ++i) {
            if (surface.is_present(i / 3)) present.push_back(indices_[i]);
        }
        if (present.size() < submeshes_[s].index_count)
            scene.parts[parts_[s]].indices = std::make_shared<const Indices>(std::move(present));
    }
}

}  // namespace tool
