// The order beside the best general sorts, and on scores that trip sorts up.
#include <hwy/contrib/sort/vqsort.h>
#include <oneapi/tbb/parallel_sort.h>

#include <bit>

#include "bench/workload.hpp"

namespace {

using namespace bench;
using namespace mordant;

/// Ranks with Mordant's noise and another's sort. The keys are the 64 bits that suit those sorts best, which
/// is exact only without a bias.
template <class Sort>
void time_sort(benchmark::State& state, const Sort& sort) {
    const std::vector<Eigen::Vector3f>& centroids = torus(state.range(0)).centroids;
    time_patterns(state, [&](const Pattern& pattern) {
        std::vector<std::uint64_t> keys;
        keys.reserve(centroids.size());
        constexpr std::size_t block = 1000;
        std::array<std::array<double, block>, 3> axes{};
        std::array<float, block> scores{};
        while (keys.size() < centroids.size()) {
            for (std::size_t i = 0; i < block; ++i) {
                const Eigen::Vector3d point = centroids[keys.size() + i].cast<double>() * pattern.noise_scale;
                axes[0][i] = point.x();
                axes[1][i] = point.y() + pattern.seed * 17.23;
                axes[2][i] = point.z();
            }
            must(noise(axes[0], axes[1], axes[2], scores));
            for (const float score : scores) {
                const auto bits = std::bit_cast<std::uint32_t>(score + 0.0F);
                keys.push_back(std::uint64_t{score < 0 ? ~bits : bits | 1U << 31U} << 32U | keys.size());
            }
        }
        sort(keys);
        std::vector<double> ranks(keys.size());
        for (std::uint32_t slot = 0; slot < keys.size(); ++slot) {
            ranks[static_cast<std::uint32_t>(keys[slot])] = (slot + 0.5) / static_cast<double>(keys.size());
        }
        return ranks;
    });
}

void order_vqsort(benchmark::State& state) {
    const hwy::Sorter sorter;
    time_sort(state, [&](auto& keys) { sorter(keys.data(), keys.size(), hwy::SortAscending()); });
}

void order_parallel_sort(benchmark::State& state) {
    time_sort(state, [](auto& keys) { tbb::parallel_sort(keys); });
}

/// With no noise, a face's score is its centroid's x, which `score(face)` gives.
void order_of(benchmark::State& state, float (*score)(std::uint32_t face)) {
    std::vector<Eigen::Vector3f> centroids(static_cast<std::size_t>(state.range(0)));
    for (std::uint32_t face = 0; face < centroids.size(); ++face) centroids[face] = {score(face), 0, 0};
    while (state.KeepRunning())
        benchmark::DoNotOptimize(must(order(centroids, {.noise_scale = 0, .bias = {1, 0, 0}})));
}

float scrambled(std::uint32_t face) {
    face = (face ^ face >> 11U) * 0x9E3779B9U;
    return static_cast<float>((face ^ face >> 15U) * 0x85EBCA6BU) * 0x1p-32F;
}

float clustered(std::uint32_t face) {
    return std::array{-1e6F, 0.0F, 1e-3F, 1.0F}[face / 1000 % 4] + scrambled(face) * 1e-5F;
}

BENCHMARK(order_vqsort)->Name("order/vqsort")->Apply(a_million);
BENCHMARK(order_parallel_sort)->Name("order/parallel_sort")->Apply(a_million);
BENCHMARK_CAPTURE(order_of, , scrambled)->Name("scores/random")->Apply(a_million);
BENCHMARK_CAPTURE(order_of, , clustered)->Name("scores/clustered")->Apply(a_million);
BENCHMARK_CAPTURE(order_of, , [](std::uint32_t) { return 1.0F; })->Name("scores/equal")->Apply(a_million);
BENCHMARK_CAPTURE(order_of, , [](std::uint32_t face) { return std::floor(2 * scrambled(face)); })
    ->Name("scores/two-valued")
    ->Apply(a_million);
BENCHMARK_CAPTURE(order_of, , [](std::uint32_t face) { return static_cast<float>(face); })
    ->Name("scores/sorted")
    ->Apply(a_million);
BENCHMARK_CAPTURE(order_of, , [](std::uint32_t face) { return -static_cast<float>(face); })
    ->Name("scores/reversed")
    ->Apply(a_million);

}  // namespace
