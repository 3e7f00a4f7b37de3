#include "src/tool/write/flatten.hpp"

#include <algorithm>

#include "src/tool/scene/collapsed.hpp"
#include "src/tool/scene/pose.hpp"

namespace tool {
namespace {

std::size_t after_swap(std::size_t set, std::size_t main) {
    if (set == main) return 0;
    return set == 0 ? main : set;
}

/// Returns what is to be done to the UVs.
Mapping take_mapping(Material& material) {
    if (material.textures.empty()) return {};
    const Mapping main = material.textures.begin()->second.mapping;
    const bool is_shared = std::ranges::all_of(material.textures, [&](const auto& entry) {
        return entry.second.mapping.uv_set != main.uv_set || entry.second.mapping == main;
    });
    for (auto& [slot, texture] : material.textures) {
        texture.mapping.uv_set = after_swap(texture.mapping.uv_set, main.uv_set);
        if (is_shared && texture.mapping.uv_set == 0) texture.mapping = {};
    }
    return is_shared ? main : Mapping{main.uv_set};
}

}  // namespace

void bake_mappings(Scene& scene) {
    std::vector<Mapping> mappings(scene.materials.size());
    std::ranges::transform(scene.materials, mappings.begin(), take_mapping);
    for (Part& part : scene.parts) {
        const Mapping& mapping = mappings[part.material];
        const Column* given = part.vertices->find(Role::uv, mapping.uv_set);
        if (mapping == Mapping{} || given == nullptr) continue;
        Column uvs{2, given->values};
        const Eigen::Affine2d transform = mapping.transform();
        for (std::size_t i = 0; i < uvs.size(); ++i)
            std::ranges::copy(Eigen::Vector2d(transform * Eigen::Vector2d(uvs.row(i).data())),
                              uvs.row(i).begin());
        Vertices vertices = *part.vertices;
        for (Attribute& attribute : vertices.attributes) {
            if (attribute.role == Role::uv) attribute.set = after_swap(attribute.set, mapping.uv_set);
        }
        vertices.put(Role::uv, std::move(uvs));
        part.vertices = std::make_shared<const Vertices>(std::move(vertices));
    }
}

void for_each_placed(const Scene& scene, const std::function<void(const Part&)>& visit) {
    const Pose pose(scene);
    for (Part part : scene.parts) {
        if (part.indices->empty()) continue;
        Placed placed = pose.placed(part, scene.to_standard());
        Indices indices = *part.indices;
        if (placed.is_mirrored && part.shape == Shape::triangles) turn_over(indices);
        Vertices vertices;
        vertices.put(Role::position, std::move(placed.positions));
        if (part.is_carved) drop_collapsed(vertices, indices);
        if (indices.empty()) continue;
        if (placed.normals && part.shape == Shape::triangles) {
            vertices.put(Role::normal, std::move(*placed.normals));
            vertices.put(Role::normal, sound_normals(vertices, indices));
        }
        for (const Role role : {Role::uv, Role::colour}) {
            if (const Column* column = part.vertices->find(role)) vertices.put(role, *column);
        }
        vertices = compacted(vertices, indices);
        part.set_geometry(std::move(vertices), std::move(indices));
        visit(part);
    }
}

}  // namespace tool
