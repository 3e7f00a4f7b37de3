#include <cmath>
#include <cstring>

#include "bench/plain_port.hpp"
#include "bench/workload.hpp"

namespace {

using namespace bench;
using namespace mordant;

std::int32_t subdivisions(const benchmark::State& state) {
    return static_cast<std::int32_t>(std::lround(std::sqrt(state.range(0) / 12)));
}

void box_sizes(benchmark::internal::Benchmark* benchmark) {
    for (const std::int64_t s : {4, 40, 300, 1000}) benchmark->Arg(12 * s * s);
    benchmark->UseRealTime();
}

void box_mordant(benchmark::State& state) {
    const std::int32_t s = subdivisions(state);
    while (state.KeepRunning()) benchmark::DoNotOptimize(must(make_box({1, 2, 3}, s)));
}

void box_on_one_thread(benchmark::State& state) {
    while (state.KeepRunning())
        benchmark::DoNotOptimize(must(make_box({1, 2, 3}, subdivisions(state), one_thread())));
}

void box_plain(benchmark::State& state) {
    const auto s = static_cast<std::uint32_t>(subdivisions(state));
    while (state.KeepRunning()) benchmark::DoNotOptimize(plain_port::box({1, 2, 3}, s));
}

void box_in_arena(benchmark::State& state) {
    Arena arena;
    while (state.KeepRunning())
        benchmark::DoNotOptimize(must(make_box({1, 2, 3}, subdivisions(state), arena.emptied())));
}

void memset_in_arena(benchmark::State& state) {
    Arena arena;
    BoxMesh box = must(make_box({1, 2, 3}, subdivisions(state), arena.emptied()));
    const auto wipe = [](auto& buffer) {
        std::memset(static_cast<void*>(buffer.data()), 1, std::span{buffer}.size_bytes());
    };
    while (state.KeepRunning()) {
        wipe(box.positions);
        wipe(box.normals);
        wipe(box.uvs);
        wipe(box.indices);
        benchmark::ClobberMemory();
    }
}

BENCHMARK(box_in_arena)->Name("box/arena")->Arg(12'000'000)->UseRealTime();
BENCHMARK(memset_in_arena)->Name("box/memset")->Arg(12'000'000)->UseRealTime();
BENCHMARK(box_mordant)->Name("box/mordant")->Apply(box_sizes);
BENCHMARK(box_on_one_thread)->Name("box/one_thread")->Arg(12'000'000)->UseRealTime();
BENCHMARK(box_plain)->Name("box/plain")->Apply(box_sizes);

}  // namespace
