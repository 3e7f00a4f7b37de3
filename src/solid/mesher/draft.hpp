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
    LayerField& field;
    MesherLists& lists;
    const Layer* layer = nullptr;
    Int3 first_node = first_node_of(brick.key);
    /// The share of its usual slack that a cap is given. A coarse solid has few triangles to save, and a cell
    /// is much of it.
    float slack = std::min(static_cast<float>(length(to_vector(solid.lattice.cells))) / 48, 1.0F);

    bool is_left(std::uint32_t site) const noexcept { return field.sites[site] > 0; }
    Place place(std::uint32_t site) const noexcept { return place_of(brick.sites[site]); }

    bool is_rim(std::uint32_t zero) const noexcept { return zero < lists.rims.size(); }

    /// Between two sites of a patch, or `no_number`.
    std::uint32_t rim_between(std::uint32_t left, std::uint32_t gone) const noexcept {
        std::uint32_t rim = lists.first_rims[std::max(left, gone)];
        while (rim != no_number && (lists.zeros[rim].from != left || lists.zeros[rim].to != gone))
            rim = lists.rims[rim].next_at_site;
        return rim;
    }

    /// The number of the zero on the lattice's edge from `node`, along the axes whose bits are in `line`. It
    /// needs room for one more of the crossed lines. Whether that is new is as good as random, so this does
    /// not branch.
    std::uint32_t crossing_at(std::uint32_t node, std::uint32_t line) const noexcept {
        std::uint32_t& known = lists.crossings[std::size_t{node} * 7 + line - 1];
        const bool is_new = known < lists.crossings_from;
        known = is_new ? lists.crossings_from + lists.rims.size() + lists.crossed_lines.size() : known;
        lists.crossed_lines.add_if(8 * node + line, is_new);
        return known - lists.crossings_from;
    }

    float share_along(std::uint16_t node, std::uint32_t line) const noexcept {
        return field.nodes[node] / (field.nodes[node] - field.nodes[node_along(node, line)]);
    }

    Float3 weights_of(const Zero& rim) const noexcept {
        return between(brick.weights[rim.from].all(), brick.weights[rim.to].all(), rim.share);
    }

    double volume_under(const Place& a, const Place& b, const Place& c) const noexcept {
        return detail::volume_under(a, b, c, first_node[2]);
    }
};

// The stages for a layer, in the order in which mesher.cpp calls them, once it has judged which patches to
// take. Those that return a bool return false if there is no room.

/// In plain_cells.cpp. Lists the cells whose corners differ in sign, and judges them. Those that have no
/// surface in them and are nearly flat are plain.
bool sort_cells(Draft& draft) noexcept;

/// In rims.cpp. Finds the rims in the others, and lists their ends.
bool trace_rims(Draft& draft) noexcept;

/// In plain_cells.cpp. Caps each plain cell with one polygon, in the collapser, and adds its exact volume.
bool cap_plain_cells(Draft& draft, double& volume) noexcept;

/// In caps.cpp. Caps each tetrahedron of the rough cells.
bool cap_rough_cells(Draft& draft) noexcept;

/// In plain_cells.cpp. Joins those caps to the polygons beside them, which have no corners on the diagonals.
bool join_plain_cells(Draft& draft) noexcept;

/// In rims.cpp. Makes the zeros on the lines that caps have crossed since the last call.
bool place_crossings(Draft& draft) noexcept;

/// In rims.cpp. What is left of a rimmed patch adds this to the volume.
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
