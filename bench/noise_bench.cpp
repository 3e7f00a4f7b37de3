#include <hwy/targets.h>

#include <algorithm>
#include <random>

#include "bench/plain_port.hpp"
#include "bench/workload.hpp"

#ifdef MORDANT_WITH_FASTNOISE2
#include <FastNoise/FastNoise.h>
#endif

namespace {

using namespace bench;

enum class Visit : std::uint8_t { in_mesh_order, shuffled };

/// Times `fill(x, y, z, out)` on the noise arguments of a torus's centroids.
template <class T, class Fill>
void time_noise(benchmark::State& state, Visit visit, const Fill& fill) {
    std::vector<Eigen::Vector3f> points = torus(state.range(0)).centroids;
    if (visit == Visit::shuffled) std::shuffle(points.begin(), points.end(), std::mt19937(points.size()));
    std::array<std::vector<T>, 3> columns;
    for (const Eigen::Vector3f& point : points) {
        for (std::size_t axis = 0; axis < 3; ++axis) columns[axis].push_back(point.data()[axis] * 0.35F);
    }
    std::vector<float> out(points.size());
    while (state.KeepRunning()) {
        fill(columns[0], columns[1], columns[2], out);
        benchmark::DoNotOptimize(out.data());
        benchmark::ClobberMemory();
    }
    state.SetItemsProcessed(state.iterations() * state.range(0));
}

template <class T, Visit How>
void noise_mordant(benchmark::State& state) {
    time_noise<T>(state, How,
                  [](auto& x, auto& y, auto& z, auto& out) { must(mordant::noise(x, y, z, out)); });
}

template <Visit How>
void noise_plain(benchmark::State& state) {
    time_noise<float>(state, How, plain_port::noise);
}

BENCHMARK(noise_mordant<float, Visit::in_mesh_order>)->Name("noise/mordant")->Apply(all_sizes);
BENCHMARK(noise_plain<Visit::in_mesh_order>)->Name("noise/plain")->Apply(all_sizes);
BENCHMARK(noise_mordant<double, Visit::in_mesh_order>)->Name("noise/float64")->Apply(a_million);
BENCHMARK(noise_mordant<float, Visit::shuffled>)->Name("shuffled_noise/mordant")->Apply(a_million);
BENCHMARK(noise_plain<Visit::shuffled>)->Name("shuffled_noise/plain")->Apply(a_million);

/// For a processor that has better.
void noise_avx2(benchmark::State& state) {
    if ((hwy::SupportedTargets() & HWY_AVX2) == 0)
        return state.SkipWithError("no AVX2");  // NOLINT(readability-avoid-return-with-void-value)
    hwy::SetSupportedTargetsForTest(HWY_AVX2);
    noise_mordant<float, Visit::in_mesh_order>(state);
    hwy::SetSupportedTargetsForTest(0);
}

BENCHMARK(noise_avx2)->Name("noise/mordant_avx2")->Apply(a_million);

#ifdef MORDANT_WITH_FASTNOISE2
template <FastSIMD::FeatureSet Widest, Visit How>
void noise_fast(benchmark::State& state) {
    auto perlin = FastNoise::New<FastNoise::Perlin>(Widest);
    perlin->SetScale(1);
    time_noise<float>(state, How, [&](auto& x, auto& y, auto& z, auto& out) {
        perlin->GenPositionArray3D(out.data(), static_cast<int>(out.size()), x.data(), y.data(), z.data(), 0,
                                   0, 0, 0);
    });
}

BENCHMARK(noise_fast<FastSIMD::FeatureSet::Max, Visit::in_mesh_order>)
    ->Name("noise/fastnoise2")
    ->Apply(a_million);
BENCHMARK(noise_fast<FastSIMD::FeatureSet::AVX2, Visit::in_mesh_order>)
    ->Name("noise/fastnoise2_avx2")
    ->Apply(a_million);
BENCHMARK(noise_fast<FastSIMD::FeatureSet::Max, Visit::shuffled>)
    ->Name("shuffled_noise/fastnoise2")
    ->Apply(a_million);
#endif

}  // namespace
