#include "src/solid/support/ties.hpp"

#include <numeric>

#include "src/base/disjoint_sets.hpp"
#include "src/base/heap_sort.hpp"
#include "src/solid/support/gap.hpp"
#include "src/solid/windings.hpp"

namespace mordant::detail {
namespace {

/// Some of an anchor must lie in the anchor box itself, and not only some of its bounds.
bool surely_holds(const SolidData& solid, const ShellFace& face) {
    const Shell& shell = solid.shell;
    if (!shell.is_in_tiles(face) || !(face.is_anchor || is_kept(face.role))) return false;
    if (is_kept(face.role) || !shell.anchor_box) return true;
    Clipped rest(shell.corners(face));
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const double slack = solid.lattice.cell / 65;
        const double low = std::max(shell.anchor_box->low[axis], solid.bounds.low[axis]) - slack;
        const double high = std::min(shell.anchor_box->high[axis], solid.bounds.high[axis]) + slack;
        rest.keep_below([&](const Vector& at) { return low - to_array(at)[axis]; });
        rest.keep_below([&](const Vector& at) { return to_array(at)[axis] - high; });
    }
    return rest.count != 0;
}

/// A spanning tree of the least length, by Borůvka's method. All is in cells.
class Tier {
public:
    Tier(const SolidData& solid, Ties& ties)
        : solid_(solid), shell_(solid.shell), allocator_(solid.allocator()), ends_(ties.ends) {}

    bool run(const JobSystem& jobs) {
        if (!list_bodies() || !allocate(face_boxes_, shell_.faces.size(), allocator_)) return false;
        parallel_for(jobs, shell_.faces.count(),
                     [this](std::uint32_t face) { face_boxes_[face] = bounds_of(corners_of(face)); });
        for (const std::uint32_t body : tree_.numbers()) join_touching(body);
        while (ok_ && join_nearest()) {
        }
        return ok_ && sort_ends();
    }

private:
    struct Listed {
        Stretch faces;
        BoxTree tree;
    };
    struct Link {
        Gap gap;
        std::array<std::uint32_t, 2> faces{no_number, no_number};
        bool is_inside = false;  // The second place lies within its body, and not on that face.
    };

    Bounds box_of(std::uint32_t body) const { return in_cells(solid_.lattice, solid_.bodies[body].bounds); }
    Corners corners_of(std::uint32_t face) const {
        return in_cells(solid_.lattice, shell_.corners(shell_.faces[face]));
    }

    /// Set 0 is the ground.
    std::uint32_t set_of(std::uint32_t body) { return root_in(sets_, body + 1); }

    bool list_bodies() {
        Array<BoxedItem> boxes;
        if (!sets_.assign(solid_.bodies.size() + 1, 0, allocator_) ||
            !bodies_.reserve(solid_.bodies.size(), allocator_) ||
            !faces_.reserve(shell_.faces.size(), allocator_))
            return false;
        std::iota(sets_.begin(), sets_.end(), 0U);
        bodies_.resize(solid_.bodies.size());
        for (const ShellFace& face : shell_.faces) {
            if (!shell_.is_in_tiles(face)) continue;
            ++bodies_[face.body].faces.count;
            if (surely_holds(solid_, face)) unite(sets_, 0, face.body + 1);
        }
        for (std::uint32_t body = 0; body < bodies_.count(); ++body) {
            Stretch& own = bodies_[body].faces;
            own.first = faces_.count();
            faces_.resize(own.end());
            if (std::exchange(own.count, 0) != 0 && !boxes.append({box_of(body), body}, allocator_))
                return false;
        }
        for (std::uint32_t number = 0; number < shell_.faces.count(); ++number) {
            Stretch& own = bodies_[shell_.faces[number].body].faces;
            if (shell_.is_in_tiles(shell_.faces[number])) faces_[own.first + own.count++] = number;
        }
        return tree_.build(boxes, allocator_);
    }

