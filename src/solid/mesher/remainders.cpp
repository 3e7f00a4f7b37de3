// A face's remainder is all of it but the patches that bricks have taken. It is far from any rim, so its only
// vertices are the face's corners and those of taken patches.
#include "src/base/heap_sort.hpp"
#include "src/solid/mesher/mesher.hpp"

namespace mordant::detail {
namespace {

using NamedEdge = Halver::Edge;

/// The bricks' planes cut the way round a face into stretches. A point on that way is named by how many come
/// before it, and one within the face by its two planes, which gives a larger number.
class Remainder {
public:
    Remainder(const SolidData& solid, std::uint32_t face, bool has_fallen, MesherLists& lists)
        : solid_(solid),
          face_(face),
          frame_(solid.shell, face),
          has_fallen_(has_fallen),
          lists_(lists),
          points_(lists.remainder_points),
          edges_(lists.halver.edges) {
        const Polygon whole = solid.cutter_of(face).whole();
        for (std::size_t i = 0; i < 3; ++i)
            corner_bricks_[i] = first_node_of(brick_key(TetPlace(whole.points[i].levels).cell));
        for (std::size_t i = 0; i < 3; ++i) firsts_[i + 1] = stretch_in(i, corner_bricks_[(i + 1) % 3]) + 1;
    }

    bool draw(std::span<const MarkedPatch> marked) {
        clear_all(points_, edges_);
        if (!all_fit(2 * Patch::most_sides * marked.size() + 3, points_, edges_)) return false;
        for (std::size_t i = 0; i < 3; ++i)
            points_.add({firsts_[i], frame_.weights_of_corner(i), true, false});
        for (const MarkedPatch& patch : marked) add_patch(patch);
        merge_points();
        cancel_edges();
        add_source_edges();
        return edges_.empty() ||
               (fill_chart() && lists_.chart.refine(0) && lists_.tile.add(solid_, face_, lists_.chart));
    }

private:
    /// Of the edge from a corner, in the brick with this first node.
    std::uint32_t stretch_in(std::size_t corner, const Int3& first_node) const {
        const auto [x, y, z] = minus(first_node, corner_bricks_[corner]);
        return firsts_[corner] +
               static_cast<std::uint32_t>((std::abs(x) + std::abs(y) + std::abs(z)) / brick_cells);
    }

    std::uint32_t name_between(const PatchSide& arriving, const PatchSide& leaving,
                               const Int3& first_node) const {
        if (leaving.is_source_edge()) return stretch_in(leaving.carrier - PatchSide::source_edge, first_node);
        if (arriving.is_source_edge())
            return stretch_in(arriving.carrier - PatchSide::source_edge, first_node) + 1;
        const auto plane = [&](const PatchSide& side) {
            const std::uint32_t axis = side.carrier / 2U;
            return (axis + 1) << 12U |
                   (static_cast<std::uint32_t>(first_node[axis] / brick_cells) + side.carrier % 2U);
        };
        const auto [lower, upper] = std::minmax({plane(arriving), plane(leaving)});
        return lower << 16U | upper;
    }

    void add_patch(const MarkedPatch& marked) {
        const auto& [face, brick, number, mark] = marked;
        const Patch& patch = brick->patches[number];
        const std::span sides = patch.sides.of(brick->sides);
        const auto point_at = [&, of = brick](std::size_t corner, bool is_used, bool starts_stretch) {
            corner %= sides.size();
            const std::uint32_t name = name_between(sides[(corner == 0 ? sides.size() : corner) - 1],
                                                    sides[corner], first_node_of(of->key));
            points_.add({name, of->weights[patch.sites.first + corner].all(), is_used, starts_stretch});
            return name;
        };
        for (std::size_t i = 0; i < sides.size(); ++i) {
            if (sides[i].is_source_edge()) {
                const bool is_used = mark.is_taken() || mark.has_new_corners(i);
                point_at(i, is_used, mark.is_taken() != has_fallen_);
                point_at(i + 1, is_used, false);
            } else if (mark.is_far(i)) {
                const std::uint32_t from = point_at(i + 1, true, false);
                edges_.add({from, point_at(i, true, false)});
            }
        }
    }

    void merge_points() {
        heap_sort(points_, &RemainderPoint::name);
        std::uint32_t count = 0;
        for (const RemainderPoint point : points_) {
            if (count == 0 || points_[count - 1].name != point.name) points_[count++] = point;
            RemainderPoint& merged = points_[count - 1];
            merged.is_used = merged.is_used || point.is_used;
            merged.starts_stretch = merged.starts_stretch || point.starts_stretch;
        }
        points_.resize(static_cast<std::size_t>(
            std::remove_if(points_.begin(), points_.begin() + count,
                           [](const RemainderPoint& point) { return !point.is_used; }) -
            points_.begin()));
    }

    /// A side between two taken patches comes once from each.
    void cancel_edges() {
        const auto ends = [](const NamedEdge& edge) { return std::minmax({edge[0], edge[1]}); };
        heap_sort(edges_, ends);
        std::uint32_t count = 0;
        for (const NamedEdge edge : edges_) {
            if (count != 0 && ends(edges_[count - 1]) == ends(edge))
                --count;
            else
                edges_[count++] = edge;
        }
        edges_.resize(count);
    }

