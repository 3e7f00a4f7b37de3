// The wall that solids are timed on, and what happens to it.
#pragma once

#include <array>
#include <chrono>
#include <cmath>
#include <numeric>
#include <string>

#include "bench/workload.hpp"

namespace bench::wall {

inline const Eigen::Vector3f size{12, 8, 1.2F};
inline constexpr double diagonal = 14.472;
inline constexpr double cell = diagonal / 64;

inline const mordant::Pattern pattern{.noise_scale = 6 / diagonal, .octaves = 2};

/// The same noise for any solid with a fitted cell.
inline mordant::Pattern pattern_for(const mordant::Solid& solid) {
    return {.noise_scale = pattern.noise_scale * cell / solid.cell(), .octaves = pattern.octaves};
}

/// A play from whole to gone.
inline constexpr std::uint32_t frames = 60;

inline double progress_in(std::uint32_t frame) {
    return (frame % frames + 0.5) / frames;
}

/// A spray that wanders over the front and digs in.
inline constexpr std::uint32_t splashes = 600;

inline mordant::Brush splash(std::uint32_t number) {
    const auto t = static_cast<float>(number % splashes);
    return {.from = {5 * std::sin(0.031F * t), 3.2F * std::sin(0.047F * t), 0.6F - 0.002F * t},
            .radius = 0.45F};
}

/// Times `edit(number)` for each splash of a spray, which returns how many triangles it made. Reports both
/// for the first, the next hundred, the last hundred and all.
template <class Edit>
void time_spray(benchmark::State& state, const Edit& edit) {
    std::array<double, splashes> seconds{};
    std::array<double, splashes> triangles{};
    for (std::uint32_t number = 0; number < splashes; ++number) {
        const auto start = std::chrono::steady_clock::now();
        triangles[number] = edit(number);
        seconds[number] = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    }
    const auto report = [&](const std::string& part, std::uint32_t first, std::uint32_t count) {
        for (const auto& [name, values] : {std::pair{part, &seconds}, {part + "_triangles", &triangles}}) {
            const double sum = std::accumulate(values->data() + first, values->data() + first + count, 0.0);
            state.counters[name] = {state.counters[name] + sum / count, benchmark::Counter::kAvgIterations};
        }
    };
    report("first", 0, 1);
    report("early", 1, 100);
    report("late", splashes - 100, 100);
    report("mean", 0, splashes);
    state.counters["worst"] = {state.counters["worst"] + std::ranges::max(seconds),
                               benchmark::Counter::kAvgIterations};
}

}  // namespace bench::wall
