// What one brick holds at rest. It is cut when damage first comes near, and from then on is only read.
//
//   layer     a body within the brick: its volume, its linings or its sheets
//   patch     a face within the brick
//   fragment  a face within a tetrahedron, across which the field is linear
//   site      a corner of fragments
//   member    all the layers of one body
//
// It lies in one block of memory. Places are in cells from its first node, so that two bricks have the same
// numbers for what they share, apart from a 0 against an 8.
#pragma once

#include <atomic>

#include "src/base/block.hpp"
#include "src/solid/brick/place.hpp"
#include "src/solid/shell/shell.hpp"

namespace mordant::detail {

struct Lane;
class Shelf;

/// On a line of the lattice, `line` has a bit for each axis that it runs along, and the face adds `step` to
/// the winding count between the line's two nodes.
using simd::Site;

inline Place place_of(const Site& site) noexcept {
    return place_of_node(site.cell) + to_place(site.in_cell);
}

/// Calls `visit(node, weight)` for the nodes whose field a site mixes.
template <class Visit>
void for_each_node(const Site& site, const Visit& visit) {
    const auto& [x, y, z] = site.in_cell;
    const std::size_t tet = tet_of(x >= y, y >= z, x >= z);
    const TetNodes nodes = tet_nodes(site.cell, tet);
    const std::array weights = tet_weights(site.in_cell, tet);
    for (std::size_t i = 0; i < 4; ++i) {
        if (weights[i] != 0) visit(nodes[i], weights[i]);
    }
}

/// A corner of a fragment, and the edge from there to the next.
struct FragmentCorner {
    static constexpr std::uint16_t source_edge = 4;

    std::uint16_t site : 13;  ///< Among its patch's.
    /// The node of the tetrahedron that lies opposite the edge, or `source_edge` plus the face's corner that
    /// its own edge leaves.
    std::uint16_t side : 3;
};

struct Fragment {
    std::uint64_t first_corner : 31;
    std::uint64_t corner_count : 3;
    std::uint64_t patch : 26;
    std::uint64_t tet : 3;
    std::uint64_t is_anchor : 1;

    Stretch corners() const noexcept {
        return {static_cast<std::uint32_t>(first_corner), static_cast<std::uint32_t>(corner_count)};
    }
    std::uint32_t patch_number() const noexcept { return static_cast<std::uint32_t>(patch); }
    std::size_t tet_number() const noexcept { return static_cast<std::size_t>(tet); }
};

/// A `FaceFrame`'s three weights in the room of two. They add up to 1, so it leaves out the first that is not
/// 0.
class SiteWeights {
public:
    explicit SiteWeights(const Float3& weights) noexcept
        : second_(weights[0] > 0 ? weights[1] : -1), third_(weights[2]) {}

    Float3 all() const noexcept {
        const std::array rest{std::max(1 - second_ - third_, 0.0F), second_, 0.0F, 1 - third_};
        const std::size_t first = 2 * std::size_t{second_ < 0};  // As good as random, so no branch.
        return {rest[first], rest[first + 1], third_};
    }

private:
    float second_;
    float third_;
};

/// A site on a patch's side.
struct BorderSite {
    static constexpr float steps = 4096;

    std::uint16_t site;  ///< Among its patch's.
    /// Its place on the axis along which the side is longest, in those steps to a cell. The patch across the
    /// side has the same.
    std::uint16_t along;
};

/// A site within a patch, on a line of the lattice along the axis that the patch faces most. They come row by
/// row.
struct InnerSite {
    std::uint16_t site : 13;
    std::uint16_t follows_in_row : 1;
    std::uint16_t follows_in_column : 1;
    std::uint8_t x;
    std::uint8_t y;
};

/// From one corner of a patch to the next.
struct PatchSide {
    static constexpr std::uint8_t source_edge = 6;

    std::uint32_t seam;        ///< On the face's own edge: the shell's seam, numbered within the brick.
    std::uint16_t start;       ///< In its patch's border.
    std::uint16_t last_along;  ///< Of the corner at which it ends.
    /// Twice the axis of the brick's plane, and one more for the upper. Or `source_edge` plus a corner.
    std::uint8_t carrier;

    bool is_source_edge() const noexcept { return carrier >= source_edge; }
};

/// Convex. Its first sites are its corners, counter-clockwise.
struct Patch {
    static constexpr std::size_t most_sides = 9;

    std::uint32_t face;
    Stretch sites;
    Stretch border;  ///< Each site round it, from the first corner.
    Stretch sides;
    Stretch inner{};  ///< Those that are well within it.
    PlaceBox box;
    float face_area;    ///< In square cells.
    double volume = 0;  ///< That it adds to that of a closed surface.
    ChartAxes axes;
    Role role;
    std::array<std::uint8_t, 2> slabs{};  ///< The first and the last z of the cells round it.
    std::uint64_t columns = 0;            ///< Those cells within each slab, as bit `x + 8y`.
};

/// By bundle, and then by face.
struct BundledPatch {
    std::uint32_t bundle;
    std::uint32_t face;
    std::uint32_t patch;

