// What a solid holds. The surface is cut three times over, and a carving draws the coarsest that it can:
//
//   patch     a face within a tile
//   plate     a face within a cell
//   fragment  a face within a tetrahedron, across which the field is linear
//
// Their vertices are sites. Everything is stored tile by tile, and numbered from the start of its tile.
#pragma once

#include <atomic>
#include <cstdint>
#include <optional>
#include <span>

#include "mordant/solid.hpp"
#include "mordant/tile.hpp"
#include "src/base/array.hpp"
#include "src/mesh/reader.hpp"
#include "src/solid/lattice.hpp"
#include "src/solid/support/tile_pieces.hpp"

namespace mordant::detail {

inline constexpr std::uint32_t no_number = 0xFFFFFFFF;

struct Stretch {
    std::uint32_t first = 0;
    std::uint32_t count = 0;

    template <class T>
    std::span<const T> of(const Array<T>& column) const noexcept {
        return {column.data() + first, count};
    }
};

enum class Role : std::uint8_t {
    outer,   ///< Erodes, and bounds a volume.
    lining,  ///< Erodes with the volume that it lines or is set in, and bounds nothing.
    sheet,   ///< Erodes at the pace of the sheets, and bounds nothing.
    fill,    ///< Closes an opening: it bounds a volume, and is not drawn.
    skin,    ///< Kept, on a volume that erodes. Where that is gone it gets a back.
    fixed,   ///< Kept, with nothing behind it that erodes.
    plug,    ///< Closes an opening in a fixed part, and is never drawn.
};

/// Progress takes its share of each: of the volumes by volume, and of the sheets by area. So each has a field
/// of its own, from the same scores and damage. Only their thresholds differ.
enum class Stuff : std::uint8_t { volumes, sheets };

inline constexpr std::array all_stuff{Stuff::volumes, Stuff::sheets};

template <class T>
struct ByStuff : std::array<T, 2> {
    T& operator[](Stuff stuff) noexcept { return this->data()[static_cast<std::size_t>(stuff)]; }
    const T& operator[](Stuff stuff) const noexcept { return this->data()[static_cast<std::size_t>(stuff)]; }
};

constexpr Stuff stuff_of(Role role) noexcept {
    return role == Role::sheet ? Stuff::sheets : Stuff::volumes;
}

/// Whether it is the artist's surface, and goes where the field takes it.
constexpr bool erodes_in_view(Role role) noexcept {
    return role < Role::fill;
}

constexpr bool is_kept(Role role) noexcept {
    return role >= Role::skin;
}

/// Whether the field matters to it.
constexpr bool has_fragments(Role role) noexcept {
    return role < Role::fixed;
}

/// A site in its place round a polygon.
struct BorderEntry {
    /// For the side of an edge that lies on an edge of the source face.
    static constexpr std::uint32_t source_edge = 4;

    std::uint32_t bits;

    static BorderEntry make(std::uint32_t site, bool is_corner, std::uint32_t side) noexcept {
        return {site << 4U | (is_corner ? 8U : 0U) | side};
    }
    std::uint32_t site() const noexcept { return bits >> 4U; }
    /// A patch or plate also lists the sites along its edges, which it draws only where a neighbour does.
    bool is_corner() const noexcept { return (bits & 8U) != 0; }
    /// In a fragment: the node of its tetrahedron that lies opposite the edge to the next site.
    std::uint32_t side() const noexcept { return bits & 7U; }
};

struct Patch {
    Stretch border;  ///< In the entries, as are the next two structures' borders.
    Stretch plates;
    std::uint32_t face;
    std::uint32_t draw;  ///< A position in its tile's submeshes.
    Float3 normal;
    Role role;
    bool is_small;  ///< Its corners are close enough together to carry the distance from a rim.
    bool encloses;  ///< It is part of a closed surface, and not of a sheet.
};

struct Plate {
    Stretch border;
    std::uint32_t centre;  ///< The site on the cell's diagonal, or else one of its border.
    std::uint16_t cell;
};

struct Fragment {
    std::uint32_t first_entry;
    std::uint32_t plate;
    std::uint32_t patch;
    std::uint8_t entry_count;
    std::uint8_t tet;
    bool is_anchor;

