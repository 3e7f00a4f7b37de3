// Turns the faces of each group so that they all look into its largest space, or all away from it.
#include "src/base/disjoint_sets.hpp"
#include "src/solid/shell/spaces.hpp"

namespace mordant::detail {
namespace {

/// What a group's outer faces say: first those that point outward, and then those that point inward.
struct Poll {
    std::uint32_t space = no_number;  ///< The largest.
    double volume = 0;                ///< Positive if that space is outside.
    std::array<double, 2> areas{};
    std::array<double, 2> counts{};
    std::array<double, 2> two_sided{};  ///< The areas of the first copies, which have no vote.
    bool is_open = false;
    bool has_doubles = false;
    bool has_single_inner = false;

    /// A dish and a baseless crate differ only in how they face, so a crate gets the benefit of the doubt.
    bool is_inward() const {
        if (!is_open) return areas[1] > areas[0];
        return counts[1] != 0 && areas[1] >= 3 * areas[0] && counts[1] >= 3 * counts[0];
    }
};

class FaceTurner {
public:
    explicit FaceTurner(Mending& mending)
        : mending_(mending), shell_(mending.shell), count_(mending.shell.source_faces) {}

    bool run() {
        const Allocator& allocator = mending_.allocator;
        if (!is_double_.assign(count_, false, allocator) || !is_two_sided_.assign(count_, false, allocator) ||
            !lies_.assign(count_, Lie::unsure, allocator) || !should_turn_.assign(count_, false, allocator))
            return false;
        for (const Double& face : mending_.doubles) {
            is_double_[face.face] = true;
            if (face.is_reversed) is_two_sided_[face.stack] = true;
        }
        for (const Double& face : mending_.doubles) is_two_sided_[face.face] = is_two_sided_[face.stack];
        if (!find_spaces(mending_, is_double_, spaces_) || !number_hulls() || !find_largest_spaces())
            return false;
        take_votes();
        return !turn() || mending_.list_edges();
    }

private:
    bool has_edges(std::uint32_t face) const {
        return shell_.faces[face].duty == Duty::bounds &&
               !repeats_a_knot(mending_.cracks.knots(shell_, shell_.faces[face]));
    }

    /// A face of no area goes with any that it touches.
    bool attach_collapsed() {
        Array<std::uint32_t> owners;  // By knot, for eroding and kept faces.
        if (!owners.assign(2 * shell_.points.size(), no_number, mending_.allocator)) return false;
        for (const bool is_collapsed : {false, true}) {
            for (std::uint32_t face = 0; face < count_; ++face) {
                const Triangle knots = mending_.cracks.knots(shell_, shell_.faces[face]);
                if (repeats_a_knot(knots) != is_collapsed) continue;
                std::uint32_t touched = no_number;
                for (const std::uint32_t knot : knots) {
                    std::uint32_t& owner = owners[2 * knot + (is_kept(shell_.faces[face].role) ? 1 : 0)];
                    touched = std::min(touched, owner);
                    if (owner == no_number) owner = face;
                }
                if (is_collapsed && touched != no_number) unite(spaces_.hulls, face, touched);
            }
        }
        return true;
    }

    bool number_hulls() {
        for (const Double& face : mending_.doubles) unite(spaces_.hulls, face.face, face.stack);
        if (!attach_collapsed()) return false;
        flatten(spaces_.hulls);
        for (std::uint32_t number = 0; number < count_; ++number) {
            ShellFace& face = shell_.faces[number];
            const std::uint32_t first = spaces_.hulls[number];
            face.hull = first == number ? mending_.hulls.count() : shell_.faces[first].hull;
            if (first == number &&
                !mending_.hulls.append({.part = {.first_face = number}}, mending_.allocator))
                return false;
            Hull& hull = mending_.hulls[face.hull];
            ++hull.part.face_count;
            hull.is_kept = hull.is_kept && is_kept(face.role);
        }
        return true;
    }

    Poll& poll_of(std::uint32_t face) { return polls_[spaces_.groups[face]]; }

