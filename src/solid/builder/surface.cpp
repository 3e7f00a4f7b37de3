// Cuts each face into patches, plates and fragments, a tile at a time.
#include <tuple>

#include "src/solid/builder/sites.hpp"

namespace mordant::detail {
namespace {

/// The edges round a patch or a plate, gathered from its fragments in any order.
class BorderChain {
public:
    bool add(std::uint32_t site, std::uint32_t next, const Support& support, const Allocator& allocator) {
        if (site >= edges_.size()) {
            if (!edges_.reserve(site + 1, allocator)) return false;
            edges_.resize(edges_.capacity());
        }
        edges_[site] = {next, support};
        last_ = site;
        ++count_;
        return true;
    }

    /// Appends the entries, from a corner on, and starts afresh.
    bool take(Array<BorderEntry>& entries, const Allocator& allocator) {
        if (!entries.reserve_more(count_, allocator)) return false;
        const auto turns_after = [&](std::uint32_t site) {
            return edges_[site].support != edges_[edges_[site].next].support;
        };
        while (!turns_after(last_)) last_ = edges_[last_].next;
        for (; count_ != 0; --count_, last_ = edges_[last_].next)
            entries.push_back(BorderEntry::make(edges_[last_].next, turns_after(last_), 0));
        return true;
    }

private:
    struct Edge {
        std::uint32_t next = 0;
        Support support{};
    };

    Array<Edge> edges_;  // By the site that each leaves.
    std::uint32_t last_ = 0;
    std::uint32_t count_ = 0;
};

class SurfaceCutter {
public:
    SurfaceCutter(const Shell& shell, SolidData& solid, Pierces& pierces, const Allocator& allocator)
        : shell_(shell),
          solid_(solid),
          allocator_(allocator),
          grid_(solid.lattice),
          namer_(shell, solid.sites, pierces, allocator) {}

    bool run() {
        Array<std::uint64_t>
            visits;  // A tile's key, a bit that puts sheets last, and a face that reaches it.
        for (std::uint32_t face = 0; face < shell_.faces.count() && ok_; ++face) {
            if (!shell_.is_in_tiles(shell_.faces[face])) continue;
            const FaceCutter cutter = cutter_of(face);
            const std::uint32_t order = (shell_.faces[face].role == Role::sheet ? last_bit : 0) | face;
            Polygon whole = cutter.whole();
            cutter.slice<0, 2>(whole, tile_cells, unnamed, [&](const Polygon& piece) {
                const std::uint64_t key = tile_key(TetPlace(piece.inner_levels()).cell);
                ok_ = ok_ && visits.append(key << 32U | order, allocator_);
            });
        }
        std::ranges::sort(visits);
        for (std::size_t i = 0; i < visits.size() && ok_;) {
            start_tile(static_cast<std::uint32_t>(visits[i] >> 32U));
            for (; i < visits.size() && visits[i] >> 32U == tile_.key && ok_; ++i)
                cut_patch(static_cast<std::uint32_t>(visits[i]) & ~last_bit);
            ok_ = ok_ && finish_tile();
        }
        return ok_ && pad_stencils();
    }

private:
    static constexpr std::uint32_t last_bit = 1U << 31U;

    static std::uint32_t unnamed(const Meeting& /*meeting*/, const Support& /*edge*/,
                                 const Support& /*plane*/) {
        return 0;
    }

    FaceCutter cutter_of(std::uint32_t face) const {
        return {grid_, shell_.knots(shell_.faces[face]), shell_.corners(shell_.faces[face])};
    }

    void start_tile(std::uint32_t key) {
        namer_.start_tile(key);
        tile_ = {.key = key,
                 .entries = {solid_.entries.count()},
                 .patches = {solid_.patches.count()},
                 .plates = {solid_.plates.count()},
                 .fragments = {solid_.fragments.count()},
                 .submeshes = {solid_.tile_submeshes.count()}};
    }

    /// How many a column has gained in this tile.
    template <class T>
    static std::uint32_t gained(const Array<T>& column, const Stretch& stretch) {
        return column.count() - stretch.first;
    }