    void add_source_edges() {
        for (std::uint32_t i = 0; i < points_.size() && points_[i].name < firsts_[3]; ++i) {
            const bool is_last = i + 1 == points_.size() || points_[i + 1].name >= firsts_[3];
            if (points_[i].starts_stretch == has_fallen_)
                edges_.add({points_[i].name, is_last ? 0 : points_[i + 1].name});
        }
    }

    bool fill_chart() {
        Chart& chart = lists_.chart;
        chart.clear();
        if (!chart.points.fits(points_.size())) return false;
        const Corners& corners = frame_.corners();
        const ChartAxes axes(to_place(narrow(solid_.shell.normal(solid_.shell.faces[face_]))));
        const double scale = 1 / longest_edge(corners);
        for (const RemainderPoint& point : points_) {
            const Vector arm = (widen(corners[1]) - widen(corners[0])) * point.weights[1] +
                               (widen(corners[2]) - widen(corners[0])) * point.weights[2];
            chart.points.add({axes(arm, scale), point.weights, rim_band});
        }
        for (NamedEdge& edge : edges_) {
            for (std::uint32_t& end : edge)
                end = static_cast<std::uint32_t>(
                    std::ranges::lower_bound(points_, end, {}, &RemainderPoint::name) - points_.begin());
        }
        const Lattice& lattice = solid_.lattice;
        return lists_.halver.fill(
            chart, lists_.outline,
            {axes(lattice.origin - widen(corners[0]), scale), brick_cells * lattice.cell * scale});
    }

    const SolidData& solid_;
    std::uint32_t face_;
    FaceFrame frame_;
    bool has_fallen_;
    MesherLists& lists_;
    Scratch<RemainderPoint>& points_;
    Scratch<NamedEdge>& edges_;
    std::array<Int3, 3> corner_bricks_{};
    std::array<std::uint32_t, 4> firsts_{};  // The first stretch of each edge, and then their count.
};

bool draw_whole_face(const SolidData& solid, std::uint32_t number, TileWriter& tile) {
    const ShellFace& face = solid.shell.faces[number];
    if (!tile.start_row(solid.shell.submesh(face), solid.shell.submesh(face), face.encloses) ||
        !tile.fits(3, 1))
        return false;
    Triangle corners{};
    for (std::size_t i = 0; i < 3; ++i) {
        const Wedge& wedge = solid.shell.wedges[face.wedges[i]];
        corners[i] = tile.outer_vertex({wedge.submesh, {wedge.vertex, wedge.vertex, wedge.vertex}, {1, 0, 0}},
                                       solid.rim_limit(), [&] { return solid.shell.points[wedge.knot]; });
    }
    tile.add(corners);
    return true;
}

/// Takes those of one face off the front.
std::span<const MarkedPatch> take_marked(std::span<const MarkedPatch>& rest, std::uint32_t face) {
    std::size_t count = 0;
    while (count < rest.size() && rest[count].face == face) ++count;
    return std::exchange(rest, rest.subspan(count)).first(count);
}

/// Most small faces are, once a rim is near.
bool is_all_taken(std::span<const MarkedPatch> marked) {
    return std::ranges::all_of(
        marked, [](const MarkedPatch& patch) { return patch.mark.bits == PatchMark::taken_bit; });
}

}  // namespace

std::optional<std::size_t> draw_bundle(const SolidData& solid, const Bundle& bundle, MesherLists& lists,
                                       Shelf& shelf) noexcept {
    lists.tile.start(false);
    std::ranges::sort(lists.marked, {}, &MarkedPatch::face);
    std::span<const MarkedPatch> rest = lists.marked;
    TileBlock head;
    for (const std::uint32_t face : bundle.faces.of(solid.bundled_faces)) {
        const std::span marked = take_marked(rest, face);
        if (!is_shown(solid.shell.faces[face], false)) {
            if (!marked.empty()) head.hides_damage = 1;
        } else if (marked.empty()) {
            if (!draw_whole_face(solid, face, lists.tile)) return {};
        } else if (!is_all_taken(marked) && !Remainder(solid, face, false, lists).draw(marked)) {
            return {};
        }
    }
    return lists.tile.write(solid, head, shelf);
}

std::optional<std::size_t> draw_fallen_faces(const SolidData& solid, MesherLists& lists,
                                             Shelf& shelf) noexcept {
    lists.tile.start(true);
    std::ranges::sort(lists.marked, {}, &MarkedPatch::face);
    for (std::span<const MarkedPatch> rest = lists.marked; !rest.empty();) {
        const std::uint32_t face = rest[0].face;
        const std::span marked = take_marked(rest, face);
        const ShellFace& of = solid.shell.faces[face];
        if (!is_shown(of, true) || is_all_taken(marked)) continue;
        const bool is_whole =
            !lists.tile.is_drawn_as_cap(of.role) &&
            std::ranges::all_of(marked, [](const MarkedPatch& patch) { return patch.mark.bits == 0; });
        if (!(is_whole ? draw_whole_face(solid, face, lists.tile)
                       : Remainder(solid, face, true, lists).draw(marked)))
            return {};
    }
    return lists.tile.write(solid, {}, shelf);
}

}  // namespace mordant::detail