    auto operator<=>(const BundledPatch&) const = default;
};

/// A site on a line of the lattice, listed under the line's lower node.
struct Piercing {
    std::uint32_t site : 28;
    std::uint32_t line : 3;
    std::uint32_t rises : 1;  ///< Whether the winding count does, along the line.
};

/// A cell that has material or fragments. Those are in the order of their tetrahedra.
struct LayerCell {
    Stretch fragments;
    std::uint16_t cell;
    std::uint8_t crossed;  ///< The cell's sides that fragments reach, numbered as a `PatchSide`'s carrier.
};

struct LayerNode {
    std::int32_t winding;               ///< How many times the body's surface winds round it.
    std::uint32_t first_piercing : 30;  ///< They end at the next node's.
    std::uint32_t is_under : 1;         ///< It is inside a body of a lower rank.
    std::uint32_t is_on_top : 1;        ///< Or of a higher.
    /// The body's nearest face, once any thread has needed it.
    mutable std::atomic<std::uint32_t> nearest;
};

/// A body's linings are a layer apart from its volume, and so are its sheets.
struct Layer {
    std::uint32_t body;
    Stuff stuff;
    Stretch patches{};
    Stretch sites{};
    Stretch cells{};
    Stretch boxes{};  ///< The blocks that have its patches'.
    /// The nodes that it records are a box within the brick. Only a volume has any.
    std::uint32_t first_node = 0;
    Int3 low{};
    Int3 size{};

    bool has_volume() const noexcept { return size[0] != 0; }
    /// Of a node in its box.
    std::uint32_t number_of(const Int3& node) const noexcept {
        const Int3 at = minus(node, low);
        return first_node + static_cast<std::uint32_t>((at[2] * size[1] + at[1]) * size[0] + at[0]);
    }
    bool records(std::uint16_t node) const noexcept {
        const Int3 at = minus(node_in_brick(node), low);
        return std::ranges::min(at) >= 0 && std::ranges::min(minus(size, at)) > 0;
    }
};

struct Member {
    static constexpr std::size_t side = brick_cells + 1;

    std::uint32_t body;
    Stretch layers;
    /// By z and y, with a bit for each x: the corners of the tetrahedra in which it has material.
    std::array<std::uint16_t, side * side> rows{};
    /// The box round those nodes. The members' boxes are numbered on through the brick, with x fastest.
    Int3 low{};
    Int3 size{};
    std::uint32_t first_node = 0;

    std::uint32_t end_node() const noexcept {
        return first_node + static_cast<std::uint32_t>(size[0] * size[1] * size[2]);
    }
    bool has(const Int3& node) const noexcept {
        return std::ranges::min(node) >= 0 && std::ranges::max(node) <= brick_cells &&
               (rows[static_cast<std::size_t>(node[2]) * side + static_cast<std::size_t>(node[1])] >>
                    node[0] &
                1) != 0;
    }
    /// Of a node in its box.
    std::uint32_t number_of(const Int3& node) const noexcept {
        const Int3 at = minus(node, low);
        return first_node + static_cast<std::uint32_t>((at[2] * size[1] + at[1]) * size[0] + at[0]);
    }
    /// Calls `visit(its number among the members', its number in the brick)` for each node of its box.
    template <class Visit>
    void for_each_node(const Visit& visit) const {
        std::uint32_t number = first_node;
        for_each_in_box(low, size, [&](const Int3& at) { visit(number++, node_number(at)); });
    }
};

struct Brick {
    /// Cuts it. It is in cut.cpp.
    static std::optional<std::size_t> make(const SolidData& solid, std::uint32_t key, Lane& lane,
                                           Shelf& shelf) noexcept;

    std::uint32_t key = 0;
    std::uint32_t seam_count = 0;
    std::size_t size = 0;  ///< In bytes, with its columns.

    Column<Layer> layers;
    Column<LayerCell> cells;
    Column<LayerNode> nodes;  ///< With one more.
    Column<Piercing> piercings;
    Column<Patch> patches;
    Column<simd::Facet> facets;  ///< By patch.
    Column<simd::BoxBlock> boxes;
    Column<BundledPatch> bundled;
    Column<PatchSide> sides;
    Column<BorderSite> borders;
    Column<InnerSite> inner_sites;
    Column<Fragment> fragments;
    Column<FragmentCorner> corners;
    Column<Site> sites;           ///< With a vector's worth more, for the kernel.
    Column<SiteWeights> weights;  ///< By site.
    Column<Member> members;       ///< By body.

    /// Null for a body that it does not have.
    const Member* member(std::uint32_t body) const noexcept {
        const Member* found = std::ranges::lower_bound(members, body, {}, &Member::body);
        return found != members.end() && found->body == body ? found : nullptr;
    }
    std::uint32_t member_nodes() const noexcept { return members.empty() ? 0 : members.end()[-1].end_node(); }

    std::span<const FragmentCorner> corners_of(const Fragment& fragment) const noexcept {
        return fragment.corners().of(corners);
    }

    const LayerNode& node(const Layer& layer, std::uint16_t number) const noexcept {
        assert(layer.records(number));
        return nodes[layer.number_of(node_in_brick(number))];
    }

    std::span<const Piercing> piercings_at(const LayerNode& node) const noexcept {
        return {piercings.data() + node.first_piercing, piercings.data() + (&node)[1].first_piercing};
    }

    bool is_inside(const Layer& layer, std::uint16_t number) const noexcept {
        return layer.records(number) && node(layer, number).winding != 0;
    }

    /// The corners of one of a layer's cells that lie inside its body.
    unsigned corners_inside(const Layer& layer, const LayerCell& cell) const noexcept {
        if (cell.fragments.count == 0) return 255;
        unsigned inside = 0;
        for (std::uint32_t corner = 0; corner < 8 && layer.has_volume(); ++corner)
            inside |= node(layer, node_along(cell.cell, corner)).winding != 0 ? 1U << corner : 0;
        return inside;
    }
};

}  // namespace mordant::detail
