#include "src/tool/preview/renderer.hpp"

#include <map>

#include "src/tool/files/bitmap.hpp"
#include "src/tool/scene/pose.hpp"
#include "src/tool/terminal.hpp"

namespace tool {
namespace {

constexpr const char* vertex_shader = R"(#version 330 core
layout(location = 0) in vec3 in_position;
layout(location = 1) in vec3 in_normal;
layout(location = 2) in vec3 in_uv;
layout(location = 3) in vec3 in_tint;
out vec3 position, normal, tint;
out vec2 uv;
void main() {
    position = in_position;
    normal = in_normal;
    uv = in_uv.xy;
    tint = in_tint;
    gl_Position = vec4(in_position.xy, -0.5 * in_position.z, 1.0);
})";

constexpr const char* fragment_shader = R"(#version 330 core
in vec3 position, normal, tint;
in vec2 uv;
uniform vec3 colour;
uniform sampler2D image;
uniform bool mirrored;
uniform samplerBuffer ranks;
uniform int first_primitive;
uniform vec2 glow;  // The progress, and the edge's width: 0 outside the glow pass.
out vec4 pixel;
void main() {
    if (glow.y > 0.0) {
        float heat = 1.0 - (texelFetch(ranks, first_primitive + gl_PrimitiveID).r - glow.x) / glow.y;
        vec3 ember = mix(vec3(0.25, 0.05, 0.02), vec3(1.0, 0.36, 0.04), smoothstep(0.2, 0.65, heat));
        pixel = vec4(mix(ember, vec3(1.0, 0.88, 0.45), smoothstep(0.65, 1.0, heat)), smoothstep(0.0, 0.4, heat));
        return;
    }
    bool front = gl_FrontFacing != mirrored;
    vec3 flat_normal = cross(dFdx(position), dFdy(position));
    vec3 n = normalize(dot(normal, normal) == 0.0 ? flat_normal : front ? normal : -normal);
    float light = sqrt(0.24 + 0.1 * n.y + 0.7 * max(dot(n, normalize(vec3(-0.4, 0.6, 0.7))), 0.0));
    vec3 paint = colour * tint * texture(image, uv).rgb;
    pixel = vec4(light * (front ? paint : 0.2 * paint + vec3(0.30, 0.17, 0.14)), 1.0);
})";

struct Vertex {
    Eigen::Vector3f position, normal, uv, tint;
};

/// Vertices as seen from the front, the right and above, with the used ones filling the picture. Also says
/// which submeshes are mirrored.
std::vector<Vertex> framed_vertices(const Scene& scene, const Model& model, const Eigen::Affine3d& view,
                                    std::vector<bool>& is_mirrored) {
    const Eigen::Affine3d camera = Eigen::AngleAxisd(0.28, Eigen::Vector3d::UnitX()) *
                                   Eigen::AngleAxisd(-0.5, Eigen::Vector3d::UnitY()) * view;
    const Pose pose(scene);
    std::vector<Eigen::Vector3d> positions;
    std::vector<Vertex> vertices;
    Eigen::AlignedBox3d bounds;
    for (const std::size_t index : model.parts()) {
        const Part& part = scene.parts[index];
        const Placed placed = pose.placed(part, camera);
        const Mapping mapping = scene.materials[part.material].colour_texture().value_or(Texture{}).mapping;
        const Eigen::Affine2d to_image = mapping.transform();
        const Column* uvs = part.vertices->find(Role::uv, mapping.uv_set);
        const Column* tints = part.vertices->find(Role::colour);
        for (std::size_t i = 0; i < placed.positions.size(); ++i) {
            positions.push_back(placed.positions.vector(i));
            const Eigen::Vector3f none = Eigen::Vector3f::Zero();
            Vertex& vertex = vertices.emplace_back(Vertex{none, none, none, Eigen::Vector3f::Ones()});
            if (placed.normals && placed.normals->vector(i).allFinite())
                vertex.normal = placed.normals->vector(i).cast<float>();
            if (uvs != nullptr)
                vertex.uv.head<2>() = (to_image * Eigen::Vector2d(uvs->row(i).data())).cast<float>();
            if (tints != nullptr) vertex.tint = tints->vector(i).cast<float>();
        }
        for (const std::uint32_t vertex : *part.indices) bounds.extend(placed.positions.vector(vertex));
        is_mirrored.push_back(placed.is_mirrored);
    }
    const double reach =
        std::max({bounds.sizes().x(), bounds.sizes().y(), bounds.sizes().z() / 2, 1e-300}) / 1.86;
    for (std::size_t i = 0; i < vertices.size(); ++i)
        vertices[i].position = ((positions[i] - bounds.center()) / reach).cast<float>();
    return vertices;
}

GLuint upload_texture(Bitmap given) {
    GLint longest = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &longest);
    const Bitmap bitmap = shrunk(std::move(given), longest);
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, bitmap.width, bitmap.height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 bitmap.pixels.data());
    glGenerateMipmap(GL_TEXTURE_2D);
    return texture;
}

