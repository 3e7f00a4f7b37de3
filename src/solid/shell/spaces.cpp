#include "src/solid/shell/spaces.hpp"

#include <numeric>

#include "src/base/disjoint_sets.hpp"
#include "src/base/heap_sort.hpp"

namespace mordant::detail {
namespace {

/// Faces whose angles round an edge differ by less than this lie on one another.
constexpr double least_angle = 1e-3;

bool lie_together(double angle, double other) {
    return std::abs(std::abs(angle - other) - 2) > 2 - least_angle;
}

/// Faces that agree with one another.
struct Region {
    Cone cone;
    double open_length = 0;  ///< These two are of its edges.
    double disputed_length = 0;

    /// As a module without its hidden sides, which merely touches the next.
    bool stands_alone() const { return open_length > disputed_length && volume() > 0; }
    /// 0 if it is flat.
    double volume() const {
        return std::abs(cone.about_centre()) > 1e-4 * cone.area * std::sqrt(cone.area) ? cone.about_centre()
                                                                                       : 0;
    }
};

class SpaceFinder {
public:
    SpaceFinder(const Mending& mending, std::span<const bool> is_double, Spaces& spaces)
        : mending_(mending), shell_(mending.shell), is_double_(is_double), spaces_(spaces) {}

    bool run() {
        const std::size_t count = shell_.source_faces;
        if (!start(spaces_.of_side, 2 * count) || !start(spaces_.groups, count) ||
            !start(spaces_.hulls, count) || !spaces_.is_unsure.assign(count, false, mending_.allocator))
            return false;
        bool disagrees = false;
        bool is_crowded = false;
        mending_.edges.for_each([&](Edge edge) {
            is_crowded = is_crowded || edge.size() > 2;
            if (edge.size() != 2) return;
            if (edge[0].runs_back != edge[1].runs_back)
                join(edge[0], edge[1]);
            else
                disagrees = true;
        });
        if ((disagrees && !join_disagreeing()) || (is_crowded && !join_crowded())) return false;
        for (Array<std::uint32_t>* sets : {&spaces_.of_side, &spaces_.groups, &spaces_.hulls}) flatten(*sets);
        return true;
    }

private:
    bool start(Array<std::uint32_t>& sets, std::size_t count) const {
        if (!sets.assign(count, 0, mending_.allocator)) return false;
        std::iota(sets.begin(), sets.end(), 0U);
        return true;
    }

    /// The sides that look toward higher and lower angles round an edge.
    static std::uint32_t ahead(const EdgeUse& use) { return 2 * use.face() + (use.runs_back ? 1 : 0); }
    static std::uint32_t behind(const EdgeUse& use) { return ahead(use) ^ 1U; }

    void share_space(const EdgeUse& first, const EdgeUse& second) {
        unite(spaces_.of_side, ahead(first), behind(second));
        unite(spaces_.groups, first.face(), second.face());
        unite(spaces_.hulls, first.face(), second.face());
    }

    void join(const EdgeUse& first, const EdgeUse& second) {
        share_space(first, second);
        unite(spaces_.of_side, behind(first), ahead(second));
    }

    /// To turn a face that was right makes it vanish. So open surfaces that disagree stay apart, unless they
    /// share the edge exactly and the smaller wraps round what the larger holds. A gable under a roof does
    /// neither.
    bool merely_touch(const EdgeUse& use, const Region& smaller, const EdgeUse& other,
                      const Region& larger) const {
        if ((smaller.stands_alone() && larger.stands_alone()) ||
            lie_together(angle_round(shell_, use), angle_round(shell_, other)))
            return true;
        if (smaller.open_length == 0 || larger.open_length == 0) return false;
        const auto knot = [&](const EdgeUse& of, std::uint32_t ahead) {
            return shell_.knots(shell_.faces[of.face()])[(of.corner + ahead) % 3];
        };
        const Vector arm = normalized(shell_.point(knot(use, 2)) - shell_.point(knot(use, 0)));
        const double height = dot(arm, shell_.normal(shell_.faces[other.face()]));
        return knot(use, 0) != knot(other, 0) || knot(use, 1) != knot(other, 1) ||
               (std::abs(height) > 0.1 && height * larger.volume() > 0);
    }

