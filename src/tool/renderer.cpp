#include "renderer.hpp"

#include <stb_image.h>

#include <map>
#include <numbers>

#include "terminal.hpp"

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
    uv = vec2(in_uv.x, 1.0 - in_uv.y);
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

Eigen::Vector3f to_eigen(const aiVector3D* values, std::size_t i) {
    return values == nullptr ? Eigen::Vector3f::Zero().eval()
                             : Eigen::Vector3f{values[i].x, values[i].y, values[i].z};
}

/// Vertices as seen from the front, the right and above, with the used ones filling the picture.
std::vector<Vertex> framed_vertices(const Model& model, double turn_degrees) {
    const mordant::MeshView view = model.view();
    const Eigen::Affine3d camera(
        Eigen::AngleAxisd(0.28, Eigen::Vector3d::UnitX()) *
        Eigen::AngleAxisd(turn_degrees * std::numbers::pi / 180 - 0.5, Eigen::Vector3d::UnitY()));
    std::vector<Eigen::Vector3d> positions;
    std::vector<Vertex> vertices;
    Eigen::AlignedBox3d bounds;
    for (std::size_t s = 0; s < view.submeshes.size(); ++s) {
        const mordant::Submesh& submesh = view.submeshes[s];
        const aiMesh& mesh = *model.meshes()[s];
        const Eigen::Affine3d to_view =
            camera * submesh.transform.value_or(mordant::Transform::Identity()).cast<double>();
        const Eigen::Matrix3d turn = to_view.linear().inverse().transpose();
        for (std::size_t i = 0; i < mesh.mNumVertices; ++i) {
            const aiColor4D tint = mesh.HasVertexColors(0) ? mesh.mColors[0][i] : aiColor4D{1};
            const Eigen::Vector3d normal = (turn * to_eigen(mesh.mNormals, i).cast<double>()).normalized();
            positions.emplace_back(to_view * to_eigen(mesh.mVertices, i).cast<double>());
            vertices.push_back({Eigen::Vector3f::Zero(),
                                normal.allFinite() ? normal.cast<float>().eval() : Eigen::Vector3f::Zero(),
                                to_eigen(mesh.mTextureCoords[0], i),
                                {tint.r, tint.g, tint.b}});
        }
        for (std::size_t i = submesh.first_index; i < submesh.first_index + submesh.index_count; ++i) {
            bounds.extend(positions[view.indices[i] + static_cast<std::uint32_t>(submesh.base_vertex)]);
        }
    }
    const double reach =
        std::max({bounds.sizes().x(), bounds.sizes().y(), bounds.sizes().z() / 2, 1e-300}) / 1.86;
    for (std::size_t i = 0; i < vertices.size(); ++i)
        vertices[i].position = ((positions[i] - bounds.center()) / reach).cast<float>();
    return vertices;
}

/// White where there is no image, or none that can be decoded.
GLuint upload_texture(const aiTexture* source) {
    int width = 1;
    int height = 1;
    std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> pixels(nullptr, stbi_image_free);
    if (source != nullptr && source->mHeight == 0) {
        pixels.reset(stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(source->pcData),
                                           static_cast<int>(source->mWidth), &width, &height, nullptr, 4));
    }
    const std::array<stbi_uc, 4> white{255, 255, 255, 255};
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, pixels ? width : 1, pixels ? height : 1, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, pixels ? pixels.get() : white.data());
    glGenerateMipmap(GL_TEXTURE_2D);
    return texture;
}

}  // namespace

Renderer::Renderer(const Model& model, const mordant::Catalog& catalog, int size, double turn_degrees)
    : canvas_(size, 4), program_(link_program(vertex_shader, fragment_shader)) {
    const std::vector<Vertex> vertices = framed_vertices(model, turn_degrees);
    upload(GL_ARRAY_BUFFER, std::as_bytes(std::span{vertices}));
    for (GLuint i = 0; i < 4; ++i) {
        glEnableVertexAttribArray(i);
        glVertexAttribPointer(i, 3, GL_FLOAT, GL_FALSE, sizeof(Vertex),
                              buffer_offset(i * sizeof(Eigen::Vector3f)));
    }
    std::vector<std::uint32_t> indices(catalog.index_count());
    must(catalog.write_indices(std::span{indices}));
    upload(GL_ELEMENT_ARRAY_BUFFER, std::as_bytes(std::span{indices}));
    load_materials(model);
    glUseProgram(program_);

    std::vector<float> ranks(indices.size() / 3);
    must(catalog.write_primitive_ranks(ranks));
    glActiveTexture(GL_TEXTURE1);
    glTexBuffer(GL_TEXTURE_BUFFER, GL_R32F, upload(GL_TEXTURE_BUFFER, std::as_bytes(std::span{ranks})));
    glUniform1i(glGetUniformLocation(program_, "ranks"), 1);
    glActiveTexture(GL_TEXTURE0);
    glDepthFunc(GL_LEQUAL);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
}

void Renderer::load_materials(const Model& model) {
    std::map<const aiTexture*, GLuint> textures;
    for (std::size_t s = 0; const aiMesh* mesh : model.meshes()) {
        const aiMaterial& material = *model.scene().mMaterials[mesh->mMaterialIndex];
        aiString path;
        const bool names_texture = material.GetTexture(aiTextureType_DIFFUSE, 0, &path) == AI_SUCCESS;
        const aiTexture* image = names_texture ? model.scene().GetEmbeddedTexture(path.C_Str()) : nullptr;
        if (!textures.contains(image)) textures[image] = upload_texture(image);
        aiColor3D colour{0.7F};
        material.Get(AI_MATKEY_COLOR_DIFFUSE, colour);
        const std::optional<mordant::Transform>& transform = model.view().submeshes[s++].transform;
        materials_.push_back({{colour.r, colour.g, colour.b},
                              textures[image],
                              transform && transform->linear().determinant() < 0});
    }
}

void Renderer::draw_ranges(const mordant::DrawRanges& ranges) const {
    for (const mordant::DrawRange range : ranges) {
        const Material& material = materials_[range.submesh];
        glUniform3fv(glGetUniformLocation(program_, "colour"), 1, material.colour.data());
        glUniform1i(glGetUniformLocation(program_, "mirrored"), material.is_mirrored ? 1 : 0);
        glUniform1i(glGetUniformLocation(program_, "first_primitive"),
                    static_cast<GLint>(range.first_index / 3));
        glBindTexture(GL_TEXTURE_2D, material.texture);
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