    /// Numbers the groups and the spaces from 0 on the way.
    bool find_largest_spaces() {
        Array<Cone> cones;
        Array<Vector> origins;
        if (!polls_.assign(renumber(spaces_.groups), {}, mending_.allocator) ||
            !origins.reserve(polls_.size(), mending_.allocator) ||
            !cones.assign(renumber(spaces_.of_side), {}, mending_.allocator))
            return false;
        for (std::uint32_t face = 0; face < count_; ++face) {
            const Corners corners = shell_.corners(shell_.faces[face]);
            if (spaces_.groups[face] == origins.size()) origins.push_back(widen(corners[0]));
            for (const std::uint32_t back : {0U, 1U})
                cones[spaces_.of_side[2 * face + back]].add(corners, origins[spaces_.groups[face]],
                                                            back == 0 ? 1 : -1);
        }
        for (std::uint32_t side = 0; side < 2 * count_; ++side) {
            Poll& poll = poll_of(side / 2);
            const double volume = cones[spaces_.of_side[side]].about_centre();
            if (poll.space != no_number && std::abs(volume) <= std::abs(poll.volume)) continue;
            poll.space = spaces_.of_side[side];
            poll.volume = volume;
        }
        return true;
    }

    bool points_inward(std::uint32_t face) {
        return (spaces_.of_side[2 * std::size_t{face}] == poll_of(face).space) == (poll_of(face).volume < 0);
    }

    void take_votes() {
        mending_.edges.for_each([&](Edge edge) {
            if (edge.size() == 1) poll_of(edge[0].face()).is_open = true;
        });
        for (std::uint32_t face = 0; face < count_; ++face) {
            if (!has_edges(face)) continue;
            Poll& poll = poll_of(face);
            const auto sides =
                std::ranges::count(std::span{spaces_.of_side}.subspan(2 * std::size_t{face}, 2), poll.space);
            lies_[face] = std::array{Lie::inner, Lie::outer, Lie::fin}[static_cast<std::size_t>(sides)];
            poll.has_doubles = poll.has_doubles || is_double_[face];
            poll.has_single_inner = poll.has_single_inner || (lies_[face] == Lie::inner && !is_double_[face]);
            if (lies_[face] != Lie::outer) continue;
            const std::size_t way = points_inward(face) ? 1 : 0;
            (is_two_sided_[face] ? poll.two_sided : poll.areas)[way] +=
                length(area_normal(shell_.corners(shell_.faces[face])));
            if (!is_two_sided_[face]) ++poll.counts[way];
        }
    }

    /// Doubles are left alone where the hull's objects overlap, since each copy may close another object.
    /// Returns whether the edges have changed.
    bool turn() {
        for (std::uint32_t face = 0; face < count_; ++face) {
            if (spaces_.is_unsure[face] || (poll_of(face).has_doubles && poll_of(face).has_single_inner))
                spaces_.is_unsure[spaces_.hulls[face]] = true;
        }
        bool has_turned = false;
        for (std::uint32_t face = 0; face < count_; ++face) {
            const Poll& poll = poll_of(face);
            if (poll.has_doubles && spaces_.is_unsure[spaces_.hulls[face]]) lies_[face] = Lie::unsure;
            if (lies_[face] != Lie::outer) continue;
            if (!poll.is_open && poll.two_sided[1] > poll.two_sided[0] + poll.areas[0])
                mending_.hulls[shell_.faces[face].hull].faces_inward = true;
            should_turn_[face] = points_inward(face) != poll.is_inward();
            if (!should_turn_[face] || is_double_[face]) continue;
            shell_.faces[face].turn();
            has_turned = true;
        }
        settle_doubles(mending_, lies_, should_turn_);
        return has_turned || !mending_.doubles.empty();
    }

    Mending& mending_;
    Shell& shell_;
    std::uint32_t count_;
    Spaces spaces_;
    Array<Poll> polls_;      // By group.
    Array<bool> is_double_;  // By face, as are the rest.
    Array<bool> is_two_sided_;
    Array<Lie> lies_;
    Array<bool> should_turn_;
};

}  // namespace

bool turn_faces(Mending& mending) noexcept {
    return FaceTurner(mending).run();
}

}  // namespace mordant::detail
