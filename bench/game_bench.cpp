// Times the binds and carves that games make, beside an earlier Mordant if the build has one. An argument of
// 1 means one thread. Usage: mordant_game_bench [BENCHMARK_FLAG...] [CHARACTER]
#include <benchmark/benchmark.h>

#include <iostream>
#include <optional>

#include "bench/game.hpp"
#include "src/tool/effects/model.hpp"
#include "src/tool/formats.hpp"

namespace {

game::Asset read_asset(const char* path) {
    tool::Sources sources;
    const tool::Model model(tool::read_scene(path, sources));
    const mordant::MeshView mesh = model.view();
    const auto* positions = static_cast<const Eigen::Vector3f*>(mesh.positions.data);
    game::Asset asset{{positions, positions + mesh.positions.count}, {}, {}};
    for (std::size_t i = 0; i < mesh.indices.count; ++i) asset.indices.push_back(mesh.indices[i]);
    for (const mordant::Submesh& part : mesh.submeshes) {
        asset.parts.push_back({part.first_index, part.index_count, part.base_vertex,
                               Eigen::Affine3f(part.transform.value_or(mordant::Transform::Identity()))});
    }
    return asset;
}

}  // namespace

int main(int argc, char** argv) try {
    benchmark::Initialize(&argc, argv);
    const std::optional asset = argc > 1 ? std::optional{read_asset(argv[1])} : std::nullopt;
    const game::Asset* character = asset ? &*asset : nullptr;
    bench::register_game_binds("now", character);
    bench::register_game_carves("now", character);
#ifdef MORDANT_WITH_BEFORE
    bench_before::register_game_binds("before", character);
    bench_before::register_game_carves("before", character);
#endif
    benchmark::RunSpecifiedBenchmarks();
    return 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
