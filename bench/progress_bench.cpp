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
    const Torus& mesh = torus(state.range(0));
    std::vector<plain_port::Face> faces = plain_port::catalog(mesh.positions, mesh.indices, {});
    for (std::uint32_t frame = 0; state.KeepRunning(); ++frame) {
        benchmark::DoNotOptimize(plain_port::set_progress(faces, progress_at(frame)));
    }
}

BENCHMARK(progress_mordant)->Name("progress/mordant")->Apply(all_sizes);
BENCHMARK(progress_plain)->Name("progress/plain")->Apply(all_sizes);

}  // namespace
