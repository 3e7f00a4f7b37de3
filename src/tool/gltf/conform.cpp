// Other formats allow vertices that glTF forbids.
#include <algorithm>
#include <cmath>
#include <map>

#include "src/tool/gltf/source.hpp"

namespace tool::gltf {
namespace {

Column finite(Column column, bool is_share) {
    for (double& value : column.values) {
        if (!std::isfinite(static_cast<float>(value))) value = 0;
        if (is_share) value = std::clamp(value, 0.0, 1.0);
    }
    return column;
}

Column unit_tangents(Column tangents, const Column& normals) {
    for (std::size_t i = 0; i < tangents.size(); ++i) {
        const Eigen::Vector3d given = tangents.vector(i);
        const Eigen::Vector3d tangent =
            std::isnormal(given.norm()) ? given.normalized() : normals.vector(i).unitOrthogonal();
        std::ranges::copy(tangent, tangents.row(i).begin());
    }
    return tangents;
}

Vertices conformed(const Part& part, const Material& material) {
    Vertices vertices = *part.vertices;
    for (Attribute& attribute : vertices.attributes) {
        if (attribute.role == Role::position && !attribute.morph) continue;
        if (attribute.role == Role::normal && !attribute.morph) {
            attribute.column =
                share(sound_normals(vertices, part.shape == Shape::triangles ? *part.indices : Indices{}));
        } else {
            attribute.column = share(finite(*attribute.column, attribute.role == Role::colour));
        }
    }
    if (const Column* tangents = vertices.find(Role::tangent))
        vertices.put(Role::tangent, unit_tangents(*tangents, *vertices.find(Role::normal)));
    for (const auto& [slot, texture] : material.textures) {
        for (std::size_t set = 0; set <= texture.mapping.uv_set; ++set) {
            if (vertices.find(Role::uv, set) == nullptr)
                vertices.put(Role::uv, {2, std::vector<double>(2 * vertices.size())}, set);
        }
    }
    return vertices;
}

}  // namespace

void conform_parts(Scene& scene) {
    std::map<std::shared_ptr<const Vertices>, std::shared_ptr<const Vertices>> done;
    for (Part& part : scene.parts) {
        if (part.indices->empty()) continue;
        std::shared_ptr<const Vertices>& result = done[part.vertices];
        if (!result)
            result = std::make_shared<const Vertices>(conformed(part, scene.materials[part.material]));
        part.vertices = result;
    }
}

}  // namespace tool::gltf
