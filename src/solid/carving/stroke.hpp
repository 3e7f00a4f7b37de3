// A brush, measured in cells, and its distance from each node.
#pragma once

#include "mordant/carving.hpp"
#include "src/solid/data.hpp"

namespace mordant::detail {

class Stroke {
public:
    /// The lattice holds no smaller hole. One of this size always has its own centre, wherever that lies.
    static constexpr double least_radius = 1;

    Stroke(const SolidData& solid, const Pattern& pattern, const Brush& brush) noexcept;

    float strength() const noexcept { return strength_; }
    double radius() const noexcept { return std::max(radius_, least_radius); }

    /// Calls `visit(tile)`, in ascending order, for the tiles with a node in reach, and a few more.
    template <class Visit>
    void for_each_tile(const Visit& visit) const {
        if (length(from_) > precise_reach) {  // All must then do the same wrong sums, or they would crack.
            for (std::uint32_t tile = 0; tile < solid_.tiles.size(); ++tile) visit(tile);
            return;
        }
        const auto [low, high] = cells_round(from_, from_ + along_, reach_ + 1);
        solid_.for_each_tile_in(low, high, [&](std::uint32_t tile) {
            constexpr double half_diagonal = 8.7;  // Of a tile's nodes.
            const Vector middle = to_vector(first_node_of(solid_.tiles[tile].key)) + Vector{4, 4, 4};
            if (length(arm_to(middle)) <= reach_ + half_diagonal) visit(tile);
        });
    }

    /// Whether it holds every vertex, and so all of the mesh.
    bool covers_all() const noexcept;

    /// Whether it would reach the mesh only by being widened to the least radius.
    bool is_near_miss() const noexcept;

    /// These return whether any of the tile's nodes changed.
    bool carve(const TileData& tile, std::int16_t* damage) const noexcept;
    bool heal_fully(const TileData& tile, std::int16_t* damage) const noexcept;

    /// Healing leaves small distances along the edge of a hole that it has closed, which would glow. This
    /// raises those toward `healed`, where no hole is near.
    bool fade_scars(const TileData& tile, std::span<const bool> is_near_hole, std::int16_t healed,
                    std::int16_t* damage) const noexcept;

private:
    /// Measured from a point further off than this, distances lose the digits that tell tiles apart.
    static constexpr double precise_reach = 0x1p36;

    /// From the nearest point of its axis.
    Vector arm_to(const Vector& place) const noexcept;
    bool touches(const Corners& corners) const noexcept;
    void roughen(const simd::PointBlock& nodes, std::span<double> distances) const noexcept;
    template <class TargetOf>
    bool move_nodes(const TileData& tile, float strength, bool heals, std::int16_t* damage,
                    const TargetOf& target_of) const noexcept;

    const SolidData& solid_;
    Pattern noise_;
    Vector from_;
    Vector along_;
    double radius_;
    double roughness_;
    float strength_;
    double reach_;  // No node further from its axis changes.
};

}  // namespace mordant::detail
