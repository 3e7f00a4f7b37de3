// Cuts a face into the fragments and sites that it has in one brick.
#include "src/solid/brick/cut.hpp"
#include "src/solid/data.hpp"
#include "src/solid/face_frame.hpp"

namespace mordant::detail {
namespace {

/// Of one family, in a brick.
constexpr std::size_t most_planes = 2 * brick_cells + 1;
constexpr std::size_t family_pairs = family_count * (family_count - 1) / 2;

/// A site on a side or an edge of its tetrahedron gives the other nodes no weight at all, so that it has one
/// value whichever tetrahedron asks.
Site site_at(const Meeting& meeting, const Int3& first_node) {
    const TetPlace place(meeting.levels);
    const std::array shares = to_array(meeting.place - to_vector(place.cell));
    Site site{{}, node_number(minus(place.cell, first_node)), meeting.line, meeting.step};
    float least = 0;
    for (std::size_t node = 3; node != 0; --node) {
        const std::size_t axis = tet_axes[place.tet][node - 1];
        const auto is_between =
            static_cast<float>(meeting.levels[static_cast<std::size_t>(place.family_opposite(node))] & 1);
        least = std::max(least, std::min(static_cast<float>(shares[axis]), 1.0F) * is_between);
        site.in_cell[axis] = least;
    }
    return site;
}

class PatchCutter {
public:
    PatchCutter(const SolidData& solid, const Int3& first_node, std::uint32_t face, const FaceCutter& cutter,
                CutLists& lists)
        : solid_(solid),
          shell_(solid.shell),
          first_node_(first_node),
          number_(face),
          face_(shell_.faces[face]),
          frame_(shell_, face),
          cutter_(cutter),
          lists_(lists),
          first_site_(lists.sites.size()) {}

    bool run(Polygon& polygon) {
        clear_all(lists_.levels, lists_.next_on_border);
        if (lists_.on_lines.empty() && !lists_.on_lines.assign(family_pairs * most_planes * most_planes, 0))
            return false;
        for (std::size_t i = 0; i < polygon.count; ++i)
            polygon.points[i].site =
                add_site(cutter_.meet(polygon.before(i).leaves, polygon.points[i].leaves));
        const Polygon whole = polygon;
        const auto name = [this](const Carrier& carrier, const Carrier& plane) {
            return point_at(carrier, plane);
        };
        cutter_.slice<0, 5>(polygon, 1, name,
                            [this](const Polygon& fragment) { ok_ = ok_ && add_fragment(fragment); });
        return ok_ && add_patch(whole);
    }

private:
    std::uint32_t add_site(const Meeting& meeting) {
        ok_ = ok_ && all_fit(1, lists_.sites, lists_.weights, lists_.levels, lists_.next_on_border);
        if (!ok_) return 0;
        lists_.sites.add(site_at(meeting, first_node_));
        lists_.weights.add(SiteWeights(frame_.weights(meeting.weights)));
        lists_.next_on_border.add(0);
        return lists_.levels.add(meeting.levels);
    }

    /// The pieces on both sides of a plane ask for each point on it.
    Polygon::Point point_at(const Carrier& carrier, const Carrier& plane) {
        std::uint32_t* known = nullptr;
        if (!carrier.is_source_edge()) {
            const auto local = [&](const Carrier& of) {
                return std::size_t{
                    static_cast<std::uint32_t>(of.k - family_value(of.family, first_node_) + brick_cells)};
            };
            const auto& [lower, upper] =
                carrier.family < plane.family ? std::pair{carrier, plane} : std::pair{plane, carrier};
            const std::size_t pair =
                static_cast<std::uint32_t>(upper.family * (upper.family - 1) / 2 + lower.family);
            known = &lists_.on_lines[(pair * most_planes + local(lower)) * most_planes + local(upper)];
            if (*known > first_site_)
                return {lists_.levels[*known - first_site_], carrier, *known - first_site_};
        }
        const Meeting meeting = cutter_.meet(carrier, plane);
        const std::uint32_t site = add_site(meeting);
        if (known != nullptr) *known = first_site_ + site;
        return {meeting.levels, carrier, site};
    }

    bool reaches_anchor_box(const Polygon& polygon) const {
        if (!shell_.anchor_box) return true;
        const auto position = [&](std::size_t i) {
            return frame_.position(lists_.weights[first_site_ + polygon.points[i].site].all());
        };
        Bounds bounds{position(0), position(0)};
        for (std::size_t i = 1; i < polygon.count; ++i) include(bounds, position(i));
        return shell_.reaches_anchor_box(bounds, solid_.lattice.cell);
    }

