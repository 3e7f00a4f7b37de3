#include "view.hpp"

#include "src/tool/terminal.hpp"

namespace level {
namespace {

using tool::must;

constexpr int picture_size = 1000;

struct Vertex {
    Eigen::Vector3f position;
    Eigen::Vector3f normal;
    Eigen::Vector2f uv;
    float rim_distance;
};

constexpr const char* vertex_shader = R"(#version 330 core
layout(location = 0) in vec3 in_position;
layout(location = 1) in vec3 in_normal;
layout(location = 2) in vec3 in_uv;
layout(location = 3) in mat4x3 placement;
uniform mat4x3 camera;
out vec3 normal, uv;
void main() {
    normal = transpose(inverse(mat3(placement))) * in_normal;
    uv = in_uv;
    vec3 seen = camera * vec4(placement * vec4(in_position, 1.0), 1.0);
    gl_Position = vec4(2.4 * seen.xy, -seen.z - 1.0, -seen.z);
})";

constexpr const char* fragment_shader = R"(#version 330 core
in vec3 normal, uv;
uniform vec3 colour;
uniform sampler2D image;
uniform float scorch_width;
out vec4 pixel;
void main() {
    vec3 n = normalize(normal);
    float light = sqrt(0.25 + 0.15 * n.y + 0.7 * max(dot(n, normalize(vec3(-0.45, 0.6, 0.65))), 0.0));
    float scorch = mix(0.45, 1.0, smoothstep(0.0, scorch_width, uv.z));
    pixel = vec4(light * scorch * colour * texture(image, uv.xy).rgb, 1.0);
})";

void bind(const View::Buffers& buffers) {
    glBindBuffer(GL_ARRAY_BUFFER, buffers.vertices);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers.indices);
}

/// Leaves them bound.
void resize(View::Buffers& buffers, std::size_t vertex_count, std::size_t index_count) {
    if (buffers.vertices == 0) {
        glGenBuffers(1, &buffers.vertices);
        glGenBuffers(1, &buffers.indices);
    }
    bind(buffers);
    if (std::exchange(buffers.vertex_count, vertex_count) != vertex_count)
        glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(vertex_count * sizeof(Vertex)), nullptr,
                     GL_DYNAMIC_DRAW);
    if (std::exchange(buffers.index_count, index_count) != index_count)
        glBufferData(GL_ELEMENT_ARRAY_BUFFER, static_cast<GLsizeiptr>(index_count * sizeof(std::uint32_t)),
                     nullptr, GL_DYNAMIC_DRAW);
}

template <class T>
void send(GLenum target, std::size_t first, std::span<const T> values) {
    glBufferSubData(target, static_cast<GLintptr>(first * sizeof(T)),
                    static_cast<GLsizeiptr>(values.size_bytes()), values.data());
}

void point_at(GLuint attribute, std::size_t stride, std::size_t offset, GLuint divisor) {
    glEnableVertexAttribArray(attribute);
    glVertexAttribPointer(attribute, 3, GL_FLOAT, GL_FALSE, static_cast<GLsizei>(stride),
                          tool::buffer_offset(offset));
    glVertexAttribDivisor(attribute, divisor);
}

mordant::Transform placement_of(const mordant::Submesh& object) {
    return object.transform.value_or(mordant::Transform::Identity());
}

}  // namespace

View::View(const tool::Scene& scene, const Level& level)
    : level_(level),
      canvas_(picture_size, 4),
      program_(tool::link_program(vertex_shader, fragment_shader)),
      instances_(tool::upload(GL_ARRAY_BUFFER, {})),
      modules_(level.modules.size()) {
    glUseProgram(program_);
    glClearColor(0.08F, 0.09F, 0.13F, 1);
    const GLuint white = tool::upload_texture({1, 1, 4, {255, 255, 255, 255}});
    std::vector<GLuint> images;
    for (const tool::Image& image : scene.images) {
        const std::optional bitmap = tool::decode_bitmap(image.bytes);
        images.push_back(bitmap ? tool::upload_texture(*bitmap) : white);
    }

    for (std::uint32_t object = 0; object < level.objects.size(); ++object) {
        const Module& module = level.modules[level.module_of[object]];
        const tool::Material& material = scene.materials[module.material];
        const std::optional texture = material.colour_texture();
        looks_.push_back({material.colour, texture ? images[texture->image] : white});

        Buffers& buffers = modules_[level.module_of[object]];
        if (!buffers.draws.empty()) continue;
        std::vector<Vertex> vertices(std::size_t{1} + std::ranges::max(module.indices));
        for (std::size_t i = 0, from = static_cast<std::size_t>(module.base_vertex); i < vertices.size();
             ++i, ++from)
            vertices[i] = {level.positions[from], level.normals[from], level.uvs[from], 1e3F};
        resize(buffers, vertices.size(), module.indices.size());
        send<Vertex>(GL_ARRAY_BUFFER, 0, vertices);
        send<std::uint32_t>(GL_ELEMENT_ARRAY_BUFFER, 0, module.indices);
        buffers.draws = {{0, level.objects[object].index_count, object}};
    }
    looks_.push_back({{1.5F, 0.95F, 0.7F}, white});
}

