// The wall that solids are timed on, and what happens to it.
#pragma once

#include <chrono>
#include <cmath>

#include "bench/workload.hpp"

namespace bench::wall {

inline const Eigen::Vector3f size{12, 8, 1.2F};
inline constexpr double diagonal = 14.472;
inline constexpr double cell = diagonal / 64;

inline const mordant::Pattern pattern{.noise_scale = 6 / diagonal, .octaves = 2};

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

/// Times `edit(number)` for each splash of a spray, and reports the first, the next hundred, the last hundred
/// and all.
template <class Edit>
void time_spray(benchmark::State& state, const Edit& edit) {
    const auto time = [&](std::uint32_t first, std::uint32_t end) {
        const auto start = std::chrono::steady_clock::now();
        for (std::uint32_t number = first; number < end; ++number) edit(number);
        return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    };
    const double first = time(0, 1);
    const double early = time(1, 101);
    const double middle = time(101, splashes - 100);
    const double late = time(splashes - 100, splashes);
    for (const auto& [name, seconds] : {std::pair{"first", first},
                                        {"early", early / 100},
                                        {"late", late / 100},
                                        {"mean", (first + early + middle + late) / splashes}}) {
        state.counters[name] = {state.counters[name] + seconds, benchmark::Counter::kAvgIterations};
    }
}

}  // namespace bench::wall
