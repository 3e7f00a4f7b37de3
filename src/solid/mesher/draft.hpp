// One brick's triangles in the making, a layer at a time. Whatever lies on the brick's border is worked out
// from numbers that the next brick has too, so that the two agree to the bit.
#pragma once

#include "src/solid/mesher/lists.hpp"

namespace mordant::detail {

/// In cells: by how much the glow on a triangle may miss the field.
inline constexpr float glow_tolerance = 0.2F;

struct Draft {
    const SolidData& solid;
    const Brick& brick;
    bool has_fallen;
    const LayerField& field;
    MesherLists& lists;
    const Layer* layer = nullptr;
    Int3 first_node = first_node_of(brick.key);
    /// The share of its usual slack that a cap is given. A coarse solid has few triangles to save, and a cell
    /// is much of it.
    float slack = std::min(static_cast<float>(length(to_vector(solid.lattice.cells))) / 48, 1.0F);

    bool is_left(std::uint32_t site) const noexcept { return field.sites[site] > 0; }
    Place place(std::uint32_t site) const noexcept { return place_of(brick.sites[site]); }

    /// These three need room for one more.
    std::uint32_t add_zero(const Zero& zero, const Place& at) const noexcept {
        lists.collapser.places.add(at);
        return lists.zeros.add(zero);
    }
    std::uint32_t zero_between(std::uint32_t patch, std::uint32_t left, std::uint32_t gone) const noexcept;
    /// On the lattice's edge from `node`, along the axes whose bits are in `line`.
    std::uint32_t crossing_at(std::uint16_t node, std::uint32_t line) const noexcept;

    float share_along(std::uint16_t node, std::uint32_t line) const noexcept {
        return field.nodes[node] / (field.nodes[node] - field.nodes[node_along(node, line)]);
    }

    Float3 weights_of(const Zero& rim) const noexcept {
        return between(brick.weights[rim.from].all(), brick.weights[rim.to].all(), rim.share);
    }

    /// Calls `visit(node, weight)` for the nodes whose field a rim mixes, some of them twice.
    template <class Visit>
    void for_each_node_of(const Zero& rim, const Visit& visit) const noexcept {
        for_each_node(brick.sites[rim.from],
                      [&](std::uint16_t node, float weight) { visit(node, weight * (1 - rim.share)); });
        for_each_node(brick.sites[rim.to],
                      [&](std::uint16_t node, float weight) { visit(node, weight * rim.share); });
    }

    /// What a triangle adds to the volume of a closed surface, in cubic cells.
    double volume_under(const Place& a, const Place& b, const Place& c) const noexcept {
        return (double{a.z} + b.z + c.z + 3 * first_node[2]) *
               cross(b.wide() - a.wide(), c.wide() - a.wide()).z * (1.0 / 6);
    }
};

// The stages for a layer, in the order in which mesher.cpp calls them, once it has judged which patches to
// take. Those that return a bool return false if there is no room.

/// In plain_cells.cpp. Caps the cells that have no surface in them and are nearly flat, each with one
/// polygon, in the collapser. Lists the other cells whose corners differ in sign. Adds the exact volume of
/// those caps.
bool cap_plain_cells(Draft& draft, double& volume) noexcept;

/// In rims.cpp. Finds the rims in one tetrahedron's fragments, and lists their ends.
bool trace_rims(Draft& draft, std::span<const Fragment> fragments) noexcept;

/// In caps.cpp. Then caps it, in the collapser.
bool cap_tetrahedron(Draft& draft, std::uint16_t cell, std::size_t tet,
                     std::span<const Fragment> fragments) noexcept;

/// In plain_cells.cpp. Joins the caps of one of the listed cells to the polygons beside it, which have no
/// corners on the diagonals.
bool join_plain_cells(Draft& draft, const LayerCell& cell) noexcept;

/// In rims.cpp. What a patch adds to the volume: all of it, or what is left.
double whole_volume_under(const Draft& draft, const Patch& patch) noexcept;
double left_volume_under(const Draft& draft, std::uint32_t patch) noexcept;

/// In flats.cpp. Finds the planes in which caps lie, and the zeros on each.
void find_flats(Draft& draft) noexcept;

/// In overlaps.cpp. Moves each zero a hair into the material, by the body's rank.
bool recess_zeros(Draft& draft) noexcept;
/// What is left of a leeway at a zero, where another body has its cap too.
Leeway leeway_at(const Draft& draft, std::uint32_t zero, Leeway leeway) noexcept;

/// In cap_vertices.cpp. How far a zero lies below its body's surface, in cells.
float depth_of(Draft& draft, std::uint32_t zero) noexcept;

/// In thinning.cpp. Drops the corners of rims and caps that matter little, by a share of the usual tolerance.
bool thin_out(Draft& draft, float boldness) noexcept;

/// In tangles.cpp. Whether that has put caps through one another. Nothing, if there is no room.
std::optional<bool> has_tangle(Draft& draft) noexcept;

/// In taken_patches.cpp and cap_vertices.cpp. These two add to the tile.
bool draw_patch(Draft& draft, std::uint32_t patch) noexcept;
bool draw_caps(Draft& draft) noexcept;

}  // namespace mordant::detail
