#include "src/tool/scene/contents.hpp"

#include <algorithm>

namespace tool {
namespace {

/// Whether the normals say more than the corners' positions do.
bool is_smooth(const Part& part) {
    const Column* normals = part.vertices->find(Role::normal);
    const Column& positions = part.vertices->positions();
    for (std::size_t face = 0; normals != nullptr && face < part.face_count(); ++face) {
        const std::span corners = std::span{*part.indices}.subspan(3 * face, 3);
        const Eigen::Vector3d a = positions.vector(corners[0]);
        const Eigen::Vector3d flat =
            (positions.vector(corners[1]) - a).cross(positions.vector(corners[2]) - a).normalized();
        for (const std::uint32_t corner : corners) {
            if (normals->vector(corner).normalized().cross(flat).norm() > 0.02) return true;
        }
    }
    return false;
}

bool has_alpha(const Column& colours) {
    for (std::size_t i = 0; colours.width == 4 && i < colours.size(); ++i) {
        if (colours.row(i)[3] != 1) return true;
    }
    return false;
}

void add_attribute(const Attribute& attribute, Contents& all) {
    if (attribute.morph) {
        all.insert(content::morphs);
    } else if (attribute.role == Role::uv) {
        all.insert(attribute.set == 0 ? content::uvs : content::more_uvs);
    } else if (attribute.role == Role::colour) {
        all.insert(attribute.set == 0 ? content::colours : content::more_colours);
        if (has_alpha(*attribute.column)) all.insert(content::alpha);
    } else if (attribute.role == Role::tangent) {
        all.insert(content::tangents);
    } else if (attribute.role == Role::other) {
        all.insert(content::custom);
    }
}

void add_material(const Material& material, bool by_setting, Contents& all) {
    if (!material.is_implied) all.insert(content::materials);
    for (const auto& [slot, texture] : material.textures) all.insert(textures_of(slot));
    if (!by_setting) return;
    if (material.phong && !(material.phong->specular.isZero() && material.phong->ambient.isZero()))
        all.insert(content::phong);
    if (material.phong && material.phong->reflectivity > 0) all.insert(content::reflectivity);
    if (material.metallic.value_or(0) > 0) all.insert(content::metalness);
    if (material.is_double_sided) all.insert(content::double_sided);
    if (!material.foreign_text.empty()) all.insert(content::foreign_text);
}

}  // namespace

void note_losses(const Scene& scene, const Contents& held, Contents& lost) {
    Contents all = scene.left_out;
    for (const Part& part : scene.parts) {
        if (part.indices->empty()) continue;
        if (part.node != scene.parts.front().node) all.insert(content::parts);
        if (scene.nodes[part.node].parent) all.insert(content::tree);
        if (scene.nodes[part.node].skin) all.insert(content::skins);
        if (part.shape != Shape::triangles) all.insert(content::lines);
        if (!held.contains(content::normals) && is_smooth(part)) all.insert(content::normals);
        for (const Attribute& attribute : part.vertices->attributes) add_attribute(attribute, all);
        add_material(scene.materials[part.material], held.contains(content::materials), all);
    }
    for (const Node& node : scene.nodes) {
        if (node.camera) all.insert(content::cameras);
        if (node.light) all.insert(content::lights);
    }
    if (!scene.clips.empty()) all.insert(content::clips);
    std::ranges::set_difference(all, held, std::inserter(lost, lost.end()));
}

}  // namespace tool