    bool add_fragment(const Polygon& polygon) {
        for (std::size_t i = 0; i < polygon.count; ++i) {
            const Carrier& leaves = polygon.points[i].leaves;
            if (leaves.is_source_edge() || (leaves.family < 3 && leaves.k % brick_cells == 0))
                lists_.next_on_border[polygon.points[i].site] =
                    static_cast<std::uint16_t>(polygon.after(i).site);
        }
        if (face_.duty == Duty::repeats) return true;  // It only has to know when damage reaches it.
        const TetPlace place(polygon.inner_levels());
        assert(polygon.count < 8);
        Fragment fragment{};
        fragment.first_corner = lists_.unsorted_corners.size() & 0x7FFFFFFFU;
        fragment.corner_count = polygon.count & 7U;
        fragment.patch = lists_.patches.size() & 0x3FFFFFFU;
        fragment.tet = place.tet & 7U;
        fragment.is_anchor = near_anchor_ && reaches_anchor_box(polygon) ? 1 : 0;
        if (!lists_.unsorted.append({fragment, node_number(minus(place.cell, first_node_))}) ||
            !lists_.unsorted_corners.fits(polygon.count))
            return false;
        std::array<std::uint32_t, family_count> side_of{};
        for (std::uint32_t node = 0; node < 4; ++node)
            side_of[static_cast<std::size_t>(place.family_opposite(node))] = node;
        for (const auto& [levels, leaves, site] : std::span{polygon.points}.first(polygon.count)) {
            const std::uint32_t side =
                leaves.is_source_edge() ? FragmentCorner::source_edge + static_cast<std::uint32_t>(leaves.k)
                                        : side_of[static_cast<std::size_t>(leaves.family)];
            assert(site < 1U << 13U);
            FragmentCorner corner{};
            corner.site = site & 0x1FFFU;
            corner.side = side & 7U;
            lists_.unsorted_corners.add(corner);
        }
        return true;
    }

    PatchSide side_along(const Carrier& carrier, std::uint32_t start) const {
        const auto at = static_cast<std::uint16_t>(start);
        if (carrier.is_source_edge()) {
            return {shell_.seams[number_][static_cast<std::size_t>(carrier.k)], at, 0,
                    static_cast<std::uint8_t>(PatchSide::source_edge + carrier.k)};
        }
        const bool is_upper = carrier.k != first_node_[static_cast<std::size_t>(carrier.family)];
        return {no_number, at, 0, static_cast<std::uint8_t>(2 * carrier.family + (is_upper ? 1 : 0))};
    }

    Place place(std::size_t site) const { return place_of(lists_.sites[first_site_ + site]); }

    bool add_border(const Polygon& whole, Patch& patch) {
        if (!lists_.borders.fits(patch.sites.count) || !lists_.sides.fits(whole.count)) return false;
        const auto corners = static_cast<std::uint16_t>(whole.count);
        for (std::uint16_t corner = 0; corner < corners; ++corner) {
            const std::size_t last = corner + 1U == whole.count ? 0 : corner + 1U;
            const std::size_t axis = ChartAxes(place(last) - place(corner)).along;
            const auto along = [&](std::size_t site) {
                return static_cast<std::uint16_t>(place(site)[axis] * BorderSite::steps);
            };
            lists_.sides.add(side_along(whole.points[corner].leaves, patch.border.count));
            lists_.sides.back().last_along = along(last);
            patch.box.include(place(corner));
            for (std::uint16_t site = corner; site != last;
                 site = lists_.next_on_border[site], ++patch.border.count)
                lists_.borders.add({site, along(site)});
        }
        return true;
    }

    /// The sides carry the glow within a fifth of a cell of them.
    bool is_well_within(const Patch& patch, const Place& at) const {
        const auto flat = [&](const Place& of) { return patch.axes(of.wide(), 1); };
        for (std::uint32_t i = 0; i < patch.sides.count; ++i) {
            const Point2 from = flat(place(i));
            const Point2 to = flat(place(i + 1 == patch.sides.count ? 0 : i + 1));
            const double inward = turn(from, to, flat(at));
            if (inward * inward <
                0.04 * ((to.x - from.x) * (to.x - from.x) + (to.y - from.y) * (to.y - from.y)))
                return false;
        }
        return true;
    }

