#include "bench/plain_port.hpp"
#include "bench/workload.hpp"

namespace {

using namespace bench;
using namespace mordant;

void progress_mordant(benchmark::State& state) {
    Surface surface{must(Catalog::build(torus(state.range(0)).view()))};
    for (std::uint32_t frame = 0; state.KeepRunning(); ++frame) {
        benchmark::DoNotOptimize(surface.set_progress(progress_at(frame))->size());
    }
}

void progress_plain(benchmark::State& state) {
    const Shape& mesh = torus(state.range(0));
    std::vector<plain_port::Face> faces = plain_port::catalog(mesh.positions, mesh.indices, {});
    for (std::uint32_t frame = 0; state.KeepRunning(); ++frame) {
        benchmark::DoNotOptimize(plain_port::set_progress(faces, progress_at(frame)));
    }
}

/// A hundred faces change in each call, whatever the size of the mesh.
void patch_mordant(benchmark::State& state) {
    const Shape& mesh = torus(state.range(0));
    Surface surface{must(Catalog::build(mesh.view()))};
    std::vector<std::uint32_t> indices = mesh.indices;
    std::array<IndexRange, 16> dirty;
    for (std::uint32_t frame = 0; state.KeepRunning(); ++frame) {
        const double gone = progress_at(frame) * 60'000;
        const Change change = must(surface.set_progress(gone / static_cast<double>(state.range(0))));
        benchmark::DoNotOptimize(must(patch_indices(change, std::span{indices}, dirty)));
    }
}

BENCHMARK(patch_mordant)->Name("patch")->Arg(100'000)->Arg(10'000'000)->UseRealTime();
BENCHMARK(progress_mordant)->Name("progress/mordant")->Apply(all_sizes);
BENCHMARK(progress_plain)->Name("progress/plain")->Apply(all_sizes);

}  // namespace