void View::take(mordant::Carving& carving, const mordant::Update& update) {
    glUniform1f(glGetUniformLocation(program_, "scorch_width"),
                1.8F * static_cast<float>(carving.solid().cell()));
    for (const std::uint32_t object : update.submeshes()) {
        if (carving.draws_source(object)) {
            damaged_.erase(object);  // It is drawn with its module's other instances again.
        } else {
            damaged_.insert(object);
            take(must(carving.batch(std::array{object})), batches_[object]);  // In the object's own space.
        }
    }
}

void View::take(const mordant::Batch& batch, Buffers& buffers) const {
    resize(buffers, batch.vertex_count, batch.indices.size());
    for (std::size_t i = 0; i < batch.placed.size(); ++i)
        write(batch.vertices[i], batch.placed[i].first_vertex);
    for (const auto [first, count] : batch.dirty)
        send(GL_ELEMENT_ARRAY_BUFFER, first, batch.indices.subspan(first, count));
    buffers.draws.assign(batch.draws.begin(), batch.draws.end());
}

View::Buffers View::upload(const mordant::Debris& piece) const {
    const mordant::Tile& whole = piece.whole();
    Buffers buffers{.draws = {whole.draws.begin(), whole.draws.end()}};
    resize(buffers, whole.vertices.size(), whole.indices.size());
    write(whole.vertices, 0);
    send(GL_ELEMENT_ARRAY_BUFFER, 0, whole.indices);
    return buffers;
}

void View::write(const mordant::CarvedVertices& vertices, std::size_t first_vertex) const {
    const std::array channels{mordant::Channel::position(offsetof(Vertex, position)),
                              mordant::Channel::normal(offsetof(Vertex, normal), level_.normals),
                              mordant::Channel::blend(offsetof(Vertex, uv), 2, level_.uvs),
                              mordant::Channel::rim_distance(offsetof(Vertex, rim_distance))};
    std::vector<Vertex> written(vertices.size());
    must(vertices.write(channels, std::as_writable_bytes(std::span{written}), sizeof(Vertex)));
    send<Vertex>(GL_ARRAY_BUFFER, first_vertex, written);
}

void View::draw(const Buffers& buffers, std::span<const mordant::Transform> instances) const {
    glBindBuffer(GL_ARRAY_BUFFER, instances_);
    tool::refill(GL_ARRAY_BUFFER, std::as_bytes(instances));
    for (GLuint i = 0; i < 4; ++i)
        point_at(3 + i, sizeof(mordant::Transform), i * sizeof(Eigen::Vector3f), 1);
    bind(buffers);
    for (GLuint i = 0; i < 3; ++i) point_at(i, sizeof(Vertex), i * sizeof(Eigen::Vector3f), 0);
    for (const mordant::DrawRange& range : buffers.draws) {
        glUniform3fv(glGetUniformLocation(program_, "colour"), 1, looks_[range.submesh].colour.data());
        glBindTexture(GL_TEXTURE_2D, looks_[range.submesh].texture);
        glDrawElementsInstanced(GL_TRIANGLES, static_cast<GLsizei>(range.index_count), GL_UNSIGNED_INT,
                                tool::buffer_offset(range.first_index * sizeof(std::uint32_t)),
                                static_cast<GLsizei>(instances.size()));
    }
}

tool::Bitmap View::draw(const Eigen::Vector3f& eye, const Eigen::Vector3f& target,
                        std::span<const Placed> pieces) const {
    const Eigen::Vector3f back = (eye - target).normalized();
    const Eigen::Vector3f right = Eigen::Vector3f::UnitY().cross(back).normalized();
    mordant::Transform camera = mordant::Transform::Identity();
    camera.linear() << right.transpose(), back.cross(right).transpose(), back.transpose();
    glUniformMatrix4x3fv(glGetUniformLocation(program_, "camera"), 1, GL_FALSE,
                         camera.translate(-eye).data());
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);

    std::vector<std::vector<mordant::Transform>> whole(modules_.size());
    for (std::uint32_t object = 0; object < level_.objects.size(); ++object) {
        const mordant::Transform placement = placement_of(level_.objects[object]);
        if (damaged_.contains(object))
            draw(batches_.at(object), {&placement, 1});
        else
            whole[level_.module_of[object]].push_back(placement);
    }
    for (std::size_t module = 0; module < modules_.size(); ++module) draw(modules_[module], whole[module]);
    for (const Placed& piece : pieces) draw(*piece.buffers, {&piece.transform, 1});
    return {picture_size, picture_size, 3, canvas_.read()};
}

}  // namespace level
