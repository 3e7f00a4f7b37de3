#include "src/tool/effects/resistance.hpp"

#include <algorithm>
#include <cmath>
#include <mordant/catalog_options.hpp>

#include "src/tool/scene/transforms.hpp"
#include "src/tool/terminal.hpp"

namespace tool {
namespace {

/// Noise stays between -2 and 2 with any number of octaves, so all black goes before any white.
constexpr float white_resistance = 4;

std::set<std::string> part_names(const Scene& scene) {
    std::set<std::string> names;
    std::vector<bool> is_seen(scene.nodes.size());
    for (const Part& part : scene.parts) {
        names.insert(part.name);
        names.insert(part.groups.begin(), part.groups.end());
        for (std::optional node = part.node; node && !is_seen[*node]; node = scene.nodes[*node].parent) {
            is_seen[*node] = true;
            names.insert(scene.nodes[*node].name);
        }
    }
    names.erase("");
    return names;
}

std::size_t pixel_at(double coordinate, Wrap wrap, int size) {
    if (!std::isfinite(coordinate)) return 0;
    if (wrap == Wrap::repeat) coordinate -= std::floor(coordinate);
    if (wrap == Wrap::mirror) coordinate = std::abs(std::remainder(coordinate, 2));
    return static_cast<std::size_t>(std::clamp(coordinate * size, 0.0, size - 1.0));
}

/// Sets each face's resistance from the mask at its centre, or returns false for a part without UVs.
bool paint(const Part& part, const Material& material, const Bitmap& mask, std::span<float> faces) {
    const Texture texture = material.colour_texture().value_or(Texture{});
    const Column* uvs = part.vertices->find(Role::uv, texture.mapping.uv_set);
    if (uvs == nullptr) return false;
    const Eigen::Affine2d transform = texture.mapping.transform();
    for (std::size_t face = 0; face < faces.size(); ++face) {
        Eigen::Vector2d sum = Eigen::Vector2d::Zero();
        for (const std::uint32_t vertex : std::span{*part.indices}.subspan(3 * face, 3))
            sum += Eigen::Vector2d(uvs->row(vertex).data());
        const Eigen::Vector2d uv = transform * (sum / 3);
        const std::size_t row = pixel_at(uv.y(), texture.wrap[1], mask.height);
        const std::size_t column = pixel_at(uv.x(), texture.wrap[0], mask.width);
        const std::uint8_t* pixel = &mask.pixels[4 * (row * static_cast<std::size_t>(mask.width) + column)];
        const int light = (299 * pixel[0] + 587 * pixel[1] + 114 * pixel[2]) * pixel[3];
        faces[face] = white_resistance * static_cast<float>(light / (1000.0 * 255 * 255));
    }
    return true;
}

}  // namespace

std::vector<bool> parts_named(const Scene& scene, const std::vector<std::string>& names, const char* flag) {
    std::vector<bool> is_named(scene.parts.size());
    if (names.empty()) return is_named;
    std::set<std::string> known = part_names(scene);
    std::set<std::string> places;
    std::set<std::string> materials;
    for (const std::string& name : names) (known.contains(name) ? places : materials).insert(name);
    for (const Part& part : scene.parts) known.insert(scene.materials[part.material].name);
    known.erase("");
    for (const std::string& name : materials) {
        if (known.contains(name)) continue;
        throw std::runtime_error(std::string(flag) + ": no part is named \"" + name + "\"; the model has " +
                                 (known.empty() ? "no names" : listed(known)));
    }

    std::vector<bool> is_under(scene.nodes.size());
    for (const std::size_t i : parents_first(scene.nodes)) {
        const Node& node = scene.nodes[i];
        is_under[i] = places.contains(node.name) || (node.parent && is_under[*node.parent]);
    }
    for (std::size_t i = 0; const Part& part : scene.parts) {
        is_named[i++] = is_under[part.node] || places.contains(part.name) ||
                        std::ranges::any_of(
                            part.groups, [&](const std::string& group) { return places.contains(group); }) ||
                        materials.contains(scene.materials[part.material].name);
    }
    return is_named;
}

std::vector<bool> choose_parts(const Scene& scene, const std::vector<std::string>& only,
                               const std::vector<std::string>& keep) {
    std::vector<bool> chosen = parts_named(scene, only, "--only");
    const std::vector<bool> kept = parts_named(scene, keep, "--keep");
    std::size_t faces = 0;
    for (std::size_t i = 0; i < chosen.size(); ++i) {
        chosen[i] = (only.empty() || chosen[i]) && !kept[i];
        faces += chosen[i] ? scene.parts[i].face_count() : 0;
    }
    if (faces == 0) throw std::runtime_error("--only and --keep leave no face to erode");
    return chosen;
}

std::vector<float> resistance_of(const Scene& scene, const std::vector<bool>& chosen,
                                 const std::optional<Bitmap>& mask) {
    std::vector<float> resistance;
    if (!mask && std::ranges::count(chosen, false) == 0) return resistance;
    bool is_painted = false;
    for (std::size_t i = 0; i < scene.parts.size(); ++i) {
        const Part& part = scene.parts[i];
        resistance.insert(resistance.end(), part.face_count(), chosen[i] ? 0 : mordant::never);
        if (!mask || !chosen[i] || part.face_count() == 0) continue;
        is_painted |=
            paint(part, scene.materials[part.material], *mask, std::span{resistance}.last(part.face_count()));
    }
    if (mask && !is_painted) throw std::runtime_error("--mask needs UVs, and the parts that erode have none");
    return resistance;
}

}  // namespace tool