    bool join_disagreeing() {
        flatten(spaces_.groups);
        Array<std::uint32_t> numbers;
        Array<Region> regions;
        if (!numbers.reserve(shell_.source_faces, mending_.allocator)) return false;
        for (std::uint32_t face = 0; face < shell_.source_faces; ++face) {
            const std::uint32_t first = spaces_.groups[face];
            numbers.push_back(first == face ? regions.count() : numbers[first]);
            if (first == face && !regions.append({}, mending_.allocator)) return false;
            regions[numbers[face]].cone.add(shell_.corners(shell_.faces[face]),
                                            widen(shell_.corners(shell_.faces[first])[0]));
        }
        const auto region = [&](const EdgeUse& use) -> Region& { return regions[numbers[use.face()]]; };
        const auto disagrees = [](Edge edge) {
            return edge.size() == 2 && edge[0].runs_back == edge[1].runs_back;
        };
        mending_.edges.for_each([&](Edge edge) {
            if (edge.size() != 1 && !disagrees(edge)) return;
            const double size = length(shell_.point(edge[0].high) - shell_.point(edge[0].low));
            for (const EdgeUse& use : edge)
                (edge.size() == 1 ? region(use).open_length : region(use).disputed_length) += size;
        });
        mending_.edges.for_each([&](Edge edge) {
            if (!disagrees(edge)) return;
            const std::size_t lesser = region(edge[1]).cone.area < region(edge[0]).cone.area ? 1 : 0;
            if (merely_touch(edge[lesser], region(edge[lesser]), edge[1 - lesser], region(edge[1 - lesser])))
                return;
            // Never so that a face would have to look both ways.
            if (root_in(spaces_.groups, edge[0].face()) != root_in(spaces_.groups, edge[1].face()))
                join(edge[0], edge[1]);
        });
        return true;
    }

    bool join_crowded() {
        flatten(spaces_.of_side);
        Array<std::uint32_t> before;
        if (!before.reserve(spaces_.of_side.size(), mending_.allocator)) return false;
        for (const std::uint32_t space : spaces_.of_side) before.push_back(space);
        bool has_memory = true;
        mending_.edges.for_each([&](Edge edge) {
            has_memory = has_memory && round_.reserve(edge.size(), mending_.allocator);
            if (edge.size() <= 2 || !has_memory) return;
            list_loose(edge, before);
            join_loose();
        });
        return has_memory;
    }

    /// Leaves out the pairs with which a group closes itself. So far the two spaces of a group are its first
    /// face's two sides.
    void list_loose(Edge edge, std::span<const std::uint32_t> spaces) {
        const auto space = [&](const auto& entry) { return spaces[ahead(*entry.second)]; };
        round_.clear();
        for (const EdgeUse& use : edge) round_.push_back({0, &use});
        heap_sort(round_, [&](const auto& entry) { return std::pair{space(entry), entry.second}; });
        std::size_t loose = 0;
        for (std::size_t first = 0, end = 0; first < round_.size(); first = end) {
            while (end < round_.size() && space(round_[end]) / 2 == space(round_[first]) / 2) ++end;
            if (end == first + 2 && space(round_[first]) != space(round_[first + 1])) continue;
            for (std::size_t i = first; i < end; ++i)
                round_[loose++] = {angle_round(shell_, *round_[i].second), round_[i].second};
        }
        round_.resize(loose);
        heap_sort(round_);
    }

    /// An odd number of single faces, as where a wall stands on a floor, says nothing of which should turn.
    void join_loose() {
        const std::size_t count = round_.size();
        if (count < 2) return;
        bool has_double = false;
        bool has_tie = false;
        for (std::size_t i = 0; i < count; ++i) {
            has_double = has_double || is_double_[round_[i].second->face()];
            has_tie = has_tie || lie_together(round_[i].first, round_[(i + 1) % count].first);
        }
        const bool is_clear = !has_tie && (has_double || count % 2 == 0);
        for (std::size_t i = 0; i < count; ++i) {
            const EdgeUse& use = *round_[i].second;
            if (is_clear) share_space(use, *round_[(i + 1) % count].second);
            unite(spaces_.hulls, use.face(), round_[0].second->face());
            if (!is_clear && is_double_[use.face()]) spaces_.is_unsure[use.face()] = true;
        }
    }

    const Mending& mending_;
    const Shell& shell_;
    std::span<const bool> is_double_;
    Spaces& spaces_;
    Array<std::pair<double, const EdgeUse*>> round_;  // With their angles.
};

}  // namespace

bool find_spaces(const Mending& mending, std::span<const bool> is_double, Spaces& spaces) noexcept {
    return SpaceFinder(mending, is_double, spaces).run();
}

}  // namespace mordant::detail
