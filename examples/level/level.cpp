#include "level.hpp"

#include <map>

#include "src/tool/scene/pose.hpp"
#include "src/tool/terminal.hpp"

namespace level {

using tool::must;

Level::Level(const tool::Scene& scene, int copies) {
    const tool::Pose pose(scene);
    std::map<std::tuple<const void*, const void*, std::size_t>, std::size_t> known;
    for (const tool::Part& part : scene.parts) {
        if (part.face_count() == 0) continue;
        const auto [module, is_new] =
            known.try_emplace({part.vertices.get(), part.indices.get(), part.material}, modules.size());
        if (is_new) add_module(scene, part);
        add_object(module->second,
                   mordant::Transform(scene.to_standard().cast<float>()) * pose.placement(part.node));
    }
    const std::size_t count = objects.size();
    const float step = 1.1F * bounds.sizes().x();
    for (int copy = 1; copy < copies; ++copy) {
        const Eigen::Translation3f along(step * static_cast<float>(copy), 0, 0);
        for (std::size_t i = 0; i < count; ++i)
            add_object(module_of[i], along * objects[i].transform.value_or(mordant::Transform::Identity()));
    }
}

mordant::Solid Level::to_solid(double cell, const mordant::Matter& matter) const {
    Eigen::AlignedBox3f ground(bounds.min().array() - 1, bounds.max().array() + 1);
    ground.max().y() = bounds.min().y() + 0.01F;
    return must(mordant::Solid::build(view(), {.cell = cell, .anchor_box = ground, .matter = {&matter, 1}}));
}

void Level::add_module(const tool::Scene& scene, const tool::Part& part) {
    modules.push_back({*part.indices, static_cast<std::int32_t>(positions.size()), part.material});
    const tool::Mapping mapping =
        scene.materials[part.material].colour_texture().value_or(tool::Texture{}).mapping;
    const tool::Column facing = tool::sound_normals(*part.vertices, *part.indices);
    const tool::Column* mapped = part.vertices->find(tool::Role::uv, mapping.uv_set);
    for (std::size_t i = 0; i < part.vertices->size(); ++i) {
        positions.emplace_back(part.vertices->positions().vector(i).cast<float>());
        normals.emplace_back(facing.vector(i).cast<float>());
        const Eigen::Vector2d uv =
            mapped != nullptr ? Eigen::Vector2d(mapped->row(i).data()) : Eigen::Vector2d(0, 0);
        uvs.emplace_back((mapping.transform() * uv).cast<float>());
    }
}

void Level::add_object(std::size_t module, const mordant::Transform& transform) {
    if (transform.linear().determinant() == 0) return;  // A scale of 0 is a way to hide one.
    const Module& of = modules[module];
    objects.push_back({.first_index = static_cast<std::uint32_t>(indices.size()),
                       .index_count = static_cast<std::uint32_t>(of.indices.size()),
                       .base_vertex = of.base_vertex,
                       .transform = transform});
    module_of.push_back(module);
    indices.insert(indices.end(), of.indices.begin(), of.indices.end());
    for (const std::uint32_t index : of.indices)
        bounds.extend(transform * positions[index + static_cast<std::uint32_t>(of.base_vertex)]);
}

}  // namespace level