GLuint make_sampler(const Texture& texture) {
    constexpr std::array<GLint, 3> wraps{GL_REPEAT, GL_CLAMP_TO_EDGE, GL_MIRRORED_REPEAT};
    GLuint sampler = 0;
    glGenSamplers(1, &sampler);
    glSamplerParameteri(sampler, GL_TEXTURE_WRAP_S, wraps.at(static_cast<std::size_t>(texture.wrap[0])));
    glSamplerParameteri(sampler, GL_TEXTURE_WRAP_T, wraps.at(static_cast<std::size_t>(texture.wrap[1])));
    glSamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER, texture.is_pixelated ? GL_NEAREST : GL_LINEAR);
    return sampler;
}

}  // namespace

Renderer::Renderer(const Scene& scene, const Model& model, const Eigen::Affine3d& view, int size)
    : canvas_(size, 4), program_(link_program(vertex_shader, fragment_shader)) {
    std::vector<bool> is_mirrored;
    const std::vector<Vertex> vertices = framed_vertices(scene, model, view, is_mirrored);
    upload(GL_ARRAY_BUFFER, std::as_bytes(std::span{vertices}));
    for (GLuint i = 0; i < 4; ++i) {
        glEnableVertexAttribArray(i);
        glVertexAttribPointer(i, 3, GL_FLOAT, GL_FALSE, sizeof(Vertex),
                              buffer_offset(i * sizeof(Eigen::Vector3f)));
    }
    load_looks(scene, model, is_mirrored);
    glUseProgram(program_);

    glDepthFunc(GL_LEQUAL);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
}

void Renderer::use(const mordant::Catalog& catalog) const {
    std::vector<std::uint32_t> indices(catalog.index_count());
    must(catalog.write_indices(std::span{indices}));
    upload(GL_ELEMENT_ARRAY_BUFFER, std::as_bytes(std::span{indices}));
    std::vector<float> ranks(indices.size() / 3);
    must(catalog.write_primitive_ranks(ranks));
    glActiveTexture(GL_TEXTURE1);
    glTexBuffer(GL_TEXTURE_BUFFER, GL_R32F, upload(GL_TEXTURE_BUFFER, std::as_bytes(std::span{ranks})));
    glUniform1i(glGetUniformLocation(program_, "ranks"), 1);
    glActiveTexture(GL_TEXTURE0);
}

void Renderer::load_looks(const Scene& scene, const Model& model, const std::vector<bool>& is_mirrored) {
    const GLuint white = upload_texture({1, 1, 4, {255, 255, 255, 255}});
    std::map<std::size_t, GLuint> images;
    std::map<std::size_t, GLuint> samplers;
    for (const std::size_t part : model.parts()) {
        const std::size_t material = scene.parts[part].material;
        Look look{scene.materials[material].colour, white, 0, is_mirrored[looks_.size()]};
        if (const std::optional<Texture> texture = scene.materials[material].colour_texture()) {
            const Image& image = scene.images[texture->image];
            if (!images.contains(texture->image)) {
                std::optional<Bitmap> bitmap = decode_bitmap(image.bytes);
                if (!bitmap && !image.bytes.empty())
                    unreadable_.insert(image.name.empty() ? "image " + std::to_string(texture->image)
                                                          : image.name);
                images[texture->image] = bitmap ? upload_texture(std::move(*bitmap)) : white;
            }
            if (!samplers.contains(material)) samplers[material] = make_sampler(*texture);
            look.texture = images[texture->image];
            look.sampler = samplers[material];
        }
        looks_.push_back(look);
    }
}

void Renderer::draw_ranges(const mordant::DrawRanges& ranges) const {
    for (const mordant::DrawRange range : ranges) {
        const Look& look = looks_[range.submesh];
        glUniform3fv(glGetUniformLocation(program_, "colour"), 1, look.colour.data());
        glUniform1i(glGetUniformLocation(program_, "mirrored"), look.is_mirrored ? 1 : 0);
        glUniform1i(glGetUniformLocation(program_, "first_primitive"),
                    static_cast<GLint>(range.first_index / 3));
        glBindTexture(GL_TEXTURE_2D, look.texture);
        glBindSampler(0, look.sampler);
        glDrawElementsBaseVertex(GL_TRIANGLES, static_cast<GLsizei>(range.index_count), GL_UNSIGNED_INT,
                                 buffer_offset(range.first_index * sizeof(std::uint32_t)), range.base_vertex);
    }
}

std::vector<std::uint8_t> Renderer::draw(const mordant::Surface& surface, double glow) const {
    glClearColor(20 / 255.0F, 24 / 255.0F, 32 / 255.0F, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    const GLint edge = glGetUniformLocation(program_, "glow");
    glUniform2f(edge, 0, 0);
    draw_ranges(surface.draw_ranges());

    glUniform2f(edge, static_cast<float>(surface.progress()),
                static_cast<float>(std::min(glow, surface.progress())));
    glEnable(GL_BLEND);
    draw_ranges(surface.edge_ranges(glow));
    glDisable(GL_BLEND);
    return canvas_.read();
}

}  // namespace tool