    Polygon within_tile(const FaceCutter& cutter) const {
        Polygon polygon = cutter.whole();
        Polygon below;
        for (std::int32_t axis = 0; axis < 3; ++axis) {
            const std::int32_t first = first_node_of(tile_.key)[static_cast<std::size_t>(axis)];
            const auto [low, high] = polygon.level_range(axis);
            if (low < 2 * first) cutter.split(polygon, {axis, first}, below, unnamed);
            if (high <= 2 * (first + tile_cells)) continue;
            cutter.split(polygon, {axis, first + tile_cells}, below, unnamed);
            polygon = below;
        }
        return polygon;
    }

    void cut_patch(std::uint32_t number) {
        const ShellFace& face = shell_.faces[number];
        const FaceCutter cutter = cutter_of(number);
        const auto name = [&](const Meeting& meeting, const Support& arriving, const Support& leaving) {
            const auto site = ok_ ? namer_.name(number, cutter, meeting, arriving, leaving) : std::nullopt;
            ok_ = site.has_value();
            return site.value_or(0);
        };
        const std::uint32_t sites_before = namer_.tile_sites().count;
        Polygon polygon = within_tile(cutter);
        for (std::size_t i = 0; i < polygon.count; ++i) {
            const Support arriving = polygon.before(i).leaves;
            Polygon::Point& point = polygon.points[i];
            point.site = name(cutter.meet(arriving, point.leaves), arriving, point.leaves);
        }

        const std::uint32_t first_plate = gained(solid_.plates, tile_.plates);
        cutter.slice<0, 2>(polygon, 1, name, [&](Polygon& piece) {
            const Int3 cell = minus(TetPlace(piece.inner_levels()).cell, first_node_of(tile_.key));
            Plate plate{.border = {}, .centre = piece.points[0].site, .cell = node_number(cell)};
            cutter.slice<3, 5>(piece, 1, name, [&](const Polygon& fragment) {
                ok_ = ok_ && chain_borders(fragment, plate) &&
                      (!has_fragments(face.role) || add_fragment(face, fragment));
            });
            ok_ = ok_ && take_border(plate_border_, plate.border) && solid_.plates.append(plate, allocator_);
        });

        if (face.role == Role::sheet) tile_.sheet_sites += namer_.tile_sites().count - sites_before;

        const Corners corners = shell_.corners(face);
        Patch patch{.border = {},
                    .plates = {first_plate, gained(solid_.plates, tile_.plates) - first_plate},
                    .face = number,
                    .draw = shell_.submesh(face),
                    .normal = narrow(normalized(area_normal(corners))),
                    .role = face.role,
                    .is_small = longest_edge(corners) <= solid_.lattice.cell,
                    .encloses = face.body < shell_.lining_body};
        ok_ = ok_ && take_border(patch_border_, patch.border) && solid_.patches.append(patch, allocator_);
    }

    bool chain_borders(const Polygon& fragment, Plate& plate) {
        for (std::size_t i = 0; i < fragment.count; ++i) {
            const auto& [levels, leaves, site] = fragment.points[i];
            if (levels[3] % 2 == 0 && levels[4] % 2 == 0) plate.centre = site;
            if (!leaves.is_source_edge() && leaves.family >= 3) continue;
            const std::uint32_t next = fragment.after(i).site;
            if (!plate_border_.add(site, next, leaves, allocator_)) return false;
            const bool bounds_patch = leaves.is_source_edge() || leaves.k % tile_cells == 0;
            if (bounds_patch && !patch_border_.add(site, next, leaves, allocator_)) return false;
        }
        return true;
    }

    bool take_border(BorderChain& chain, Stretch& border) {
        border.first = gained(solid_.entries, tile_.entries);
        if (!chain.take(solid_.entries, allocator_)) return false;
        border.count = gained(solid_.entries, tile_.entries) - border.first;
        return true;
    }

    bool reaches_anchor_box(const Polygon& polygon) const {
        if (!shell_.anchor_box) return true;
        const auto position = [&](std::size_t i) {
            return solid_.sites.positions[namer_.tile_sites().first + polygon.points[i].site];
        };
        Bounds bounds{position(0), position(0)};
        for (std::size_t i = 1; i < polygon.count; ++i) include(bounds, position(i));
        return shell_.reaches_anchor_box(bounds, solid_.lattice.cell);
    }