    Stretch border() const noexcept { return {first_entry, entry_count}; }
};

struct Sites {
    static constexpr std::uint32_t on_tile_border = 1U << 31U;

    Array<Float3> positions;
    Array<VertexOrigin> origins;
    /// The nodes whose field it mixes, in chain order, and by how much. A site on a side or an edge of its
    /// tetrahedron leaves out the other nodes, so that it has one value whichever tetrahedron asks. Unused
    /// places repeat the first node with no weight.
    std::array<Array<std::uint16_t>, 4> nodes;
    std::array<Array<float>, 4> weights;
    /// A seam in the mesh's attributes gives one point several sites. This is the first of them.
    Array<std::uint32_t> twins;
    /// Where a face pierces an edge of the lattice, what it adds to the winding count between the edge's two
    /// nodes. Otherwise 0.
    Array<std::int8_t> steps;
};

/// A cell that holds material or fragments. Its fragments, by tetrahedron, end where the next cell's start.
struct LayerCell {
    std::uint32_t first_fragment;
    std::uint16_t cell;
};

struct LayerNode {
    std::int32_t winding;  ///< How many times the surface winds round it.
    std::uint32_t site;    ///< Unless that is 0, a site nearby. It is numbered among all the solid's.
};

/// One body within one tile. A body is a solid part with its cavities; the linings make one more, and the
/// sheets the last.
struct Layer {
    Stretch cells;  ///< A last one follows them, which only ends the fragments.
    std::uint32_t first_node;
    /// The nodes that it records are a box within the tile. Sheets have none.
    Int3 low;
    Int3 size;
    Stuff stuff = Stuff::volumes;

    bool has_caps() const noexcept { return size[0] != 0; }
    std::uint32_t place_of(const Int3& node) const noexcept {
        const Int3 at = minus(node, low);
        return first_node + static_cast<std::uint32_t>((at[2] * size[1] + at[1]) * size[0] + at[0]);
    }
};

struct TileData {
    std::uint32_t key = 0;
    Stretch sites{}, entries{}, patches{}, plates{}, fragments{}, submeshes{}, layers{};
    std::uint32_t sheet_sites = 0;  ///< They are its last.
    std::size_t rest = 0;           ///< Where its untouched triangles lie in `SolidData::blocks`.
};

/// What holds one tile's material up.
struct TileSupport {
    TilePieces pieces{};  ///< At rest.
    /// Nodes whose material never falls: those next to a fixed part, and those that no anchor ever reached.
    std::array<bool, simd::tile_nodes> is_held{};
    /// How much later progress takes each node, from 0 far from the anchors to 255 at them.
    std::array<std::uint8_t, simd::tile_nodes> lateness{};
    std::uint32_t steps = no_number;  ///< From tile to tile, on the shortest way to an anchor at rest.
};

/// A point in the material. Each stands for an equal share of it.
struct Sample {
    std::uint32_t tile;
    std::uint16_t cell;
    std::array<std::uint16_t, 3> in_cell;  ///< In 65,536ths.
};

/// A source vertex of a part that was inside out, and the way that the surface now faces there.
struct TurnedVertex {
    std::uint64_t key;
    Float3 normal;

    static std::uint64_t key_of(std::uint32_t submesh, std::uint32_t vertex) noexcept {
        return std::uint64_t{submesh} << 32U | vertex;
    }
};

/// What carrying attributes needs to know of a submesh.
struct SubmeshFrame {
    std::optional<std::uint32_t> last_vertex{};  ///< The highest that it uses.
    std::optional<Transform> transform{};
};

struct SolidData {
    std::atomic<std::size_t> owners = 1;
    Buffer<std::byte> memory;  ///< Its own.

    Lattice lattice;
    Bounds bounds;
    Winding winding = Winding::counter_clockwise;
    double volume = 0;
    double fixed_volume = 0;  ///< Of the parts that are kept whole.
    /// Of what it was built from, as docs/saved-data.md lays down.
    std::uint64_t mesh_hash = 0;
    std::uint64_t options_hash = 0;

