// What damage costs in triangles, memory and time, on the wall and in a level. Without a LEVEL it is the
// example's. Usage: mordant_level_bench [BENCHMARK_FLAG...] [LEVEL [MODULE [CHARACTER]]]
#include "bench/places.hpp"
#include "bench/wall.hpp"
#include "src/tool/effects/model.hpp"
#include "src/tool/formats.hpp"

namespace {

using namespace bench;
using namespace mordant;
using Clock = std::chrono::steady_clock;

double triangles_of(const Carving& carving) {
    return static_cast<double>(must(carving.to_mesh()).whole().indices.size()) / 3;
}

/// `edit(carving)`, and then an update. It returns the triangles.
template <class Edit>
double after(const Solid& solid, const Edit& edit) {
    Carving carving = must(Carving::create(solid, wall::pattern_for(solid)));
    edit(carving);
    must(carving.update());
    return triangles_of(carving);
}

/// Dents are in the front, near the middle.
void count_dents(benchmark::State& state, const MeshView& mesh, double cell) {
    while (state.KeepRunning()) {
        const Solid solid = must(Solid::build(mesh, {.cell = cell}));
        state.counters["at_rest"] = static_cast<double>(solid.memory());
        const Carving whole = must(Carving::create(solid));
        const Tile bounds = must(whole.to_mesh()).whole();
        const Eigen::Vector3f size = bounds.high - bounds.low;
        const Ray ray{bounds.low + size.cwiseProduct(Eigen::Vector3f(0.43F, 0.56F, 2)), {0, 0, -1}};
        const auto radius = static_cast<float>(2 * solid.cell());
        const Brush dent = Brush::ball(must(whole.raycast(ray)).value_or(SolidHit{}).position, radius);
        const double faces = state.counters["faces"] = triangles_of(whole);
        state.counters["dent"] = after(solid, [&](Carving& carving) { must(carving.carve(dent)); }) - faces;
        state.counters["miss"] =
            after(solid,
                  [&](Carving& carving) {
                      must(carving.carve(
                          Brush::ball(dent.from + Eigen::Vector3f(0, 0, size.z() + radius), radius)));
                  }) -
            faces;
        state.counters["healed"] = after(solid,
                                         [&](Carving& carving) {
                                             must(carving.carve(dent));
                                             must(carving.update());
                                             must(carving.heal(Brush::ball(dent.from, 1.5F * radius)));
                                         }) -
                                   faces;
    }
}

void count_noise(benchmark::State& state, const MeshView& mesh) {
    while (state.KeepRunning())
        state.counters["triangles"] =
            after(must(Solid::build(mesh)), [](Carving& carving) { must(carving.set_progress(0.3)); });
}

/// It times making all the colliders.
void count_spray(benchmark::State& state, const MeshView& mesh) {
    Carving carving = must(Carving::create(must(Solid::build(mesh))));
    for (std::uint32_t number = 0; number < wall::splashes; ++number)
        must(carving.carve(wall::splash(number)));
    must(carving.update());
    state.counters["triangles"] = triangles_of(carving);
    while (state.KeepRunning()) {
        std::size_t indices = 0;
        for (std::uint32_t tile = 0; tile < carving.solid().tile_count(); ++tile)
            indices += must(carving.collider(tile)).indices().size();
        state.counters["colliders"] = static_cast<double>(indices) / 3;
    }
}

/// It times the build. Each grenade is timed up to its update, with the cutting that it causes.
void time_level(benchmark::State& state, const tool::Scene& scene, int copies, double cell) {
    const level::Level level(scene, copies);
    std::optional<Solid> solid;
    while (state.KeepRunning()) solid = level.to_solid(cell);
    if (!solid) return;
    Carving carving = must(Carving::create(*solid));
    const auto memory = [&] { return static_cast<double>(solid->memory() + carving.memory()); };
    state.counters["faces"] = static_cast<double>(level.indices.size()) / 3;
    state.counters["at_rest"] = memory();
    std::vector<double> seconds;
    for (const Eigen::Vector3f& place : find_places(scene, Aim::floor)) {
        const Clock::time_point start = Clock::now();
        must(carving.carve(Brush::ball(place, 0.5F, 1, 0.3F)));
        must(carving.update());
        seconds.push_back(std::chrono::duration<double>(Clock::now() - start).count());
    }
    std::ranges::sort(seconds);
    state.counters["median"] = seconds[grenades / 2];
    state.counters["slowest"] = seconds.back();
    state.counters["held"] = memory();
    state.counters["triangles"] = triangles_of(carving);
}

}  // namespace

int main(int argc, char** argv) try {
    benchmark::Initialize(&argc, argv);
    tool::Sources sources;
    const tool::Scene scene = argc > 1 ? tool::read_scene(argv[1], sources) : level::make_rooms();
    std::vector<tool::Model> models;
    for (int i = 2; i < argc; ++i) models.emplace_back(tool::read_scene(argv[i], sources));
    const BoxMesh box = must(make_box(wall::size, 1));

    add_once("dent/wall", count_dents, box.view(), 0.0);
    add_once("dent/fine_wall", count_dents, box.view(), 0.05);
    if (!models.empty()) add_once("dent/module", count_dents, models[0].view(), 0.025);
    add_once("spray/wall", count_spray, box.view());
    add_once("noise/wall", count_noise, box.view());
    if (models.size() > 1) add_once("noise/character", count_noise, models[1].view());
    add_once("level/one", time_level, std::cref(scene), 1, 0.1);
    add_once("level/fine", time_level, std::cref(scene), 1, 0.05);
    add_once("level/ten", time_level, std::cref(scene), 10, 0.1);
    benchmark::RunSpecifiedBenchmarks();
    return 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
