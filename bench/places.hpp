// Where things hit a level. Each run has the same places.
#pragma once

#include <random>

#include "bench/workload.hpp"
#include "examples/level/level.hpp"

namespace bench {

inline constexpr std::size_t grenades = 100;

enum class Aim : std::uint8_t { floor, walls };

/// Random places on the floor of the level's first copy, or on what stands up to 2 m above it.
inline std::vector<Eigen::Vector3f> find_places(const tool::Scene& scene, Aim aim) {
    const level::Level one(scene);
    const mordant::Carving whole = must(mordant::Carving::create(one.to_solid(0.1)));
    std::mt19937 random;
    const auto share = [&] { return static_cast<float>(random() >> 8U) * 0x1p-24F; };
    std::vector<Eigen::Vector3f> places;
    for (int tries = 0; places.size() < grenades; ++tries) {
        if (tries == 100'000)
            throw std::runtime_error("the level has no walls, or no floor in its lowest half metre");
        const Eigen::Vector3f from =
            one.bounds.min() + one.bounds.sizes().cwiseProduct(Eigen::Vector3f{share(), 2, share()});
        std::optional hit = must(whole.raycast({from, {0, -1, 0}}));
        if (!hit || hit->position.y() >= one.bounds.min().y() + 0.5F) continue;
        if (aim == Aim::walls) {
            const Eigen::Vector3f eye = hit->position + Eigen::Vector3f(0, 0.5F + 1.5F * share(), 0);
            hit = must(whole.raycast({eye, Eigen::Vector3f{share() - 0.5F, 0, share() - 0.5F}}));
        }
        if (hit) places.push_back(hit->position);
    }
    return places;
}

}  // namespace bench