    const BoxTree& tree_of(std::uint32_t body) {
        Listed& listed = bodies_[body];
        if (!listed.tree.numbers().empty()) return listed.tree;
        Array<BoxedItem> boxes;
        for (const std::uint32_t face : listed.faces.of(faces_))
            ok_ = ok_ && boxes.append({face_boxes_[face], face}, allocator_);
        ok_ = ok_ && listed.tree.build(boxes, allocator_);
        return listed.tree;
    }

    /// Looks for a shorter link, and stops at one that is short `enough`.
    void shorten(Link& link, std::uint32_t from, std::uint32_t to, double enough) {
        if (bodies_[from].faces.count > bodies_[to].faces.count) std::swap(from, to);
        const Bounds goal = box_of(to);
        double square = link.gap.distance * link.gap.distance;  // Of the reach.
        for (const std::uint32_t face : bodies_[from].faces.of(faces_)) {
            const Bounds& box = face_boxes_[face];
            if (!ok_ || square < 0) return;
            if (squared_distance(box, goal) >= square) continue;
            const Corners own = corners_of(face);
            const auto try_face = [&](std::uint32_t other) {
                if (squared_distance(box, face_boxes_[other]) >= square) return;
                const Corners theirs = corners_of(other);
                const double reach = link.gap.distance;
                if (is_clear_of(own, theirs, reach) || is_clear_of(theirs, own, reach)) return;
                const Gap gap = gap_between(own, theirs);
                if (gap.distance >= reach) return;
                link = {gap, {face, other}};
                square = gap.distance <= enough ? -1 : gap.distance * gap.distance;
            };
            const BoxTree& tree = tree_of(to);
            if (ok_)
                tree.search(
                    square, [&](const Bounds& other) { return squared_distance(box, other); }, try_face);
        }
    }

    /// For a body whose surface touches none of another's.
    void try_inside(Link& link, std::uint32_t inner, std::uint32_t outer) const {
        const std::uint32_t face = faces_[bodies_[inner].faces.first];
        const Vector place = place_on(corners_of(face), {1.0 / 3, 1.0 / 3, 1.0 / 3});
        if (squared_distance(box_of(outer), place) == 0 &&
            winding_at(solid_, solid_.lattice.in_mesh(place),
                       [&](const ShellFace& of) { return of.body == outer; }) != 0)
            link = {{0, {place, place}}, {face, faces_[bodies_[outer].faces.first]}, true};
    }

    void join_touching(std::uint32_t body) {
        const Bounds box = box_of(body);
        double reach = set_of(body) == 0 ? -1 : touch_gap;
        const auto try_body = [&](std::uint32_t other) {
            if (set_of(other) == set_of(body) || distance_between(box, box_of(other)) > reach) return;
            Link link{{touch_gap}};
            shorten(link, body, other, touch_gap);
            for (const auto& [inner, outer] : {std::pair{body, other}, {other, body}}) {
                if (link.faces[0] == no_number) try_inside(link, inner, outer);
            }
            tie(link);
            if (set_of(body) == 0) reach = -1;
        };
        tree_.search(reach, [&](const Bounds& other) { return distance_between(box, other); }, try_body);
    }

    /// Ties each set but the ground to the nearest other. Returns whether there was any.
    bool join_nearest() {
        ok_ = links_.assign(sets_.size(), {}, allocator_);
        for (const std::uint32_t body : tree_.numbers()) {
            if (!ok_ || set_of(body) == 0) continue;
            const Bounds box = box_of(body);
            Link& link = links_[set_of(body)];
            tree_.search(
                link.gap.distance, [&](const Bounds& other) { return distance_between(box, other); },
                [&](std::uint32_t other) {
                    if (set_of(other) != set_of(body)) shorten(link, body, other, 0);
                });
        }
        bool has_any = false;
        for (const Link& link : links_) has_any = tie(link) || has_any;
        return has_any;
    }

