#include <fmt/format.h>

#include <algorithm>

#include "src/tool/write/flatten.hpp"
#include "src/tool/write/text_formats.hpp"
#include "src/tool/write/writers.hpp"

namespace tool {
namespace {

/// A PLY names one image, so this is it only if every part has the same.
std::optional<Texture> only_texture(const Scene& scene) {
    std::optional<Texture> only;
    for (const Part& part : scene.parts) {
        if (part.face_count() == 0) continue;
        const std::optional<Texture> own = scene.materials[part.material].colour_texture();
        if (!own || (only && only->image != own->image)) return {};
        only = own;
    }
    return only;
}

/// All the parts get what any has.
struct Layout {
    bool has_normals, has_uvs, has_colours;
};

/// A PLY has no materials, so their colours go into those of the vertices.
Eigen::Vector3f tint_of(const Material& material) {
    return material.is_implied ? Eigen::Vector3f::Ones() : material.colour;
}

void append_vertices(std::string& text, const Part& part, const Eigen::Vector3f& tint, const Layout& layout) {
    const Column normals = layout.has_normals ? sound_normals(*part.vertices, *part.indices) : Column{};
    const Column* uvs = part.vertices->find(Role::uv);
    const Column* colours = part.vertices->find(Role::colour);
    const Column bytes{.scalar = Scalar::uint8};
    for (std::size_t i = 0; i < part.vertices->size(); ++i) {
        std::string line;
        append_floats(line, part.vertices->positions().row(i));
        if (layout.has_normals) append_floats(line, normals.row(i));
        if (layout.has_uvs)
            append_floats(
                line, uvs != nullptr ? std::array{uvs->row(i)[0], 1 - uvs->row(i)[1]} : std::array{0.0, 0.0});
        for (std::size_t channel = 0; layout.has_colours && channel < 4; ++channel) {
            double value = colours != nullptr && channel < colours->width ? colours->row(i)[channel] : 1;
            if (channel < 3) value *= tint[static_cast<Eigen::Index>(channel)];
            append_floats(line, std::array{bytes.rounded(std::isnan(value) ? 0 : 255 * value)});
        }
        text.append(line, 1) += '\n';
    }
}

}  // namespace

std::string write_ply(Scene scene, Output& output, Contents& lost) {
    const std::optional<Texture> texture = only_texture(scene);
    Contents held{content::normals, content::uvs, content::colours, content::alpha};
    if (texture) held.insert(textures_of(Slot::colour));
    note_losses(scene, held, lost);
    if (texture && texture->wrap != Texture{}.wrap) lost.insert("wrap modes");
    for (Material& material : scene.materials)
        std::erase_if(material.textures, [](const auto& entry) { return entry.first != Slot::colour; });
    bake_mappings(scene);

    const auto any_has = [&](Role role) {
        return std::ranges::any_of(scene.parts, [&](const Part& part) {
            return part.face_count() > 0 && part.vertices->find(role) != nullptr;
        });
    };
    const bool is_tinted = std::ranges::any_of(scene.parts, [&](const Part& part) {
        return part.face_count() > 0 && !tint_of(scene.materials[part.material]).isOnes(0);
    });
    const Layout layout{any_has(Role::normal), any_has(Role::uv), is_tinted || any_has(Role::colour)};
    std::string vertices;
    std::string faces;
    std::size_t vertex_count = 0;
    std::size_t face_count = 0;
    for_each_placed(scene, [&](const Part& part) {
        if (part.shape != Shape::triangles) return;
        append_vertices(vertices, part, tint_of(scene.materials[part.material]), layout);
        const Indices& indices = *part.indices;
        for (std::size_t i = 0; i < indices.size(); i += 3) {
            faces += fmt::format("3 {} {} {}\n", vertex_count + indices[i], vertex_count + indices[i + 1],
                                 vertex_count + indices[i + 2]);
        }
        vertex_count += part.vertices->size();
        face_count += part.face_count();
    });

    std::string text = "ply\nformat ascii 1.0\n";
    if (texture) text += "comment TextureFile " + TextureFiles(scene, output).name_of(texture->image) + "\n";
    text += fmt::format("element vertex {}\nproperty float x\nproperty float y\nproperty float z\n",
                        vertex_count);
    if (layout.has_normals) text += "property float nx\nproperty float ny\nproperty float nz\n";
    if (layout.has_uvs) text += "property float s\nproperty float t\n";
    if (layout.has_colours)
        text += "property uchar red\nproperty uchar green\nproperty uchar blue\nproperty uchar alpha\n";
    text += fmt::format("element face {}\nproperty list uchar int vertex_indices\nend_header\n", face_count);
    return std::move(text.append(vertices).append(faces));
}

}  // namespace tool
