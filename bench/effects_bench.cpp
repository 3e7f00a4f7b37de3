// Each effect, beside a plain bind of as many faces as it gives.
#include <cmath>

#include "bench/workload.hpp"

namespace {

using namespace bench;
using namespace mordant;

/// What an artist supplies for a mesh.
struct Painted {
    std::vector<Source> sources{Source::point({8, 0, 0}), Source::point({-8, 0, 0}, 2),
                                Source::segment({0, 0, 3}, {0, 2, 8}),
                                Source::plane({0, 0, -9}, {0, 0, 1}, 1)};
    std::vector<double> scores;
    std::vector<float> resistance;
    std::vector<std::uint32_t> anchors;

    explicit Painted(const Shape& mesh) {
        for (const Eigen::Vector3f& centroid : mesh.centroids) {
            if (centroid.y() < -2.5F) anchors.push_back(static_cast<std::uint32_t>(scores.size()));
            scores.push_back(std::sin(centroid.x()) + centroid.z());
            resistance.push_back(centroid.x() > 7 ? never : centroid.y() / 4);
        }
    }
};

using Effect = void (*)(const Painted&, Pattern&, CatalogOptions&);

void bind_with(benchmark::State& state, Effect effect) {
    const Shape& mesh = torus(state.range(0));
    const Painted painted(mesh);
    time_patterns(state, [&](Pattern pattern) {
        CatalogOptions options;
        effect(painted, pattern, options);
        return must(Catalog::build(mesh.view(), pattern, options));
    });
}

void hit_early(benchmark::State& state) {
    const Catalog catalog = must(Catalog::build(torus(state.range(0)).view()));
    time_patterns(state, [&](const Pattern& pattern) {
        const auto turn = static_cast<float>(pattern.seed);
        return must(catalog.hit(catalog.face_count() / 10,
                                Source::point({8 * std::cos(turn), 0, 8 * std::sin(turn)})));
    });
}

void save_catalog(benchmark::State& state) {
    const Catalog catalog = must(Catalog::build(torus(state.range(0)).view()));
    while (state.KeepRunning()) benchmark::DoNotOptimize(must(catalog.save()));
}

void load_catalog(benchmark::State& state) {
    const Buffer<std::byte> bytes = must(must(Catalog::build(torus(state.range(0)).view())).save());
    while (state.KeepRunning()) benchmark::DoNotOptimize(must(Catalog::load(bytes)));
}

void ranges_of_parts(benchmark::State& state, bool is_lean) {
    MeshView mesh = torus(state.range(0)).view();
    std::array<Submesh, 16> parts;
    const auto share = static_cast<std::uint32_t>(mesh.indices.count / parts.size());
    for (std::uint32_t i = 0; i < parts.size(); ++i) parts[i] = {i * share, share};
    mesh.submeshes = parts;
    Surface surface{must(Catalog::build(mesh, {}, {.lean = is_lean}))};
    for (std::uint32_t frame = 0; state.KeepRunning(); ++frame) {
        if (!surface.set_progress(progress_at(frame))) break;
        for (DrawRange range : surface.draw_ranges()) benchmark::DoNotOptimize(range);
    }
}

void write_upload(benchmark::State& state) {
    const Catalog catalog = must(Catalog::build(torus(state.range(0)).view()));
    std::vector<std::uint32_t> indices(catalog.index_count());
    while (state.KeepRunning()) must(catalog.write_indices(std::span{indices}));
}

void write_ranks(benchmark::State& state) {
    const Shape& mesh = torus(state.range(0));
    const Catalog catalog = must(Catalog::build(mesh.view()));
    std::vector<float> by_face(catalog.face_count());
    std::vector<float> by_vertex(mesh.positions.size());
    while (state.KeepRunning()) {
        must(catalog.write_face_ranks(by_face));
        must(catalog.write_vertex_ranks(by_vertex));
    }
}

/// Refines a coarse torus to the first mesh of at least as many faces as asked for.
void refine_torus(benchmark::State& state) {
    const Shape& mesh = torus(1'000);
    const double max_edge = edge_for(mesh.view(), static_cast<std::size_t>(state.range(0)));
    while (state.KeepRunning()) benchmark::DoNotOptimize(must(refine(mesh.view(), max_edge)));
}

void edge_of_frame(benchmark::State& state) {
    Surface surface{must(Catalog::build(torus(state.range(0)).view(), {}, {.pace = Pace::area}))};
    for (std::uint32_t frame = 0; state.KeepRunning(); ++frame) {
        if (!surface.set_progress(progress_at(frame))) break;
        benchmark::DoNotOptimize(*surface.edge_ranges(0.1).begin());
    }
}

void pose_one_face(benchmark::State& state) {
    const Shape& mesh = torus(state.range(0));
    const std::vector<std::uint16_t> joints(4 * mesh.positions.size());
    const std::vector<float> weights(joints.size(), 0.25F);
    const std::array matrices{Transform{Eigen::Translation3f(1, 2, 3)}};
    for (std::uint32_t face = 0; state.KeepRunning(); ++face) {
        benchmark::DoNotOptimize(must(pose_face(mesh.view(), face % 100'000, {joints, weights, matrices})));
    }
}

void two_sizes(benchmark::internal::Benchmark* benchmark) {
    benchmark->Arg(100'000)->Arg(1'000'000)->UseRealTime();
}

#define EFFECT(name, change)                                                                         \
    BENCHMARK_CAPTURE(bind_with, name,                                                               \
                      []([[maybe_unused]] const Painted& painted, [[maybe_unused]] Pattern& pattern, \
                         [[maybe_unused]] CatalogOptions& options) { change; })                      \
        ->Name("effect/" #name)                                                                      \
        ->Apply(two_sizes)

EFFECT(sources, pattern.sources = painted.sources);
EFFECT(octaves, pattern.octaves = 4);
EFFECT(through, pattern.through = Eigen::Vector3f(0, 1, 1));
EFFECT(resistance, options.resistance = painted.resistance);
EFFECT(scores, options.scores = painted.scores);
EFFECT(area, options.pace = Pace::area);
EFFECT(anchors, options.anchors = painted.anchors);
EFFECT(contact, options.anchors = painted.anchors; options.contact_distance = 1e-3F);
EFFECT(lean, options.lean = true);
BENCHMARK(save_catalog)->Name("effect/save")->Apply(two_sizes);
BENCHMARK(load_catalog)->Name("effect/load")->Apply(two_sizes);
BENCHMARK_CAPTURE(ranges_of_parts, full, false)->Name("effect/ranges")->Apply(two_sizes);
BENCHMARK_CAPTURE(ranges_of_parts, lean, true)->Name("effect/lean_ranges")->Apply(two_sizes);
BENCHMARK(hit_early)->Name("effect/hit")->Apply(two_sizes);
BENCHMARK(write_upload)->Name("effect/upload")->Apply(two_sizes);
BENCHMARK(write_ranks)->Name("effect/ranks")->Apply(two_sizes);
BENCHMARK(refine_torus)->Name("effect/refine")->Apply(two_sizes);
BENCHMARK(edge_of_frame)->Name("effect/edge")->Apply(two_sizes);
BENCHMARK(pose_one_face)->Name("effect/pose")->Apply(two_sizes);

}  // namespace
