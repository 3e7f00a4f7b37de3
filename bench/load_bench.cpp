// What load costs, on the wall and in a level. Without a LEVEL it is the example's.
// Usage: mordant_load_bench [BENCHMARK_FLAG...] [LEVEL]
#include <functional>

#include "bench/places.hpp"
#include "bench/wall.hpp"
#include "src/tool/formats.hpp"

namespace {

using namespace bench;
using namespace mordant;

struct Scenario {
    std::function<Solid(const Matter&)> build;
    std::vector<Brush> splashes;
};

template <class Work>
double seconds_of(const Work& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

double time_splash(Carving& carving, const Brush& splash) {
    return seconds_of([&] {
        must(carving.carve(splash));
        must(carving.update());
    });
}

/// Each splash goes to a solid with no load and then to one that is too strong to break. It times the second
/// one's build. The first pass also cuts the bricks, and the second finds them cut.
void time_splashes(benchmark::State& state, const Scenario& scenario) {
    std::vector solids{scenario.build({})};
    while (state.KeepRunning()) solids.push_back(scenario.build({.strength = 1e12}));
    state.counters["at_rest"] = static_cast<double>(solids[1].memory());
    const auto count = static_cast<double>(scenario.splashes.size());
    for (const std::string pass : {"new", "cut"}) {
        Carving plain = must(Carving::create(solids[0]));
        Carving loaded = must(Carving::create(solids[1]));
        for (const Brush& splash : scenario.splashes) {
            state.counters[pass + "_without"] += time_splash(plain, splash) / count;
            state.counters[pass + "_with"] += time_splash(loaded, splash) / count;
        }
        if (plain.volume() != loaded.volume()) state.SkipWithError("something broke");
    }
}

/// The updates that follow each blast, for as long as something gives way. Those that drop more than crumbs
/// of rubble are counted apart.
void time_collapses(benchmark::State& state, const Scenario& scenario, double strength) {
    Carving carving = must(Carving::create(scenario.build({.strength = strength})));
    const double rubble = 512 * std::pow(carving.solid().cell(), 3);
    while (state.KeepRunning()) {
        for (const Brush& blast : scenario.splashes) {
            time_splash(carving, blast);
            while (carving.is_collapsing()) {
                Update update;
                const double seconds = seconds_of([&] { update = must(carving.update()); });
                double fallen = 0;
                for (const Debris& piece : update.debris()) fallen += piece.volume();
                const std::string kind = fallen > rubble ? "falls" : "cracks";
                state.counters[kind] += 1;
                state.counters[kind + "_seconds"] += seconds;
                state.counters[kind + "_slowest"] =
                    std::max(state.counters[kind + "_slowest"].value, seconds);
                for (const Debris& piece : update.debris())
                    state.counters[kind + "_triangles"] +=
                        static_cast<double>(piece.whole().indices.size()) / 3;
            }
        }
    }
}

}  // namespace

int main(int argc, char** argv) try {
    benchmark::Initialize(&argc, argv);
    tool::Sources sources;
    const tool::Scene scene = argc > 1 ? tool::read_scene(argv[1], sources) : level::make_rooms();
    const level::Level rooms(scene);
    const auto in_level = [&](Aim aim, float radius) {
        Scenario scenario{[&](const Matter& matter) { return rooms.to_solid(0.1, matter); }, {}};
        for (const Eigen::Vector3f& place : find_places(scene, aim))
            scenario.splashes.push_back(Brush::ball(place, radius, 1, 0.3F));
        return scenario;
    };

    const BoxMesh box = must(make_box(wall::size, 1));
    const Eigen::AlignedBox3f ground(-wall::size, Eigen::Vector3f(9, -wall::size.y() / 2, 9));
    Scenario spray{[&](const Matter& matter) {
                       return must(Solid::build(box.view(), {.anchor_box = ground, .matter = {&matter, 1}}));
                   },
                   {}};
    Scenario undercut = spray;
    for (std::uint32_t number = 0; number < wall::splashes; ++number)
        spray.splashes.push_back(wall::splash(number));
    for (int step = 0; step < 24; ++step)
        undercut.splashes.push_back(
            Brush::ball({0.5F * static_cast<float>(step) - 6, -2.5F, 0}, 0.9F, 1, 0.3F));

    add_once("splash/wall", time_splashes, spray);
    add_once("splash/floor", time_splashes, in_level(Aim::floor, 0.5F));
    add_once("splash/walls", time_splashes, in_level(Aim::walls, 0.5F));
    add_once("collapse/wall", time_collapses, undercut, 40.0);
    add_once("collapse/walls", time_collapses, in_level(Aim::walls, 1.2F), 12.0);
    benchmark::RunSpecifiedBenchmarks();
    return 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
