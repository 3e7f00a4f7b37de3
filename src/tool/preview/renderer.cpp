#include "src/tool/preview/renderer.hpp"

#include "src/tool/files/bitmap.hpp"
#include "src/tool/terminal.hpp"

namespace tool {
namespace {

constexpr const char* vertex_shader = R"(#version 330 core
layout(location = 0) in vec3 in_position;
layout(location = 1) in vec3 in_normal;
layout(location = 2) in vec3 in_uv;
layout(location = 3) in vec3 in_tint;
out vec3 position, normal, uv, tint;
void main() {
    position = in_position;
    normal = in_normal;
    uv = in_uv;
    tint = in_tint;
    gl_Position = vec4(in_position.xy, -0.5 * in_position.z, 1.0);
})";

constexpr const char* fragment_shader = R"(#version 330 core
in vec3 position, normal, uv, tint;
uniform vec3 colour;
uniform sampler2D image;
uniform bool mirrored;
uniform samplerBuffer ranks;
uniform int first_primitive;
uniform vec2 glow;  // The progress, and the edge's width: 0 outside the glow pass.
uniform float rim_glow;  // In cells.
out vec4 pixel;
vec4 ember(float heat) {
    vec3 dull = mix(vec3(0.25, 0.05, 0.02), vec3(1.0, 0.36, 0.04), smoothstep(0.2, 0.65, heat));
    return vec4(mix(dull, vec3(1.0, 0.88, 0.45), smoothstep(0.65, 1.0, heat)), smoothstep(0.0, 0.4, heat));
}
void main() {
    if (glow.y > 0.0) {
        pixel = ember(1.0 - (texelFetch(ranks, first_primitive + gl_PrimitiveID).r - glow.x) / glow.y);
        return;
    }
    bool front = gl_FrontFacing != mirrored;
    vec3 flat_normal = cross(dFdx(position), dFdy(position));
    vec3 n = normalize(dot(normal, normal) == 0.0 ? flat_normal : front ? normal : -normal);
    float light = sqrt(0.24 + 0.1 * n.y + 0.7 * max(dot(n, normalize(vec3(-0.4, 0.6, 0.7))), 0.0));
    vec3 paint = colour * tint * texture(image, uv.xy).rgb;
    pixel = vec4(light * (front ? paint : 0.2 * paint + vec3(0.30, 0.17, 0.14)), 1.0);
    if (rim_glow > 0.0 && uv.z < rim_glow) {
        vec4 rim = ember(1.0 - uv.z / rim_glow);
        pixel.rgb = mix(pixel.rgb, rim.rgb, rim.a);
    }
})";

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

Renderer::Renderer(const Scene& scene, Framing framing, int size)
    : canvas_(size, 4), program_(link_program(vertex_shader, fragment_shader)), framing_(std::move(framing)) {
    upload(GL_ARRAY_BUFFER, {});
    upload(GL_ELEMENT_ARRAY_BUFFER, {});
    for (GLuint i = 0; i < 4; ++i) {
        glEnableVertexAttribArray(i);
        glVertexAttribPointer(i, 3, GL_FLOAT, GL_FALSE, sizeof(FramedVertex),
                              buffer_offset(i * sizeof(Eigen::Vector3f)));
    }
    ranks_ = upload(GL_TEXTURE_BUFFER, {});
    white_ = upload_texture({1, 1, 4, {255, 255, 255, 255}});
    show(scene);
    glUseProgram(program_);
    glUniform1i(glGetUniformLocation(program_, "ranks"), 1);

    glClearColor(20 / 255.0F, 24 / 255.0F, 32 / 255.0F, 1);
    glDepthFunc(GL_LEQUAL);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
}

