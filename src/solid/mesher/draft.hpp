// A tile's triangles in the making. Each vertex is made when it is first asked for, from data that every
// tile that has it shares, so that neighbours agree to the bit.
#pragma once

#include "src/solid/mesher/lane.hpp"
#include "src/solid/mesher/moments.hpp"

namespace mordant::detail {

/// Callers make room in the lane before they ask for vertices or add faces.
struct Draft {
    const SolidData& solid;
    const TileData& tile;
    Lane& lane;
    Moments* debris;  ///< Null for a carving's own tiles.

    std::span<const BorderEntry> entries = tile.entries.of(solid.entries);
    std::span<const Patch> patches = tile.patches.of(solid.patches);
    std::span<const Plate> plates = tile.plates.of(solid.plates);
    std::span<const Fragment> fragments = tile.fragments.of(solid.fragments);
    std::span<const Float3> positions = tile.sites.of(solid.sites.positions);
    std::span<const VertexOrigin> origins = tile.sites.of(solid.sites.origins);
    std::span<const std::uint32_t> twins = tile.sites.of(solid.sites.twins);
    Vector centre = solid.centre();
    double six_volumes = 0;
    std::uint32_t layer_caps = 0;  ///< How many cap vertices the earlier layers made.

    std::uint32_t cap_draw() const noexcept { return tile.submeshes.count; }
    bool draws(const Patch& patch) const noexcept { return patch.role != Role::fill || debris != nullptr; }
    bool is_left(std::uint32_t site) const noexcept { return lane.values[site] > 0; }
    std::uint32_t twin(std::uint32_t site) const noexcept { return twins[site] & ~Sites::on_tile_border; }
    std::span<const BorderEntry> border(const Stretch& at) const noexcept {
        return entries.subspan(at.first, at.count);
    }
    std::span<const BorderEntry> border(const Fragment& of) const noexcept { return border(of.border()); }

    /// Calls `visit(node, weight)` for the nodes whose field a rim mixes, some of them twice.
    template <class Visit>
    void for_each_node(const Rim& rim, const Visit& visit) const noexcept {
        for (const auto& [site, share] :
             {std::pair{rim.positive, 1 - rim.share}, std::pair{rim.negative, rim.share}}) {
            for (std::size_t i = 0; i < 4; ++i) {
                const std::size_t at = tile.sites.first + site;
                visit(solid.sites.nodes[i][at], solid.sites.weights[i][at] * share);
            }
        }
    }

    std::uint32_t rim_between(std::uint32_t positive, std::uint32_t negative) const noexcept;
    VertexOrigin origin_of(const Rim& rim) const noexcept;

    std::uint32_t site_vertex(std::uint32_t site, Role role) const noexcept;
    std::uint32_t rim_vertex(std::uint32_t rim, Role role) const noexcept;
    /// These two are numbered among the caps' vertices, without the flag.
    std::uint32_t rim_cap_vertex(std::uint32_t rim) const noexcept;
    /// On the lattice's edge from `node` along the axes whose bits are in `line`.
    std::uint32_t crossing_vertex(std::uint16_t node, std::uint32_t line, const Layer& layer,
                                  std::span<const Fragment> nearby) const noexcept;

    void add_volume(const Float3& a, const Float3& b, const Float3& c) noexcept {
        six_volumes += dot(widen(a) - centre, area_normal({a, b, c}));
        if (debris != nullptr) debris->add({a, b, c});
    }
    void add_cap(std::uint32_t a, std::uint32_t b, std::uint32_t c) noexcept {
        lane.faces.add({{a | CapVertex::flag, b | CapVertex::flag, c | CapVertex::flag}, cap_draw()});
        add_volume(lane.caps[a].position, lane.caps[b].position, lane.caps[c].position);
    }

    /// Calls `visit(site, patch)` for the sites at which fragments pierce an edge of the lattice.
    template <class Visit>
    void for_each_pierce(std::span<const Fragment> among, std::uint16_t lower, std::uint16_t upper,
                         const Visit& visit) const noexcept {
        const Sites& sites = solid.sites;
        for (const Fragment& fragment : among) {
            for (const BorderEntry entry : border(fragment)) {
                const std::size_t at = tile.sites.first + entry.site();
                if (sites.steps[at] != 0 && sites.nodes[0][at] == lower && sites.nodes[1][at] == upper)
                    visit(entry.site(), fragment.patch);
            }
        }
    }
};

/// Sorts the plates by what the field leaves of them.
void judge_plates(Draft& draft) noexcept;

/// Draws what is left of those fragments whose plates are cut, and lists the ends of their rims.
void clip_fragments(Draft& draft, std::span<const Fragment> fragments) noexcept;

/// Draws the patches and plates that are not cut.
void draw_uncut(Draft& draft) noexcept;

/// Caps a tetrahedron, given its fragments and their rims' ends.
void cap_tetrahedron(Draft& draft, const Layer& layer, std::uint16_t cell, std::size_t tet,
                     std::span<const Fragment> fragments) noexcept;

/// Triangulates the outline in the lane's links.
void fill_outline(Draft& draft) noexcept;

}  // namespace mordant::detail
