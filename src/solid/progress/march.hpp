// Distances through a solid's material at rest, in cells, by fast marching.
//
// The front passes from one cell to the next where the side between them has material. So it crosses whatever
// holds together, however thin, and parts that touch conduct. It runs on cells because a node can lie between
// two feet, and belong to both.
#pragma once

#include <limits>

#include "src/solid/blocks.hpp"
#include "src/solid/data.hpp"

namespace mordant::detail {

/// When a front reaches a place, given when it passed the earlier neighbour along each axis.
float arrival_after(std::array<float, 3> passed) noexcept;

/// Those that return a bool return false when there is no memory.
class March {
public:
    static constexpr float unreached = std::numeric_limits<float>::infinity();

    March(const SolidData& solid, const Allocator& allocator) noexcept
        : solid_(solid), allocator_(allocator) {}

    /// On these bricks, which are cut.
    [[nodiscard]] bool start(std::span<const std::uint32_t> bricks) noexcept;

    /// A node has one number here, whichever bricks keep it, and a cell has that of its lowest node.
    std::array<std::size_t, simd::brick_nodes> numbers_of(std::uint32_t key) const noexcept;
    std::span<const std::size_t> material_cells() const noexcept { return cells_; }
    Vector middle_of(std::size_t cell) const noexcept;
    float& distance(std::size_t cell) noexcept { return distances_[cell]; }

    /// Spreads from the cells that have been given a distance, until it has passed `limit`.
    [[nodiscard]] bool run(float limit) noexcept;

    /// Gives each node the mean of the cells round it, but for those that the front reached by another way.
    [[nodiscard]] bool move_to_nodes() noexcept;

    /// After that. A node next to those gets their mean, which normals need.
    std::array<float, simd::brick_nodes> read(std::uint32_t key) const noexcept;

private:
    /// Ways are numbered -x, +x, -y, +y, -z, +z.
    std::optional<std::size_t> step(std::size_t number, std::size_t way) const noexcept;
    std::optional<std::size_t> joined(std::size_t cell, std::size_t way) const noexcept;
    void add_sides(const Brick& brick) noexcept;
    float arrival(std::size_t cell, float front) const noexcept;

    const SolidData& solid_;
    const Allocator& allocator_;
    Array<std::uint32_t> keys_;                       // By block.
    Array<std::array<std::uint32_t, 6>> neighbours_;  // By block and way.
    Array<std::uint8_t> sides_;  // By cell: a bit for each way that has material, and one more if it has any.
    Array<std::size_t> cells_;
    Array<float> distances_;
};

}  // namespace mordant::detail