void Renderer::use(const mordant::Catalog& catalog) const {
    std::vector<std::uint32_t> indices(catalog.index_count());
    must(catalog.write_indices(std::span{indices}));
    refill(GL_ELEMENT_ARRAY_BUFFER, std::as_bytes(std::span{indices}));
    std::vector<float> ranks(indices.size() / 3);
    must(catalog.write_primitive_ranks(ranks));
    glActiveTexture(GL_TEXTURE1);
    refill(GL_TEXTURE_BUFFER, std::as_bytes(std::span{ranks}));
    glTexBuffer(GL_TEXTURE_BUFFER, GL_R32F, ranks_);
    glActiveTexture(GL_TEXTURE0);
}

void Renderer::show(const Scene& scene) {
    std::vector<FramedVertex> vertices;
    looks_.clear();
    const Pose pose(scene);
    for (const Part& part : scene.parts) {
        if (part.face_count() == 0) continue;
        const Material& material = scene.materials[part.material];
        Look look{material.colour, white_, 0, framing_.add(pose, part, material, vertices)};
        if (const std::optional<Texture> texture = material.colour_texture()) {
            if (!samplers_.contains(part.material)) samplers_[part.material] = make_sampler(*texture);
            look.texture = texture_of(scene, texture->image);
            look.sampler = samplers_[part.material];
        }
        looks_.push_back(look);
    }
    refill(GL_ARRAY_BUFFER, std::as_bytes(std::span{vertices}));
}

GLuint Renderer::texture_of(const Scene& scene, std::size_t number) {
    if (textures_.contains(number)) return textures_[number];
    const Image& image = scene.images[number];
    std::optional<Bitmap> bitmap = decode_bitmap(image.bytes);
    if (!bitmap && !image.bytes.empty())
        unreadable_.insert(image.name.empty() ? "image " + std::to_string(number) : image.name);
    return textures_[number] = bitmap ? upload_texture(std::move(*bitmap)) : white_;
}

void Renderer::draw_range(const mordant::DrawRange& range) const {
    const Look& look = looks_[range.submesh];
    glUniform3fv(glGetUniformLocation(program_, "colour"), 1, look.colour.data());
    glUniform1i(glGetUniformLocation(program_, "mirrored"), look.is_mirrored ? 1 : 0);
    glUniform1i(glGetUniformLocation(program_, "first_primitive"), static_cast<GLint>(range.first_index / 3));
    glBindTexture(GL_TEXTURE_2D, look.texture);
    glBindSampler(0, look.sampler);
    glDrawElementsBaseVertex(GL_TRIANGLES, static_cast<GLsizei>(range.index_count), GL_UNSIGNED_INT,
                             buffer_offset(range.first_index * sizeof(std::uint32_t)), range.base_vertex);
}

std::vector<std::uint8_t> Renderer::draw(const mordant::Surface& surface, double glow) const {
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    const GLint edge = glGetUniformLocation(program_, "glow");
    glUniform2f(edge, 0, 0);
    for (const mordant::DrawRange range : surface.draw_ranges()) draw_range(range);

    glUniform2f(edge, static_cast<float>(surface.progress()),
                static_cast<float>(std::min(glow, surface.progress())));
    glEnable(GL_BLEND);
    for (const mordant::DrawRange range : surface.edge_ranges(glow)) draw_range(range);
    glDisable(GL_BLEND);
    return canvas_.read();
}

std::vector<std::uint8_t> Renderer::draw(const Scene& scene, double glow) {
    show(scene);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glUniform1f(glGetUniformLocation(program_, "rim_glow"),
                std::min(static_cast<float>(5 * glow), mordant::rim_band));
    mordant::DrawRange range;
    for (const Part& part : scene.parts) {
        if (part.face_count() == 0) continue;
        refill(GL_ELEMENT_ARRAY_BUFFER, std::as_bytes(std::span{*part.indices}));
        range.index_count = static_cast<std::uint32_t>(part.indices->size());
        draw_range(range);
        ++range.submesh;
        range.base_vertex += static_cast<std::int32_t>(part.vertices->size());
    }
    return canvas_.read();
}

}  // namespace tool
