#include "bench/uploader.hpp"
#include "bench/wall.hpp"

namespace {

using namespace bench;
using namespace mordant;

/// The wall, `times` as wide and as high.
BoxMesh wall_mesh(std::int64_t times = 1, std::int64_t subdivisions = 1) {
    const auto scale = static_cast<float>(times);
    return must(make_box(wall::size.cwiseProduct(Eigen::Vector3f(scale, scale, 1)),
                         static_cast<std::int32_t>(subdivisions)));
}

double triangles_of(const Carving& carving, std::span<const std::uint32_t> tiles) {
    double triangles = 0;
    for (const std::uint32_t tile : tiles)
        triangles += static_cast<double>(carving.tile(tile).indices.size()) / 3;
    return triangles;
}

Uploader uploader_for(const BoxMesh& mesh) {
    return {{Channel::position(0), Channel::normal(12, mesh.normals), Channel::blend(24, 2, mesh.uvs)}, 32};
}

enum class Until : std::uint8_t { tiles, upload, upload_on_one_thread };

/// Times `edit(carving, frame)` and what follows it.
template <class Edit>
void time_edits(benchmark::State& state, Until until, const Edit& edit) {
    const BoxMesh mesh = wall_mesh();
    const Solid solid = must(Solid::build(mesh.view()));
    must(solid.prepare());
    Carving carving = must(
        Carving::create(solid, wall::pattern,
                        {.resources = until == Until::upload_on_one_thread ? one_thread() : Resources{}}));
    Uploader uploader = uploader_for(mesh);
    double triangles = 0;
    for (std::uint32_t frame = 0; state.KeepRunning(); ++frame) {
        edit(carving, frame);
        triangles += triangles_of(carving, must(carving.update()).tiles());
        if (until != Until::tiles) uploader.upload(carving);
    }
    state.counters["triangles"] = {triangles, benchmark::Counter::kAvgIterations};
    state.counters["uploaded"] = {uploader.bytes(), benchmark::Counter::kAvgIterations};
    state.counters["held"] = static_cast<double>(carving.memory());
}

void solid_frame(benchmark::State& state, Until until) {
    time_edits(state, until, [](Carving& carving, std::uint32_t frame) {
        must(carving.set_progress(wall::progress_in(frame)));
    });
}

void solid_splash(benchmark::State& state, Until until) {
    time_edits(state, until, [](Carving& carving, std::uint32_t frame) {
        if (frame % wall::splashes == 0) must(carving.heal({.radius = 8}));
        must(carving.carve(wall::splash(frame)));
    });
}

/// A hole of radius 1.5 closes in 20 uses, and is made again.
void solid_heal(benchmark::State& state, Until until) {
    time_edits(state, until, [](Carving& carving, std::uint32_t frame) {
        if (frame % 20 == 0) must(carving.carve({.radius = 1.5F}));
        must(carving.heal({.radius = 8, .strength = 0.05F}));
    });
}

/// Sprays a new solid, in the middle of a wall `range(0)` times as wide and as high, up to the buffers. With
/// `range(1)` its base is its anchors.
void solid_spray(benchmark::State& state) {
    const BoxMesh mesh = wall_mesh(state.range(0));
    std::vector<std::uint32_t> floor;
    for (std::uint32_t face = 0; face < 12 && state.range(1) == 1; ++face) {
        if (mesh.normals[mesh.indices[std::size_t{3} * face]].y() < 0) floor.push_back(face);
    }
    double pieces = 0;
    while (state.KeepRunning()) {
        const Solid solid = must(Solid::build(mesh.view(), {.cell = wall::cell, .anchors = floor}));
        Carving carving = must(Carving::create(solid));
        Uploader uploader = uploader_for(mesh);
        wall::time_spray(state, [&](std::uint32_t number) {
            must(carving.carve(wall::splash(number)));
            pieces += static_cast<double>(must(carving.update()).debris().size());
            return uploader.upload(carving);
        });
    }
    state.counters["pieces"] = pieces;
}

/// After a spray. The argument chooses saving, loading or a raycast.
void solid_sprayed(benchmark::State& state) {
    Carving carving = must(Carving::create(must(Solid::build(wall_mesh().view()))));
    for (std::uint32_t number = 0; number < wall::splashes; ++number)
        must(carving.carve(wall::splash(number)));
    must(carving.update());
    const Buffer<std::byte> saved = must(carving.save());
    for (std::uint32_t frame = 0; state.KeepRunning(); ++frame) {
        const Eigen::Vector3f eye{0, 0, 9};
        if (state.range(0) == 0) must(carving.save());
        if (state.range(0) == 1) must(Carving::load(carving.solid(), saved));
        if (state.range(0) == 2) must(carving.raycast({eye, wall::splash(frame).from - eye}));
    }
    state.counters["bytes"] = static_cast<double>(saved.size());
}

/// A wall `range(0)` times as wide and as high, with `range(1)` subdivisions. With `range(2)` it is prepared.
void solid_build(benchmark::State& state) {
    const BoxMesh mesh = wall_mesh(state.range(0), state.range(1));
    while (state.KeepRunning()) {
        const Solid solid = must(Solid::build(mesh.view(), {.cell = wall::cell}));
        if (state.range(2) == 1) must(solid.prepare());
        state.counters["held"] = static_cast<double>(solid.memory());
    }
}

#define EDIT(name, until, count)                         \
    BENCHMARK_CAPTURE(solid_##name, until, Until::until) \
        ->Name("solid/" #name "/" #until)                \
        ->Iterations(count)                              \
        ->UseRealTime()

EDIT(frame, tiles, 120);
EDIT(frame, upload_on_one_thread, 120);
EDIT(frame, upload, 120);
EDIT(splash, tiles, 1200);
EDIT(splash, upload_on_one_thread, 1200);
EDIT(splash, upload, 1200);
EDIT(heal, tiles, 200);
BENCHMARK(solid_spray)->Name("solid/spray")->ArgsProduct({{1, 4}, {0, 1}})->Iterations(2)->UseRealTime();
BENCHMARK(solid_sprayed)->Name("solid/sprayed")->DenseRange(0, 2)->UseRealTime();
BENCHMARK(solid_build)
    ->Name("solid/build")
    ->ArgsProduct({{1, 2, 4}, {1}, {0, 1}})
    ->ArgsProduct({{1}, {40, 160, 290}, {0, 1}})
    ->UseRealTime();

}  // namespace
