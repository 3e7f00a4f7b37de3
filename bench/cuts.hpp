// The cuts that are timed beside Manifold's.
#pragma once

#include <chrono>

#include "bench/wall.hpp"

namespace bench {

/// The wall after its spray, or a model that is whole.
struct CutSubject {
    mordant::MeshView mesh;
    std::uint32_t splashes;
    mordant::Blade blade;
    mordant::Brush box;
};

/// Only `cut()` is timed, and returns the triangles that it wrote.
template <class Cut>
void time_cut(benchmark::State& state, const Cut& cut) {
    const auto start = std::chrono::steady_clock::now();
    state.counters["triangles"] = static_cast<double>(cut());
    state.SetIterationTime(std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
}

void manifold_cut(benchmark::State& state, const CutSubject& subject, bool is_slice);

}  // namespace bench
