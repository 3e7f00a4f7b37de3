// Times the binds and carves that games make, beside an earlier Mordant if the build has one. An argument of
// 1 means one thread. Usage: mordant_game_bench [BENCHMARK_FLAG...] [CHARACTER [MODULE [LEVEL]]]
#include <benchmark/benchmark.h>

#include <iostream>
#include <optional>

#include "bench/character.hpp"
#include "bench/game.hpp"
#include "bench/places.hpp"
#include "src/tool/formats.hpp"

namespace {

game::Asset to_asset(const mordant::MeshView& mesh) {
    const auto* positions = static_cast<const Eigen::Vector3f*>(mesh.positions.data);
    game::Asset asset{{positions, positions + mesh.positions.count}, {}, {}};
    for (std::size_t i = 0; i < mesh.indices.count; ++i) asset.indices.push_back(mesh.indices[i]);
    for (const mordant::Submesh& part : mesh.submeshes) {
        asset.parts.push_back({part.first_index, part.index_count, part.base_vertex,
                               Eigen::Affine3f(part.transform.value_or(mordant::Transform::Identity()))});
    }
    return asset;
}

game::Assets read_assets(std::span<char*> paths) {
    tool::Sources sources;
    game::Assets assets;
    if (!paths.empty()) {
        const bench::Character character(tool::read_scene(paths[0], sources));
        assets.character = to_asset(character.model.view());
        assets.character->joints = character.joints;
        assets.character->weights = character.weights;
    }
    if (paths.size() > 1) assets.module = to_asset(tool::Model(tool::read_scene(paths[1], sources)).view());
    if (paths.size() > 2) {
        const tool::Scene scene = tool::read_scene(paths[2], sources);
        assets.level = to_asset(level::Level(scene).view());
        assets.grenades = bench::find_places(scene, bench::Aim::floor);
    }
    return assets;
}

}  // namespace

int main(int argc, char** argv) try {
    benchmark::Initialize(&argc, argv);
    const game::Assets assets = read_assets({argv + 1, argv + argc});
    const game::Asset* character = assets.character ? &*assets.character : nullptr;
    bench::register_game_binds("now", character);
    bench::register_game_carves("now", assets);
#ifdef MORDANT_WITH_BEFORE
    bench_before::register_game_binds("before", character);
    bench_before::register_game_carves("before", assets);
#endif
    benchmark::RunSpecifiedBenchmarks();
    return 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
