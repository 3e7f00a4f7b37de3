// The binds and carves that games make. They are compiled a second time against an earlier Mordant, whose
// namespace is renamed, so nothing here names a type of Mordant's.
#pragma once

#include <Eigen/Geometry>
#include <cstdint>
#include <optional>
#include <vector>

namespace game {

struct Part {
    std::uint32_t first_index = 0;
    std::uint32_t index_count = 0;
    std::int32_t base_vertex = 0;
    Eigen::Affine3f transform = Eigen::Affine3f::Identity();
};

struct Asset {
    std::vector<Eigen::Vector3f> positions;
    std::vector<std::uint32_t> indices;
    std::vector<Part> parts;
    std::vector<std::uint16_t> joints{};  ///< Four for each vertex, as are the weights.
    std::vector<float> weights{};
};

/// Each may be missing.
struct Assets {
    std::optional<Asset> character;
    std::optional<Asset> module;
    std::optional<Asset> level;
    std::vector<Eigen::Vector3f> grenades;  ///< Where they land in the level.
};

}  // namespace game

/// The assets must outlive the run.
namespace bench {
void register_game_binds(const char* version, const game::Asset* character);
void register_game_carves(const char* version, const game::Assets& assets);
}  // namespace bench
namespace bench_before {
void register_game_binds(const char* version, const game::Asset* character);
void register_game_carves(const char* version, const game::Assets& assets);
}  // namespace bench_before
