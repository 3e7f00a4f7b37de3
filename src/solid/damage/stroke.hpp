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

    /// True of the bricks with a node in reach, and of a few more.
    bool may_reach(std::uint32_t key) const noexcept;
    /// Lists those, but stops once they are more than `most`. Returns false when there is no memory.
    [[nodiscard]] bool list_bricks(Array<std::uint32_t>& keys, std::size_t most,
                                   const Allocator& allocator) const noexcept;
    /// Roughly how many there could be.
    double most_bricks() const noexcept;

    /// Whether it holds every vertex, and so all of the mesh.
    bool covers_all() const noexcept;

    /// Whether it touches nothing that erodes in these bodies, which are sorted. An empty list means all.
    bool misses(std::span<const std::uint32_t> bodies) const noexcept;

    void carve(std::uint32_t key, std::int16_t* damage) const noexcept;
    void heal_fully(std::uint32_t key, std::int16_t* damage) const noexcept;

    /// Healing leaves small distances along the edge of a hole that it has closed, which would glow. This
    /// raises those toward `healed`, where no hole is near.
    void fade_scars(std::uint32_t key, std::span<const bool> is_near_hole, std::int16_t healed,
                    std::int16_t* damage) const noexcept;

private:
    /// Measured from a point further off than this, distances lose the digits that tell bricks apart.
    static constexpr double precise_reach = 0x1p36;

    /// From the nearest point of its axis.
    Vector arm_to(const Vector& place) const noexcept;
    /// Roughly: from its axis to the nearest and to the furthest point of a box.
    std::pair<double, double> gaps_to(const Vector& low, const Vector& high) const noexcept;
    /// The same for the nodes of the bricks from one cell to another.
    std::pair<double, double> gaps_to_bricks(const Int3& low, const Int3& high) const noexcept;
    bool touches(const Corners& corners) const noexcept;
    void roughen(const simd::PointBlock& nodes, std::span<double> distances) const noexcept;
    template <class TargetOf>
    void move_nodes(std::uint32_t key, float strength, bool heals, std::int16_t* damage,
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