    bool add_fragment(const ShellFace& face, const Polygon& polygon) {
        const TetPlace place(polygon.inner_levels());
        const Fragment fragment{gained(solid_.entries, tile_.entries),
                                gained(solid_.plates, tile_.plates),
                                gained(solid_.patches, tile_.patches),
                                static_cast<std::uint8_t>(polygon.count),
                                place.tet,
                                face.is_anchor && reaches_anchor_box(polygon)};
        if (!solid_.fragments.append(fragment, allocator_) ||
            !solid_.entries.reserve_more(polygon.count, allocator_))
            return false;
        for (std::size_t i = 0; i < polygon.count; ++i) {
            std::uint32_t side = 0;
            while (side < BorderEntry::source_edge &&
                   place.family_opposite(side) != polygon.points[i].leaves.family)
                ++side;
            solid_.entries.push_back(BorderEntry::make(polygon.points[i].site, true, side));
        }
        return true;
    }

    /// By body, cell and tetrahedron. They were made in the order of their patches, which breaks ties.
    bool sort_fragments(std::span<const Patch> patches) {
        const auto fragments = std::span{solid_.fragments}.subspan(tile_.fragments.first);
        const auto plates = tile_.plates.of(solid_.plates);
        order_.clear();
        unsorted_.clear();
        if (!order_.reserve(fragments.size(), allocator_) || !unsorted_.reserve(fragments.size(), allocator_))
            return false;
        for (const Fragment& fragment : fragments) {
            const std::uint64_t body = shell_.faces[patches[fragment.patch].face].body;
            order_.push_back(
                {(body << 16U | plates[fragment.plate].cell) << 8U | fragment.tet, order_.count()});
            unsorted_.push_back(fragment);
        }
        std::ranges::sort(order_);
        for (std::size_t i = 0; i < fragments.size(); ++i) fragments[i] = unsorted_[order_[i].second];
        return true;
    }

    bool finish_tile() {
        tile_.sites = namer_.tile_sites();
        tile_.entries.count = gained(solid_.entries, tile_.entries);
        tile_.patches.count = gained(solid_.patches, tile_.patches);
        tile_.plates.count = gained(solid_.plates, tile_.plates);
        tile_.fragments.count = gained(solid_.fragments, tile_.fragments);
        const auto patches = std::span{solid_.patches}.subspan(tile_.patches.first);
        if (!sort_fragments(patches)) return false;

        Array<std::uint32_t>& submeshes = solid_.tile_submeshes;
        for (const Patch& patch : patches) {
            if (patch.role == Role::fill || patch.role == Role::plug) continue;
            const bool is_new = gained(submeshes, tile_.submeshes) == 0 || submeshes.back() != patch.draw;
            if (is_new && !submeshes.append(patch.draw, allocator_)) return false;
        }
        const auto listed = std::span{submeshes}.subspan(tile_.submeshes.first);
        std::ranges::sort(listed);
        const auto own = listed.first(listed.size() - std::ranges::unique(listed).size());
        submeshes.resize(tile_.submeshes.first + own.size());
        tile_.submeshes.count = gained(submeshes, tile_.submeshes);
        for (Patch& patch : patches)
            patch.draw = static_cast<std::uint32_t>(std::ranges::lower_bound(own, patch.draw) - own.begin());
        return solid_.tiles.append(tile_, allocator_);
    }

    /// The kernel reads whole vectors.
    bool pad_stencils() {
        for (std::size_t i = 0; i < 4 * simd::max_lanes; ++i) {
            if (!solid_.sites.nodes[i % 4].append(0, allocator_) ||
                !solid_.sites.weights[i % 4].append(0, allocator_))
                return false;
        }
        return true;
    }

    const Shell& shell_;
    SolidData& solid_;
    const Allocator& allocator_;
    IntegerGrid grid_;
    SiteNamer namer_;
    BorderChain patch_border_;
    BorderChain plate_border_;
    TileData tile_;
    Array<std::pair<std::uint64_t, std::uint32_t>> order_;
    Array<Fragment> unsorted_;
    bool ok_ = true;
};

}  // namespace

bool cut_surface(const Shell& shell, SolidData& solid, Pierces& pierces,
                 const Allocator& allocator) noexcept {
    return SurfaceCutter(shell, solid, pierces, allocator).run();
}

}  // namespace mordant::detail
