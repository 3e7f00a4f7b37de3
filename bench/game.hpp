// The binds and carves that games make. They are compiled a second time against an earlier Mordant, whose
// namespace is renamed, so nothing here names a type of Mordant's.
#pragma once

#include <Eigen/Geometry>
#include <cstdint>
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
};

}  // namespace game

/// `character` may be null, and must outlive the run.
namespace bench {
void register_game_binds(const char* version, const game::Asset* character);
void register_game_carves(const char* version, const game::Asset* character);
}  // namespace bench
namespace bench_before {
void register_game_binds(const char* version, const game::Asset* character);
void register_game_carves(const char* version, const game::Asset* character);
}  // namespace bench_before
