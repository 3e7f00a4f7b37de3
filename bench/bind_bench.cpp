#include "bench/plain_port.hpp"
#include "bench/workload.hpp"

namespace {

using namespace bench;
using namespace mordant;

void order_mordant(benchmark::State& state) {
    const Shape& mesh = torus(state.range(0));
    time_patterns(state, [&](const Pattern& pattern) { return must(order(mesh.centroids, pattern)); });
}

void order_on_one_thread(benchmark::State& state) {
    const Shape& mesh = torus(state.range(0));
    time_patterns(state,
                  [&](const Pattern& pattern) { return must(order(mesh.centroids, pattern, one_thread())); });
}

void order_plain(benchmark::State& state) {
    const Shape& mesh = torus(state.range(0));
    time_patterns(state, [&](const Pattern& pattern) { return plain_port::order(mesh.centroids, pattern); });
}

void catalog_mordant(benchmark::State& state) {
    const Shape& mesh = torus(state.range(0));
    time_patterns(state, [&](const Pattern& pattern) { return must(Catalog::build(mesh.view(), pattern)); });
}

void catalog_on_one_thread(benchmark::State& state) {
    const Shape& mesh = torus(state.range(0));
    time_patterns(state, [&](const Pattern& pattern) {
        return must(Catalog::build(mesh.view(), pattern, {.resources = one_thread()}));
    });
}

void catalog_in_arena(benchmark::State& state) {
    const Shape& mesh = torus(state.range(0));
    Arena arena;
    time_patterns(state, [&](const Pattern& pattern) {
        return must(Catalog::build(mesh.view(), pattern, {.resources = arena.emptied()}));
    });
}

void catalog_plain(benchmark::State& state) {
    const Shape& mesh = torus(state.range(0));
    time_patterns(state, [&](const Pattern& pattern) {
        return plain_port::catalog(mesh.positions, mesh.indices, pattern);
    });
}

void catalog_memory(benchmark::State& state) {
    const Shape& mesh = torus(state.range(0));
    const auto faces = static_cast<double>(state.range(0));
    while (state.KeepRunning()) {
        CountingHeap heap;
        const Catalog catalog = must(Catalog::build(mesh.view(), {}, {.resources = heap.resources()}));
        state.counters["at_rest"] = static_cast<double>(heap.bytes) / faces;
        state.counters["at_peak"] = static_cast<double>(heap.peak) / faces;
    }
    state.counters["surface"] = sizeof(Surface);
}

BENCHMARK(catalog_memory)->Name("memory")->Arg(1'000'000)->Iterations(1);
BENCHMARK(order_mordant)->Name("order/mordant")->Apply(all_sizes);
BENCHMARK(order_on_one_thread)->Name("order/one_thread")->Apply(all_sizes);
BENCHMARK(order_plain)->Name("order/plain")->Apply(all_sizes);
BENCHMARK(catalog_mordant)->Name("catalog/mordant")->Apply(all_sizes);
BENCHMARK(catalog_on_one_thread)->Name("catalog/one_thread")->Apply(all_sizes);
BENCHMARK(catalog_in_arena)
    ->Name("catalog/arena")
    ->RangeMultiplier(10)
    ->Range(100'000, 10'000'000)
    ->UseRealTime();
BENCHMARK(catalog_plain)->Name("catalog/plain")->Apply(all_sizes);

}  // namespace
