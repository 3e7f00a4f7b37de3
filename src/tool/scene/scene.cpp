#include "src/tool/scene/scene.hpp"

#include <mordant/box.hpp>

#include "src/tool/terminal.hpp"

namespace tool {

void Part::set_geometry(Vertices new_vertices, Indices new_indices) {
    vertices = std::make_shared<const Vertices>(std::move(new_vertices));
    indices = std::make_shared<const Indices>(std::move(new_indices));
}

void check_face_count(std::uint64_t faces) {
    if (faces <= mordant::max_faces) return;
    throw std::runtime_error("it is past the limit of " + std::to_string(mordant::max_faces) + " faces");
}

Scene scene_of(const std::string& name, Vertices vertices, Indices indices, Material material) {
    Scene scene;
    scene.nodes.push_back({.name = name});
    scene.materials.push_back(std::move(material));
    scene.parts.emplace_back(Part{.name = name}).set_geometry(std::move(vertices), std::move(indices));
    return scene;
}

Scene make_wall() {
    const mordant::BoxMesh box = must(mordant::make_box({12, 8, 0.5F}, {72, 48, 3}));
    Column positions{3};
    Column normals{3};
    Column uvs{2};
    for (std::size_t i = 0; i < box.positions.size(); ++i) {
        const Eigen::Vector3f position = box.positions[i] + Eigen::Vector3f(0, 4, 0);
        positions.values.insert(positions.values.end(), position.begin(), position.end());
        normals.values.insert(normals.values.end(), box.normals[i].begin(), box.normals[i].end());
        uvs.values.insert(uvs.values.end(), {box.uvs[i].x(), 1.0 - box.uvs[i].y()});
    }
    return scene_of(
        "wall",
        {{{Role::position, share(positions)}, {Role::normal, share(normals)}, {Role::uv, share(uvs)}}},
        {box.indices.begin(), box.indices.end()}, {.name = "sandstone", .colour = {0.72F, 0.66F, 0.56F}});
}

}  // namespace tool
