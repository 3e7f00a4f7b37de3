// Enemies that share one solid burn away: as carvings, each from a wound of its own, and as a flipbook.
// Usage: mordant_crowd_bench [BENCHMARK_FLAG...] MODEL
#include <chrono>

#include "bench/character.hpp"
#include "bench/uploader.hpp"
#include "bench/wall.hpp"
#include "src/tool/formats.hpp"

namespace {

using namespace bench;
using namespace mordant;

constexpr std::size_t enemies = 30;
constexpr int frames = 120;

template <class Work>
void add_time(double& seconds, const Work& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    seconds += std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

std::vector<Carving*> addresses_of(std::span<Carving> crowd) {
    std::vector<Carving*> all;
    for (Carving& carving : crowd) all.push_back(&carving);
    return all;
}

/// With `range(0)`, in one call.
void update_crowd(const benchmark::State& state, std::span<Carving* const> all) {
    const std::array options{UpdateOptions{.max_embers = 32}};
    if (state.range(0) == 1) {
        must(update_all(all, {}, options));
    } else {
        for (Carving* carving : all) must(carving->update(options[0]));
    }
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
    std::vector<Uploader> uploaders;
    for (std::size_t i = 0; i < enemies; ++i) {
        const std::array wound{Source::point(places[i * places.size() / enemies])};
        const Pattern pattern = must(fit_pattern(mesh, {.seed = i, .sources = wound, .spread = 2}));
        crowd.push_back(must(Carving::create(solid, pattern, {.through_material = true})));
        uploaders.emplace_back(channels, 56);
    }
    const std::vector all = addresses_of(crowd);
    for (int frame = 1; state.KeepRunning(); ++frame) {
        for (Carving& carving : crowd) must(carving.set_progress(static_cast<double>(frame) / frames));
        add_time(frame == 1 ? first : update, [&] { update_crowd(state, all); });
        for (std::size_t i = 0; i < enemies; ++i) {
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

/// In each frame, every enemy takes one small hit.
void shoot(benchmark::State& state, const Character* character) {
    const Solid solid = must(Solid::build(character->model.view()));
    must(solid.prepare());
    const CarvedMesh whole = must(must(Carving::create(solid)).to_mesh());
    const std::span places = whole.whole().vertices.positions;
    std::vector<Carving> crowd;
    while (crowd.size() < enemies) crowd.push_back(must(Carving::create(solid)));
    const std::vector all = addresses_of(crowd);
    for (std::size_t hit = 0; state.KeepRunning();) {
        for (Carving& carving : crowd)
            must(carving.carve(
                {.from = places[++hit * 7919 % places.size()], .radius = static_cast<float>(solid.cell())}));
        update_crowd(state, all);
    }
}

Flipbook bake(const Solid& solid) {
    return must(Flipbook::bake(solid, wall::pattern_for(solid)));
}

/// The solid is new. Bytes are for a skinned vertex of 56.
void bake_flipbook(benchmark::State& state, const Character* character) {
    while (state.KeepRunning()) {
        const Flipbook book = bake(must(Solid::build(character->model.view())));
        state.counters["uploaded"] =
            static_cast<double>(56 * book.vertices().size() + 4 * book.indices().size());
        state.counters["held"] = static_cast<double>(book.memory());
    }
}

void load_flipbook(benchmark::State& state, const Character* character) {
    const Solid solid = must(Solid::build(character->model.view()));
    const Buffer<std::byte> saved = must(bake(solid).save());
    while (state.KeepRunning()) must(Flipbook::load(solid, saved));
    state.counters["bytes"] = static_cast<double>(saved.size());
}

/// A frame of 200, each at its own progress, up to the list of their draws. A play that ends starts again.
void play_flipbook(benchmark::State& state, const Character* character) {
    const Flipbook book = bake(must(Solid::build(character->model.view())));
    Kit kit;
    std::vector<SurfaceId> crowd;
    const auto play = [&](SurfaceId one) {
        must(kit.play(one, 1 + one.index / 50.0, {.reverse = kit.progress(one) == 1}));
    };
    while (crowd.size() < 200) play(crowd.emplace_back(must(kit.add(book))));
    std::vector<DrawRange> draws;
    while (state.KeepRunning()) {
        must(kit.step(1.0 / 60));
        for (const StepEvent& event : kit.events()) {
            if (event.is_done) play(event.surface);
        }
        draws.clear();
        for (const SurfaceId one : crowd) {
            const std::span own = book.draws(kit.progress(one).value_or(0));
            draws.insert(draws.end(), own.begin(), own.end());
        }
        benchmark::DoNotOptimize(draws.data());
    }
}

}  // namespace

int main(int argc, char** argv) try {
    benchmark::Initialize(&argc, argv);
    if (argc != 2) throw std::runtime_error("name one model");
    tool::Sources sources;
    const Character character(tool::read_scene(argv[1], sources));
    const auto add = [&](const char* name, void (*job)(benchmark::State&, const Character*)) {
        // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): the library keeps it.
        return benchmark::RegisterBenchmark(name, job, &character)->UseRealTime();
    };
    add("burn", burn)->DenseRange(0, 1)->Iterations(frames);
    add("shoot", shoot)->DenseRange(0, 1)->Iterations(20);
    add("flipbook/bake", bake_flipbook);
    add("flipbook/load", load_flipbook);
    add("flipbook/play", play_flipbook);
    benchmark::RunSpecifiedBenchmarks();
    return 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
