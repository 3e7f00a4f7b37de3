#include "bench/plain_port.hpp"
#include "bench/workload.hpp"

namespace {

using namespace bench;
using namespace mordant;

constexpr std::int64_t prop_faces = 192;

/// Plays last 1 to 10 seconds, so that surfaces do not change in step with each other.
double duration_of(std::int64_t surface) {
    return 1 + static_cast<double>(surface * 37 % 91) / 10;
}

/// Steps `range(0)` playing surfaces among `range(1)` idle ones. A play that ends starts again, reversed.
void step_mordant(benchmark::State& state) {
    CountingHeap heap;
    Kit kit({.resources = heap.resources()});
    const Catalog catalog = must(Catalog::build(torus(prop_faces).view()));
    for (std::int64_t i = 0; i < state.range(0); ++i) must(kit.play(must(kit.add(catalog)), duration_of(i)));
    for (std::int64_t i = 0; i < state.range(1); ++i) must(kit.add(catalog));
    const std::size_t before = heap.calls;
    while (state.KeepRunning()) {
        must(kit.step(1.0 / 60));
        for (const StepEvent& event : kit.events()) {
            if (!event.is_done) continue;
            must(kit.play(event.surface, duration_of(event.surface.index),
                          {.reverse = kit.find(event.surface)->progress() == 1}));
        }
    }
    state.counters["allocations"] = static_cast<double>(heap.calls - before);
}

void step_plain(benchmark::State& state) {
    const Shape& mesh = torus(prop_faces);
    std::vector surfaces(static_cast<std::size_t>(state.range(0)),
                         plain_port::catalog(mesh.positions, mesh.indices, {}));
    for (std::uint32_t frame = 0; state.KeepRunning(); ++frame) {
        for (std::int64_t i = 0; std::vector<plain_port::Face> & faces : surfaces) {
            const double plays = frame / 60.0 / duration_of(i++);
            benchmark::DoNotOptimize(
                plain_port::set_progress(faces, std::abs(plays - 2 * std::round(plays / 2))));
        }
    }
}

BENCHMARK(step_mordant)->Name("step/mordant")->ArgsProduct({{0, 10'000}, {0, 100'000}})->UseRealTime();
BENCHMARK(step_plain)->Name("step/plain")->Arg(10'000)->UseRealTime();

}  // namespace