    /// A place on a brick's border may round into one that has nothing of its face.
    TieEnd end_at(std::uint32_t number, const Vector& place, bool is_inside) const {
        const ShellFace& face = shell_.faces[number];
        const auto first_of = [&](const Vector& at) {
            Int3 cell = cell_at(at);
            for (std::size_t axis = 0; axis < 3; ++axis)
                cell[axis] = std::clamp(cell[axis], 0, solid_.lattice.cells[axis] - 1) & -brick_cells;
            return cell;
        };
        Int3 first = first_of(place);
        for (std::uint32_t corner = 0; corner < 8 && !is_inside; ++corner) {
            if (solid_.cutter_of(number).within(first, brick_cells).count != 0) break;
            first = first_of(place + (way_along(corner).wide() - Vector{0.5, 0.5, 0.5}) * 0x1p-5);
        }
        return {brick_key(first), face.body, is_inside ? Stuff::volumes : stuff_of(face.role),
                place - to_vector(first), no_number};
    }

    bool tie(const Link& link) {
        if (link.faces[0] == no_number) return false;
        const std::array faces{shell_.faces[link.faces[0]], shell_.faces[link.faces[1]]};
        if (set_of(faces[0].body) == set_of(faces[1].body)) return false;
        unite(sets_, faces[0].body + 1, faces[1].body + 1);
        const std::uint32_t first = ends_.count();
        for (std::uint32_t i = 0; i < 2; ++i) {
            if (!erodes(faces[i].role)) continue;
            TieEnd end = end_at(link.faces[i], link.gap.places[i], link.is_inside && i == 1);
            if (erodes(faces[1 - i].role)) end.other = first + 1 - i;
            ok_ = ok_ && ends_.append(end, allocator_);
        }
        return true;
    }

    bool sort_ends() {
        Array<std::uint64_t> order;
        Array<std::uint32_t> places;
        Array<TieEnd> sorted;
        if (!order.reserve(ends_.size(), allocator_) || !places.assign(ends_.size(), 0, allocator_) ||
            !sorted.assign(ends_, allocator_))
            return false;
        for (std::uint32_t i = 0; i < ends_.count(); ++i) order.push_back(vertex_key(ends_[i].brick, i));
        heap_sort(order);
        for (std::uint32_t i = 0; i < ends_.count(); ++i) places[static_cast<std::uint32_t>(order[i])] = i;
        for (std::uint32_t i = 0; i < ends_.count(); ++i) {
            TieEnd& end = sorted[places[i]] = ends_[i];
            if (end.other != no_number) end.other = places[end.other];
        }
        ends_ = std::move(sorted);
        return true;
    }

    const SolidData& solid_;
    const Shell& shell_;
    const Allocator& allocator_;
    Array<TieEnd>& ends_;
    Buffer<Bounds> face_boxes_;
    Array<Listed> bodies_;
    Array<std::uint32_t> faces_;  // By body.
    BoxTree tree_;                // Of the bodies.
    Array<std::uint32_t> sets_;
    Array<Link> links_;  // By set.
    bool ok_ = true;
};

}  // namespace

bool has_any_hold(const SolidData& solid) noexcept {
    return std::ranges::any_of(solid.shell.faces,
                               [&](const ShellFace& face) { return surely_holds(solid, face); });
}

bool tie_bodies(const SolidData& solid, const JobSystem& jobs) noexcept {
    {
        const SpinLock::Hold hold(solid.lock);
        if (solid.ties) return true;
    }
    auto ties = Owned<Ties>::make(solid.allocator());
    if (!ties || (solid.bodies.size() > 1 && solid.map.count() != 0 && !Tier(solid, *ties).run(jobs)))
        return false;
    const SpinLock::Hold hold(solid.lock);
    if (!solid.ties) solid.ties = std::move(ties);  // Another thread may have made the same meanwhile.
    return true;
}

}  // namespace mordant::detail