    Array<SolidPart> parts;
    Array<std::uint32_t> part_of_face;
    Array<SubmeshFrame> frames;
    std::optional<std::uint32_t> last_vertex;  ///< Over all the frames.
    Array<TurnedVertex> turned;                ///< By key.

    Array<TileData> tiles;
    Sites sites;
    Array<BorderEntry> entries;
    Array<Patch> patches;
    Array<Plate> plates;
    Array<Fragment> fragments;
    Array<std::uint32_t> tile_submeshes;
    Array<Layer> layers;
    Array<LayerCell> layer_cells;
    Array<LayerNode> layer_nodes;
    ByStuff<Array<Sample>> samples;
    Array<TileSupport> supports;  ///< By tile, or none without anchors.

    /// Tile blocks: first the source's own faces, then each tile at rest.
    Array<std::byte> blocks;

    /// Volumes are summed about this point, which keeps them precise far from the origin.
    Vector centre() const noexcept { return (widen(bounds.low) + widen(bounds.high)) * 0.5; }

    float rim_limit() const noexcept { return rim_band * static_cast<float>(lattice.cell); }

    /// Round one of a tile's patches, plates or fragments.
    std::span<const BorderEntry> entries_of(const TileData& tile, const Stretch& border) const noexcept {
        return tile.entries.of(entries).subspan(border.first, border.count);
    }

    /// The first tile whose key is at least `key`.
    std::uint32_t tile_from(std::uint32_t key) const noexcept {
        return static_cast<std::uint32_t>(std::ranges::lower_bound(tiles, key, {}, &TileData::key) -
                                          tiles.begin());
    }

    std::optional<std::uint32_t> tile_holding(const Int3& cell) const noexcept {
        const std::uint32_t tile = tile_from(tile_key(cell));
        if (tile == tiles.size() || tiles[tile].key != tile_key(cell)) return {};
        return tile;
    }

    /// Calls `visit(tile)`, in ascending order, for the tiles that have a cell from `low` to `high`.
    template <class Visit>
    void for_each_tile_in(Int3 low, Int3 high, const Visit& visit) const {
        for (std::size_t axis = 0; axis < 3; ++axis) {
            for (std::int32_t* end : {&low[axis], &high[axis]})
                *end = std::clamp(*end, 0, lattice.cells[axis]) / tile_cells * tile_cells;
        }
        for (std::uint32_t tile = tile_from(tile_key(low)); tile < tiles.size();) {
            const Int3 at = first_node_of(tiles[tile].key);
            if (at[2] > high[2]) return;
            if (const Int3 next = next_tile_in_box(at, low, high); next != at)
                tile = tile_from(tile_key(next));
            else
                visit(tile++);
        }
    }

    /// Calls `visit(other, offset)` for a tile and the 26 round it, with the cells from it to each.
    template <class Visit>
    void for_each_tile_round(std::uint32_t tile, const Visit& visit) const {
        const Int3 first = first_node_of(tiles[tile].key);
        for_each_tile_in(
            minus(first, {1, 1, 1}), plus(first, {tile_cells, tile_cells, tile_cells}),
            [&](std::uint32_t other) { visit(other, minus(first_node_of(tiles[other].key), first)); });
    }

    /// Calls `visit` with each of its arrays.
    template <class Self, class Visit>
    static void for_each_array(Self& self, const Visit& visit) {
        const auto all = [&](auto&... arrays) { (visit(arrays), ...); };
        all(self.parts, self.part_of_face, self.frames, self.turned, self.tiles, self.entries, self.patches,
            self.plates, self.fragments, self.tile_submeshes, self.layers, self.layer_cells, self.layer_nodes,
            self.samples[Stuff::volumes], self.samples[Stuff::sheets], self.supports, self.blocks,
            self.sites.positions, self.sites.origins, self.sites.twins, self.sites.steps);
        for (std::size_t i = 0; i < 4; ++i) all(self.sites.nodes[i], self.sites.weights[i]);
    }
};

}  // namespace mordant::detail
