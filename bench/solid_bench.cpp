// The reference wall: 12 faces, 12 × 8 × 1.2, with 64 cells along its diagonal.
#include <cmath>

#include "bench/uploader.hpp"

namespace {

using namespace bench;
using namespace mordant;

const BoxMesh& reference_wall() {
    static const BoxMesh wall = must(make_box({12, 8, 1.2F}, 1));
    return wall;
}

/// Six noise cells along the diagonal.
const Pattern wall_pattern{.noise_scale = 6 / 14.472, .octaves = 2};

/// Times `edit(carving, frame)` and the update, and with an argument of 1 the batch and its vertices too.
template <class Edit>
void time_edits(benchmark::State& state, const Edit& edit) {
    Carving carving = must(Carving::create(must(Solid::build(reference_wall().view())), wall_pattern));
    const std::array channels{Channel::position(0), Channel::normal(12, reference_wall().normals),
                              Channel::blend(24, 2, reference_wall().uvs)};
    Uploader uploader(channels, 32);
    double triangles = 0;
    for (std::uint32_t frame = 0; state.KeepRunning(); ++frame) {
        edit(carving, frame);
        for (const std::uint32_t tile : must(carving.update()).tiles())
            triangles += static_cast<double>(carving.tile(tile).indices.size()) / 3;
        if (state.range(0) == 1) uploader.upload(carving);
    }
    state.counters["triangles"] = {triangles, benchmark::Counter::kAvgIterations};
    state.counters["uploaded"] = {uploader.bytes(), benchmark::Counter::kAvgIterations};
    state.counters["held"] = static_cast<double>(carving.memory());
}

void solid_frame(benchmark::State& state) {
    time_edits(state, [](Carving& carving, std::uint32_t frame) {
        must(carving.set_progress((frame % 60 + 0.5) / 60));
    });
}

/// A spray of 600 that wanders over the front and digs in.
Eigen::Vector3f spray_at(std::uint32_t frame) {
    const auto t = static_cast<float>(frame % 600);
    return {5 * std::sin(0.031F * t), 3.2F * std::sin(0.047F * t), 0.6F - 0.002F * t};
}

/// The wall is whole again after each spray.
void splash(Carving& carving, std::uint32_t frame) {
    if (frame % 600 == 0) must(carving.heal({.radius = 8}));
    must(carving.carve({.from = spray_at(frame), .radius = 0.45F}));
}

void solid_splash(benchmark::State& state) {
    time_edits(state, splash);
}

/// The same spray on the reference wall, or on the middle of one that is `range(0)` times as wide and as
/// high. With `range(1)` the wall has anchors. Few splashes drop anything.
void solid_anchored(benchmark::State& state) {
    const auto times = static_cast<float>(state.range(0));
    const BoxMesh wall = must(make_box({12 * times, 8 * times, 1.2F}, 1));
    std::vector<std::uint32_t> floor;
    for (std::uint32_t face = 0; face < 12 && state.range(1) == 1; ++face) {
        if (wall.normals[wall.indices[std::size_t{3} * face]].y() < 0) floor.push_back(face);
    }
    Carving carving =
        must(Carving::create(must(Solid::build(wall.view(), {.cell = 14.472 / 64, .anchors = floor}))));
    double pieces = 0;
    for (std::uint32_t frame = 0; state.KeepRunning(); ++frame) {
        splash(carving, frame);
        pieces += static_cast<double>(must(carving.update()).debris().size());
    }
    state.counters["pieces"] = pieces;
}

/// After 600 splashes. The argument chooses saving, loading or a raycast.
void solid_sprayed(benchmark::State& state) {
    Carving carving = must(Carving::create(must(Solid::build(reference_wall().view()))));
    for (std::uint32_t frame = 0; frame < 600; ++frame) splash(carving, frame);
    must(carving.update());
    const Buffer<std::byte> saved = must(carving.save());
    for (std::uint32_t frame = 0; state.KeepRunning(); ++frame) {
        const Eigen::Vector3f eye{0, 0, 9};
        if (state.range(0) == 0) must(carving.save());
        if (state.range(0) == 1) must(Carving::load(carving.solid(), saved));
        if (state.range(0) == 2) must(carving.raycast({eye, spray_at(frame) - eye}));
    }
    state.counters["bytes"] = static_cast<double>(saved.size());
}

void solid_build(benchmark::State& state) {
    const MeshView mesh = state.range(0) == 12 ? reference_wall().view() : torus(state.range(0)).view();
    while (state.KeepRunning())
        state.counters["held"] = static_cast<double>(must(Solid::build(mesh)).memory());
}

BENCHMARK(solid_frame)->Name("solid/frame")->Arg(0)->Arg(1)->Iterations(120)->UseRealTime();
BENCHMARK(solid_splash)->Name("solid/splash")->Arg(0)->Arg(1)->Iterations(1200)->UseRealTime();
BENCHMARK(solid_anchored)
    ->Name("solid/anchored")
    ->ArgsProduct({{1, 4}, {0, 1}})
    ->Iterations(1200)
    ->UseRealTime();
BENCHMARK(solid_sprayed)->Name("solid/sprayed")->DenseRange(0, 2)->UseRealTime();
BENCHMARK(solid_build)->Name("solid/build")->Arg(12)->Arg(20'000)->Arg(100'000)->UseRealTime();

}  // namespace
