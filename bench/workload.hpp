// What the benchmarks erode, and how they are set up.
#pragma once

#include <benchmark/benchmark.h>

#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <mordant/mordant.hpp>
#include <vector>

namespace bench {

struct Shape {
    std::vector<Eigen::Vector3f> positions;
    std::vector<std::uint32_t> indices;
    std::vector<Eigen::Vector3f> centroids;

    mordant::MeshView view() const { return {.positions = positions, .indices = indices}; }
};

/// In row order, of the size that the default pattern suits. Made once for each even count of faces.
const Shape& torus(std::int64_t faces);

/// The first edge length, going down, that gives at least that many faces.
double edge_for(const mordant::MeshView& mesh, std::size_t faces);

/// Keeps all work on the calling thread.
mordant::Resources one_thread();

/// Hooks that count what Mordant takes.
struct CountingHeap {
    std::size_t calls = 0;
    std::size_t bytes = 0;
    std::size_t peak = 0;

    mordant::Resources resources();
};

/// An engine's arena: memory whose pages are already mapped.
struct Arena {
    std::vector<std::byte> bytes = std::vector<std::byte>(std::size_t{512} << 20U);
    void* next = nullptr;
    std::size_t left = 0;

    mordant::Resources emptied();
};

/// A failure ends the run, so that it is never timed as a fast success.
template <class T>
T must(mordant::Result<T> result) {
    if (!result) {
        std::cerr << result.error().message << '\n';
        std::abort();
    }
    if constexpr (!std::is_void_v<T>) return std::move(*result);
}

/// Registers a job that is too long to repeat within a run.
template <class Run, class... Arguments>
void add_once(const char* name, const Run& run, const Arguments&... arguments) {
    // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): the library keeps it.
    benchmark::RegisterBenchmark(name, run, arguments...)
        ->Iterations(1)
        ->UseRealTime()
        ->Unit(benchmark::kMillisecond);
}

/// Times `work(pattern)`. The seed changes each time, or the branch predictor would learn small meshes.
template <class Work>
void time_patterns(benchmark::State& state, const Work& work) {
    for (std::uint32_t run = 0; state.KeepRunning(); ++run) {
        auto result = work(mordant::Pattern{.seed = run % 512});
        benchmark::DoNotOptimize(result);
    }
    state.SetItemsProcessed(state.iterations() * state.range(0));
}

/// Progress after `frame` frames of a play of 600, there and back.
inline double progress_at(std::uint32_t frame) {
    return std::abs(static_cast<double>(frame % 1200) - 600) / 600;
}

inline void all_sizes(benchmark::internal::Benchmark* benchmark) {
    for (const int faces : {192, 1'000, 20'000, 100'000, 1'000'000, 10'000'000}) benchmark->Arg(faces);
    benchmark->UseRealTime();
}

inline void a_million(benchmark::internal::Benchmark* benchmark) {
    benchmark->Arg(1'000'000)->UseRealTime();
}

}  // namespace bench
