// Twenty enemies share one solid, and each burns away from a wound of its own.
// Usage: mordant_crowd_bench [BENCHMARK_FLAG...] MODEL
#include <chrono>

#include "bench/character.hpp"
#include "bench/uploader.hpp"
#include "src/tool/formats.hpp"

namespace {

using namespace bench;
using namespace mordant;

constexpr std::size_t enemies = 20;
constexpr int frames = 120;

template <class Work>
void add_time(double& seconds, const Work& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    seconds += std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

/// Each counter is for one enemy.
void burn(benchmark::State& state, const Character* character) {
    const MeshView mesh = character->model.view();
    const Solid solid = must(Solid::build(mesh));
    const CarvedMesh whole = must(must(Carving::create(solid)).to_mesh());
    const std::span places = whole.whole().vertices.positions;
    const std::array skins{SkinWeights{character->joints, character->weights}};
    const std::vector matrices(std::size_t{1} + std::ranges::max(character->joints), Transform::Identity());
    const std::vector channels{Channel::position(0), Channel::normal(12, character->normals),
                               Channel::blend(24, 2, character->uvs), Channel::skin(48, 32, skins)};
    double first = 0;
    double update = 0;
    double write = 0;
    double raycast = 0;
    std::vector<Carving> crowd;
    std::vector<Uploader> uploaders(enemies, Uploader(channels, 56));
    for (std::size_t i = 0; i < enemies; ++i) {
        const std::array wound{Source::point(places[i * places.size() / enemies])};
        const Pattern pattern = must(fit_pattern(mesh, {.seed = i, .sources = wound, .spread = 2}));
        crowd.push_back(must(Carving::create(solid, pattern, {.through_material = true})));
    }
    for (int frame = 1; state.KeepRunning(); ++frame) {
        for (std::size_t i = 0; i < enemies; ++i) {
            must(crowd[i].set_progress(static_cast<double>(frame) / frames));
            add_time(frame == 1 ? first : update, [&] { must(crowd[i].update({.max_embers = 32})); });
            add_time(write, [&] { uploaders[i].upload(crowd[i]); });
            if (frame == frames / 4)
                add_time(raycast, [&] { must(crowd[i].raycast({places[i], {0, 0, 1}}, {skins, matrices})); });
        }
    }
    for (std::size_t i = 0; i < enemies; ++i) {
        state.counters["held"] += static_cast<double>(crowd[i].memory()) / enemies;
        state.counters["uploaded"] += uploaders[i].bytes() / enemies / frames;
    }
    state.counters["first"] = first / enemies;
    state.counters["update"] = update / enemies / (frames - 1);
    state.counters["write"] = write / enemies / frames;
    state.counters["raycast"] = raycast / enemies;
    state.counters["shared"] = static_cast<double>(solid.memory());
}

}  // namespace

int main(int argc, char** argv) try {
    benchmark::Initialize(&argc, argv);
    if (argc != 2) throw std::runtime_error("name one model");
    tool::Sources sources;
    const Character character(tool::read_scene(argv[1], sources));
    // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): the library keeps it.
    benchmark::RegisterBenchmark("crowd", burn, &character)->Iterations(frames)->UseRealTime();
    benchmark::RunSpecifiedBenchmarks();
    return 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