    bool add_inner_sites(Patch& patch) {
        std::array<std::array<std::uint16_t, brick_cells>, brick_cells> rows{};
        patch.inner.first = lists_.inner_sites.size();
        for (std::uint32_t site = patch.sides.count; site < patch.sites.count; ++site) {
            if (lists_.sites[first_site_ + site].line != 1U << patch.axes.along) continue;
            const Place at = place(site);
            const auto x = static_cast<std::size_t>(at[patch.axes.x]);
            const auto y = static_cast<std::size_t>(at[patch.axes.y]);
            if (x % brick_cells == 0 || y % brick_cells == 0 || !is_well_within(patch, at)) continue;
            rows[y][x] = static_cast<std::uint16_t>(site);
            ++patch.inner.count;
        }
        if (!lists_.inner_sites.fits(patch.inner.count)) return false;
        for (std::uint8_t y = 1; lists_.inner_sites.size() < patch.inner.end(); ++y) {
            for (std::uint8_t x = 1; x < brick_cells; ++x) {
                if (rows[y][x] == 0) continue;
                InnerSite inner{0, 0, 0, x, y};
                inner.follows_in_row = rows[y][x - 1U] != 0 ? 1 : 0;
                inner.follows_in_column = rows[y - 1U][x] != 0 ? 1 : 0;
                inner.site = rows[y][x] & 0x1FFFU;
                lists_.inner_sites.add(inner);
            }
        }
        return true;
    }

    static void find_cells(Patch& patch) {
        const auto range = [&](std::size_t axis) {
            const auto cell = [](float along) {
                return std::clamp(static_cast<std::int32_t>(along), 0, brick_cells - 1);
            };
            return std::pair{cell(patch.box.low[axis] - 1e-4F), cell(patch.box.high[axis] + 1e-4F)};
        };
        patch.slabs = {static_cast<std::uint8_t>(range(2).first), static_cast<std::uint8_t>(range(2).second)};
        for (std::int32_t y = range(1).first; y <= range(1).second; ++y)
            patch.columns |= std::uint64_t{(2U << range(0).second) - (1U << range(0).first)} << (8 * y);
    }

    simd::Facet facet(const Vector& normal) const {
        const auto plane = [](const Vector& unit, const Vector& through) {
            return simd::Plane{narrow(unit), static_cast<float>(dot(unit, through))};
        };
        simd::Facet facet{plane(normal, place(0).wide()), {}};
        const Corners corners = shell_.corners(face_);
        for (std::size_t i = 0; i < 3; ++i) {
            const Vector inward = normalized(cross(normal, widen(corners[(i + 1) % 3]) - widen(corners[i])));
            facet.edges[i] =
                plane(inward, solid_.lattice.in_cells(widen(corners[i])) - to_vector(first_node_));
        }
        return facet;
    }

    bool add_patch(const Polygon& whole) {
        assert(whole.count <= Patch::most_sides);
        const Vector area = area_normal(shell_.corners(face_));
        const Vector normal = normalized(area);
        const double cell = solid_.lattice.cell;
        Patch patch{.face = number_,
                    .sites = {first_site_, lists_.levels.size()},
                    .border = {lists_.borders.size()},
                    .sides = {lists_.sides.size(), static_cast<std::uint32_t>(whole.count)},
                    .box = {place(0)},
                    .face_area = static_cast<float>(length(area) / 2 / cell / cell),
                    .axes = ChartAxes(to_place(narrow(normal))),
                    .role = face_.role};
        if (!add_border(whole, patch) || !add_inner_sites(patch)) return false;
        find_cells(patch);
        for (std::size_t i = 2; i < whole.count; ++i)
            patch.volume += volume_under(place(0), place(i - 1), place(i), first_node_[2]);
        return lists_.bundled.append({solid_.bundle_of_face[number_], number_, lists_.patches.size()}) &&
               lists_.patches.append(patch) && lists_.facets.append(facet(normal));
    }

    const SolidData& solid_;
    const Shell& shell_;
    Int3 first_node_;
    std::uint32_t number_;
    const ShellFace& face_;
    FaceFrame frame_;
    const FaceCutter& cutter_;
    CutLists& lists_;
    std::uint32_t first_site_;
    bool near_anchor_ =
        face_.is_anchor && shell_.reaches_anchor_box(bounds_of(frame_.corners()), solid_.lattice.cell);
    bool ok_ = true;
};

}  // namespace

bool cut_patch(const SolidData& solid, const Int3& first_node, std::uint32_t face, CutLists& lists) noexcept {
    const FaceCutter cutter = solid.cutter_of(face);
    Polygon polygon = cutter.within(first_node, brick_cells);
    return polygon.count == 0 || PatchCutter(solid, first_node, face, cutter, lists).run(polygon);
}

}  // namespace mordant::detail
