#include "view.hpp"

#include "src/tool/terminal.hpp"

namespace crowd {
namespace {

using tool::must;

struct Vertex {
    Eigen::Vector3f position;
    Eigen::Vector3f normal;
    std::array<float, 2> uv;
    std::array<float, 4> weights;
    std::array<std::uint16_t, 4> joints;
};

// Any shader that skins will do.
constexpr const char* vertex_shader = R"(#version 330 core
layout(location = 0) in vec3 in_position;
layout(location = 1) in vec3 in_normal;
layout(location = 2) in vec2 in_uv;
layout(location = 3) in vec4 weights;
layout(location = 4) in vec4 joints;
uniform sampler2D pose;
uniform mat4x3 camera;
uniform vec3 place;
out vec3 normal;
out vec2 uv;
void main() {
    mat4x3 skin = mat4x3(0.0);
    for (int i = 0; i < 4; ++i)
        for (int column = 0; column < 4; ++column)
            skin[column] += weights[i] * texelFetch(pose, ivec2(column, joints[i]), 0).rgb;
    normal = mat3(skin) * in_normal;
    uv = in_uv;
    vec3 seen = camera * vec4(place + skin * vec4(in_position, 1.0), 1.0);
    gl_Position = vec4(2.0 * seen.xy, -seen.z - 0.1, -seen.z);
})";

constexpr const char* fragment_shader = R"(#version 330 core
in vec3 normal;
in vec2 uv;
uniform vec3 colour;
uniform sampler2D image;
out vec4 pixel;
void main() {
    vec3 n = normalize(gl_FrontFacing ? normal : -normal);
    float light = sqrt(0.3 + 0.7 * max(dot(n, normalize(vec3(-0.4, 0.6, 0.7))), 0.0));
    pixel = vec4(light * colour * texture(image, uv).rgb, 1.0);
})";

void upload(const studio::Asset& asset, std::span<const mordant::SkinWeights> skins,
            const mordant::Flipbook& book) {
    using mordant::Channel;
    const std::array channels{Channel::position(offsetof(Vertex, position)),
                              Channel::normal(offsetof(Vertex, normal), asset.normals),
                              Channel::paint(offsetof(Vertex, uv), 2, asset.uvs),
                              Channel::skin(offsetof(Vertex, joints), offsetof(Vertex, weights), skins)};
    std::vector<std::byte> vertices(book.vertices().size() * sizeof(Vertex));
    must(book.vertices().write(channels, vertices, sizeof(Vertex)));
    tool::upload(GL_ARRAY_BUFFER, vertices);
    tool::upload(GL_ELEMENT_ARRAY_BUFFER, std::as_bytes(book.indices()));

    const auto point_at = [](GLuint attribute, GLint count, GLenum type, std::size_t offset) {
        glEnableVertexAttribArray(attribute);
        glVertexAttribPointer(attribute, count, type, GL_FALSE, sizeof(Vertex), tool::buffer_offset(offset));
    };
    for (GLuint i = 0; i < channels.size(); ++i)
        point_at(i, static_cast<GLint>(channels[i].components), GL_FLOAT, channels[i].offset);
    point_at(4, 4, GL_UNSIGNED_SHORT, offsetof(Vertex, joints));
}

}  // namespace

View::View(const studio::Asset& asset, std::span<const mordant::SkinWeights> skins,
           const mordant::Flipbook& book)
    : program_(tool::link_program(vertex_shader, fragment_shader)) {
    glUseProgram(program_);
    upload(asset, skins, book);

    const GLuint white = tool::upload_texture({1, 1, 4, {255, 255, 255, 255}});
    std::vector<GLuint> images;
    for (const tool::Image& image : asset.scene.images) {
        const std::optional bitmap = tool::decode_bitmap(image.bytes);
        images.push_back(bitmap ? tool::upload_texture(*bitmap) : white);
    }
    for (const std::size_t part : asset.model.parts()) {
        const tool::Material& material = asset.scene.materials[asset.scene.parts[part].material];
        const std::optional texture = material.colour_texture();
        looks_.push_back({material.colour, texture ? images[texture->image] : white});
    }
    looks_.push_back({{1.4F, 0.5F, 0.15F}, white});

    GLuint pose = 0;
    glGenTextures(1, &pose);
    glActiveTexture(GL_TEXTURE1);
    glBindTexture(GL_TEXTURE_2D, pose);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glActiveTexture(GL_TEXTURE0);
    glUniform1i(glGetUniformLocation(program_, "pose"), 1);
}

void View::start(float reach) const {
    const mordant::Transform camera(
        Eigen::Translation3f(0.1F, 0.2F, -2.7F) * Eigen::AngleAxisf(0.8F, Eigen::Vector3f::UnitX()) *
        Eigen::AngleAxisf(-0.3F, Eigen::Vector3f::UnitY()) * Eigen::Scaling(1 / reach));
    glUniformMatrix4x3fv(glGetUniformLocation(program_, "camera"), 1, GL_FALSE, camera.data());
    glClearColor(0.08F, 0.09F, 0.13F, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

void View::set_pose(std::span<const mordant::Transform> matrices) {
    glActiveTexture(GL_TEXTURE1);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB32F, 4, static_cast<GLsizei>(matrices.size()), 0, GL_RGB, GL_FLOAT,
                 matrices.data());
    glActiveTexture(GL_TEXTURE0);
}

void View::draw(const Eigen::Vector3f& place, std::span<const mordant::DrawRange> draws) const {
    glUniform3fv(glGetUniformLocation(program_, "place"), 1, place.data());
    for (const mordant::DrawRange& draw : draws) {
        const Look& look = looks_[std::min<std::size_t>(draw.submesh, looks_.size() - 1)];
        glUniform3fv(glGetUniformLocation(program_, "colour"), 1, look.colour.data());
        glBindTexture(GL_TEXTURE_2D, look.texture);
        glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(draw.index_count), GL_UNSIGNED_INT,
                       tool::buffer_offset(draw.first_index * sizeof(std::uint32_t)));
    }
}

}  // namespace crowd
