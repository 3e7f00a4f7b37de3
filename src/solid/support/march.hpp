// Distances through a solid's material at rest, in cells, by fast marching.
//
// The front passes along the edges of the tetrahedra that have material. Each of those is a chain of steps
// along the axes, so it crosses whatever holds together, however thin, and parts that touch conduct.
#pragma once

#include <limits>

#include "src/solid/blocks.hpp"
#include "src/solid/data.hpp"

namespace mordant::detail {

/// Those that return a bool return false when there is no memory.
class March {
public:
    static constexpr float unreached = std::numeric_limits<float>::infinity();

    March(const SolidData& solid, const Allocator& allocator) noexcept
        : solid_(solid), allocator_(allocator) {}

    [[nodiscard]] bool start() noexcept;

    /// Nodes have one number here, whichever tiles keep them.
    std::size_t node_count() const noexcept { return distances_.size(); }
    std::array<std::size_t, simd::tile_nodes> nodes_of(const TileData& tile) const noexcept;
    Int3 place_of(std::size_t node) const noexcept;
    bool has_material(std::size_t node) const noexcept { return edges_[node] != 0; }
    float& distance(std::size_t node) noexcept { return distances_[node]; }

    /// Spreads from the nodes that have been given a distance, until it has passed `limit`.
    [[nodiscard]] bool run(float limit) noexcept;

    /// A node next to the material gets the mean of its neighbours there, which normals need.
    std::array<float, simd::tile_nodes> read(const TileData& tile) const noexcept;

private:
    /// Ways are numbered -x, +x, -y, +y, -z, +z.
    std::optional<std::size_t> step(std::size_t node, std::size_t way) const noexcept;
    std::uint32_t block_of(std::uint32_t key) const noexcept;
    void add_edges(const TileData& tile) noexcept;
    float arrival(std::size_t node, float front) const noexcept;

    const SolidData& solid_;
    const Allocator& allocator_;
    Array<std::uint32_t> keys_;                       // By block.
    Array<std::array<std::uint32_t, 6>> neighbours_;  // By block and way.
    Array<std::uint8_t> edges_;                       // By node: a bit for each way that has material.
    Array<float> distances_;
};

}  // namespace mordant::detail
