// Draws a model in each layout, and with the usual alternative: a shader that discards pixels by noise.
// Usage: mordant_draw_bench [BENCHMARK_FLAG...] [MODEL]
#include <meshoptimizer.h>

#include "bench/workload.hpp"
#include "src/tool/effects/model.hpp"
#include "src/tool/formats.hpp"
#include "src/tool/preview/gl.hpp"

namespace {

using namespace bench;
using namespace mordant;

constexpr const char* vertex_shader = R"(#version 330 core
layout(location = 0) in vec3 position;
out vec3 place;
void main() {
    place = position;
    gl_Position = vec4(position.xy / 9.0, -position.z / 24.0, 1.0);
})";

constexpr const char* fragment_shader = R"(
in vec3 place;
out vec4 pixel;
uniform sampler3D field;
uniform float threshold;
void main() {
#ifdef DISSOLVE
    if (texture(field, place / 24.0 + 0.5).r < threshold) discard;
#endif
    pixel = vec4(vec3(abs(normalize(cross(dFdx(place), dFdy(place))).z)), 1.0);
})";

/// A mesh as an engine would ship it, welded and optimized for the vertex cache, at the reference size.
Shape prepare(const MeshView& mesh) {
    std::vector<Eigen::Vector3f> corners;
    Eigen::AlignedBox3f bounds;
    for (const Submesh& submesh : mesh.submeshes) {
        for (std::size_t i = submesh.first_index; i < submesh.first_index + submesh.index_count; ++i) {
            const auto* vertices =
                static_cast<const Eigen::Vector3f*>(mesh.positions.data) + submesh.base_vertex;
            bounds.extend(corners.emplace_back(submesh.transform.value_or(Transform::Identity()) *
                                               vertices[mesh.indices[i]]));
        }
    }
    for (Eigen::Vector3f& corner : corners)
        corner = (corner - bounds.center()) * (reference_size / bounds.diagonal().norm());
    const std::size_t count = corners.size();
    Shape shape;
    shape.indices.resize(count);
    shape.positions.resize(meshopt_generateVertexRemap(shape.indices.data(), nullptr, count, corners.data(),
                                                       count, sizeof corners[0]));
    meshopt_remapVertexBuffer(shape.positions.data(), corners.data(), count, sizeof corners[0],
                              shape.indices.data());
    meshopt_optimizeVertexCache(shape.indices.data(), shape.indices.data(), count, shape.positions.size());
    return shape;
}

/// Bakes the noise into the bound texture, and returns its values at the faces in order.
std::vector<float> bake_field(const Catalog& catalog) {
    constexpr int side = 64;
    const double scale = Pattern{}.noise_scale;
    const auto at = [&](int texel) { return ((texel % side + 0.5) / side - 0.5) * reference_size * scale; };
    std::vector<float> values(std::size_t{side} * side * side);
    for (int i = 0; float& value : values) {
        value = noise(at(i), at(i / side), at(i / side / side));
        ++i;
    }
    glTexImage3D(GL_TEXTURE_3D, 0, GL_R16F, side, side, side, 0, GL_RED, GL_FLOAT, values.data());
    glTexParameteri(GL_TEXTURE_3D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    values.clear();
    for (const Eigen::Vector3f& c : catalog.centroids())
        values.push_back(noise(c.x() * scale, c.y() * scale, c.z() * scale));
    return values;
}

enum class Way : std::uint8_t { source_order, sorted, banded, discard };

void draw(benchmark::State& state, const Shape* shape, Way way) {
    Surface surface{must(
        Catalog::build(shape->view(), {}, {.layout = way == Way::banded ? Layout::banded : Layout::sorted}))};
    must(surface.set_progress(static_cast<double>(state.range(0)) / 100));
    std::vector<std::uint32_t> indices;
    std::vector<DrawRange> ranges;
    if (way == Way::sorted || way == Way::banded) {
        indices.resize(surface.catalog().index_count());
        must(surface.catalog().write_indices(std::span{indices}));
        for (const DrawRange range : surface.draw_ranges()) ranges.push_back(range);
    } else {
        for (std::uint32_t i = 0; i < shape->indices.size(); ++i) {
            if (way == Way::discard || surface.is_present(i / 3)) indices.push_back(shape->indices[i]);
        }
        ranges.push_back({0, static_cast<std::uint32_t>(indices.size())});
    }
    for (const DrawRange range : ranges) {
        state.counters["vertex_runs"].value +=
            meshopt_analyzeVertexCache(&indices[range.first_index], range.index_count,
                                       shape->positions.size(), 32, 32, 32)
                .vertices_transformed;
    }

    const GLuint buffer = tool::upload(GL_ELEMENT_ARRAY_BUFFER, std::as_bytes(std::span{indices}));
    const GLuint program = tool::link_program(
        vertex_shader, std::string("#version 330 core\n") + (way == Way::discard ? "#define DISSOLVE" : "") +
                           fragment_shader);
    glUseProgram(program);
    if (way == Way::discard)
        glUniform1f(glGetUniformLocation(program, "threshold"),
                    bake_field(surface.catalog()).at(surface.gone_count()));
    const auto frame = [&] {
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        for (const DrawRange range : ranges) {
            glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(range.index_count), GL_UNSIGNED_INT,
                           tool::buffer_offset(range.first_index * sizeof(std::uint32_t)));
        }
        glFinish();
    };
    GLuint query = 0;
    GLuint pixels = 0;
    glGenQueries(1, &query);
    glBeginQuery(GL_SAMPLES_PASSED, query);
    frame();
    glEndQuery(GL_SAMPLES_PASSED);
    glGetQueryObjectuiv(query, GL_QUERY_RESULT, &pixels);
    if (pixels == 0) state.SkipWithError("nothing was drawn");
    while (state.KeepRunning()) frame();
    glDeleteBuffers(1, &buffer);
}

}  // namespace

int main(int argc, char** argv) try {
    benchmark::Initialize(&argc, argv);
    const Shape& ring = torus(100'000);
    const std::array<Submesh, 1> whole{{{0, static_cast<std::uint32_t>(ring.indices.size())}}};
    tool::Sources sources;
    const Shape shape = argc > 1 ? prepare(tool::Model(tool::read_scene(argv[1], sources)).view())
                                 : prepare({ring.positions, ring.indices, whole});

    const tool::Canvas canvas(1024, 0);
    benchmark::AddCustomContext("renderer", reinterpret_cast<const char*>(glGetString(GL_RENDERER)));
    tool::upload(GL_ARRAY_BUFFER, std::as_bytes(std::span{shape.positions}));
    glEnableVertexAttribArray(0);
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, 0, nullptr);
    for (const auto& [name, way] : {std::pair{"draw/source_order", Way::source_order},
                                    {"draw/sorted", Way::sorted},
                                    {"draw/banded", Way::banded},
                                    {"draw/discard", Way::discard}}) {
        // 51 is just inside a band, where the banded layout is at its worst.
        // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): the library keeps it.
        benchmark::RegisterBenchmark(name, draw, &shape, way)
            ->Arg(0)
            ->Arg(25)
            ->Arg(50)
            ->Arg(51)
            ->UseRealTime();
    }
    benchmark::RunSpecifiedBenchmarks();
    return 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
