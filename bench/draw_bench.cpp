// Draws a model in each layout, as a solid, and with the usual alternative: a shader that discards pixels by
// noise. With FACES, the catalogs are of the model refined to that many. The solid and the shader need no
// refining. Usage: mordant_draw_bench [BENCHMARK_FLAG...] [MODEL [FACES]]
#include "bench/drawn.hpp"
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

double progress_of(const benchmark::State& state) {
    return static_cast<double>(state.range(0)) / 100;
}

Surface surface_of(const Shape& shape, double progress, Layout layout = Layout::sorted) {
    Surface surface{must(Catalog::build(shape.view(), {}, {.layout = layout}))};
    must(surface.set_progress(progress));
    return surface;
}

GLuint use_program(const std::string& definitions = {}) {
    const GLuint program =
        tool::link_program(vertex_shader, "#version 330 core\n" + definitions + fragment_shader);
    glUseProgram(program);
    return program;
}

void time_frames(benchmark::State& state, const Drawn& drawn) {
    state.counters["vertex_runs"] = drawn.vertex_runs();
    const std::array buffers{
        tool::upload(GL_ARRAY_BUFFER, std::as_bytes(std::span{drawn.buffers.positions})),
        tool::upload(GL_ELEMENT_ARRAY_BUFFER, std::as_bytes(std::span{drawn.buffers.indices}))};
    glEnableVertexAttribArray(0);
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, 0, nullptr);
    const auto frame = [&] {
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        for (const DrawRange range : drawn.ranges) {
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
    glDeleteBuffers(buffers.size(), buffers.data());
}

void draw_source_order(benchmark::State& state, const Shape& shape) {
    use_program();
    time_frames(state, in_source_order(shape, surface_of(shape, progress_of(state))));
}

void draw_layout(benchmark::State& state, const Shape& shape, Layout layout) {
    use_program();
    time_frames(state, in_layout(shape, surface_of(shape, progress_of(state), layout)));
}

void draw_solid(benchmark::State& state, const Shape& shape) {
    use_program();
    time_frames(state, carved(shape, progress_of(state)));
}

void draw_discarding(benchmark::State& state, const Shape& shape) {
    const Surface surface = surface_of(shape, progress_of(state));
    glUniform1f(glGetUniformLocation(use_program("#define DISSOLVE"), "threshold"),
                bake_field(surface.catalog()).at(surface.gone_count()));
    time_frames(state, whole(shape));
}

/// Counts a layout's vertex work, beside source order, at each step of a play.
void sweep(benchmark::State& state, const Shape& shape, Layout layout) {
    Surface surface = surface_of(shape, 0, layout);
    Drawn drawn = in_layout(shape, surface);
    double worst = 0;
    double sum = 0;
    for (double step = 0; state.KeepRunning(); ++step) {
        must(surface.set_progress(step / static_cast<double>(state.max_iterations)));
        drawn.ranges.clear();
        for (const DrawRange range : surface.draw_ranges()) drawn.ranges.push_back(range);
        const double work = drawn.vertex_runs() / in_source_order(shape, surface).vertex_runs();
        worst = std::max(worst, work);
        sum += work;
    }
    state.counters["worst"] = worst;
    state.counters["mean"] = {sum, benchmark::Counter::kAvgIterations};
}

/// Patches through a play, with room for `range(0)` dirty ranges.
void patch(benchmark::State& state, const Shape& shape) {
    Surface surface = surface_of(shape, 0);
    std::vector<std::uint32_t> indices = shape.indices;
    std::vector<IndexRange> room(static_cast<std::size_t>(state.range(0)));
    double ranges = 0;
    double share = 0;
    for (double frame = 1; state.KeepRunning(); ++frame) {
        const Change change = must(surface.set_progress(frame / static_cast<double>(state.max_iterations)));
        for (const IndexRange& range : must(patch_indices(change, std::span{indices}, room))) {
            ++ranges;
            share += range.index_count / static_cast<double>(indices.size());
        }
    }
    state.counters["ranges"] = {ranges, benchmark::Counter::kAvgIterations};
    state.counters["share"] = {share, benchmark::Counter::kAvgIterations};
}

template <class Run, class... Arguments>
benchmark::internal::Benchmark* add(const std::string& name, Run run, const Arguments&... arguments) {
    // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): the library keeps it.
    return benchmark::RegisterBenchmark(name.c_str(), run, arguments...)->UseRealTime();
}

void progresses(benchmark::internal::Benchmark* benchmark) {
    for (const int percent : {0, 25, 50, 75}) benchmark->Arg(percent);
}

void add_all(const Shape& source, const Shape& bound) {
    add("draw/source_order", draw_source_order, bound)->Apply(progresses);
    for (const auto& [name, layout] : {std::pair<std::string, Layout>{"sorted", Layout::sorted},
                                       {"banded", Layout::banded},
                                       {"stepped", Layout::stepped}}) {
        add("draw/" + name, draw_layout, bound, layout)->Apply(progresses);
        add("sweep/" + name, sweep, bound, layout)->Iterations(500);
    }
    add("draw/solid", draw_solid, source)->Apply(progresses);
    add("draw/discard", draw_discarding, source)->Apply(progresses);
    add("patch", patch, bound)->RangeMultiplier(4)->Range(16, 4096)->Iterations(60);
}

/// As one submesh.
Shape shipped_whole(MeshView mesh) {
    const std::array<Submesh, 1> all{{{0, static_cast<std::uint32_t>(mesh.indices.count)}}};
    mesh.submeshes = all;
    return shipped(mesh);
}

}  // namespace

int main(int argc, char** argv) try {
    benchmark::Initialize(&argc, argv);
    tool::Sources sources;
    const Shape source = argc > 1 ? shipped(tool::Model(tool::read_scene(argv[1], sources)).view())
                                  : shipped_whole(torus(100'000).view());
    const MeshView mesh = source.view();
    add_all(source, argc > 2 ? shipped_whole(must(refine(mesh, edge_for(mesh, std::stoul(argv[2])))).view())
                             : source);

    const tool::Canvas canvas(1024, 0);
    benchmark::AddCustomContext("renderer", reinterpret_cast<const char*>(glGetString(GL_RENDERER)));
    benchmark::RunSpecifiedBenchmarks();
    return 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
