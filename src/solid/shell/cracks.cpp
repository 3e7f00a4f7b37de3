// Finds the open edges that nearly meet: end to end, as rounding leaves them, or along a T-junction.
#include <numeric>

#include "src/base/disjoint_sets.hpp"
#include "src/base/gather.hpp"
#include "src/solid/shell/point_tree.hpp"
#include "src/solid/shell/stages.hpp"

namespace mordant::detail {
namespace {

/// These keep the time linear where thousands of corners or edges lie on one another.
constexpr std::uint32_t most_neighbours = 64;
constexpr std::size_t stops_for_each_edge = 16;

class CrackFinder {
public:
    CrackFinder(Mending& mending, double diagonal)
        : mending_(mending), shell_(mending.shell), diagonal_(diagonal) {}

    /// The finest cracks close first. Their faces then show how thin the thing is, so that its two sides are
    /// not taken for a wider crack.
    bool run() {
        if (!survey()) return false;
        for (const double share : {1.0 / 256, 1.0 / 16, 1.0}) {
            bool has_welded = false;
            if (!weld(share, has_welded) || (has_welded && !(find_doubles(mending_) && survey())))
                return false;
        }
        return find_stops() && (mending_.cracks.stops.empty() || mending_.list_edges());
    }

private:
    /// Lists the open edges and their knots, and works out how far each of those may be from another.
    bool survey() {
        bool has_memory = true;
        open_.clear();
        ends_.clear();
        mending_.edges.for_each([&](Edge edge) {
            if (edge.size() % 2 != 0) has_memory = has_memory && open_.append(edge[0], mending_.allocator);
        });
        if (!has_memory || open_.empty()) return has_memory;

        const std::size_t knots = shell_.points.size();
        Array<std::uint32_t> rims;  // Disjoint sets of the knots that open edges join.
        Array<double> shortest;
        if (!rims.assign(knots, 0, mending_.allocator) ||
            !shortest.assign(knots, HUGE_VAL, mending_.allocator) ||
            !reaches_.assign(knots, 0, mending_.allocator))
            return false;
        std::iota(rims.begin(), rims.end(), 0U);
        for (const EdgeUse& use : open_) unite(rims, use.low, use.high);
        for (const EdgeUse& use : open_) {
            const Triangle corners = mending_.cracks.knots(shell_, shell_.faces[use.face()]);
            double& least = shortest[root_in(rims, use.low)];
            for (std::size_t i = 0; i < 3; ++i)
                least = std::min(least, distance(corners[i], corners[(i + 1) % 3]));
            const double hairline = std::max(distance(use.low, use.high) / 128, diagonal_ * 0x1p-14);
            for (const std::uint32_t knot : {use.low, use.high})
                reaches_[knot] = std::max(reaches_[knot], hairline);
        }
        for (std::uint32_t knot = 0; knot < knots; ++knot) {
            if (reaches_[knot] == 0) continue;
            reaches_[knot] =
                std::min(reaches_[knot], std::max(shortest[root_in(rims, knot)] / 4, diagonal_ * 0x1p-20));
            if (!ends_.append({to_array(shell_.point(knot)), knot}, mending_.allocator)) return false;
        }
        arrange_tree(ends_, mending_.jobs);
        if (!is_alone_.assign(ends_.size(), true, mending_.allocator)) return false;
        parallel_for(mending_.jobs, ends_.count(), [&](std::uint32_t i) {
            is_alone_[i] = for_each_near(ends_[i], 1, [](std::uint32_t /*knot*/) { return false; });
        });
        return true;
    }

    /// Those within a share of both one's reach and the other's, while `visit` returns true.
    bool for_each_near(const TreePoint& end, double share, FunctionRef<bool(std::uint32_t)> visit) const {
        const double reach = share * reaches_[end.number];
        return search_tree(
            ends_, {end.place(), end.place(), {reach, reach, reach}}, [&](const TreePoint& other) {
                return other.number == end.number ||
                       distance(end.number, other.number) > std::min(reach, share * reaches_[other.number]) ||
                       visit(other.number);
            });
    }

    double distance(std::uint32_t a, std::uint32_t b) const {
        return length(shell_.point(a) - shell_.point(b));
    }

    bool weld(double share, bool& has_welded) {
        Array<std::uint32_t>& stand_ins = mending_.cracks.stand_ins;
        for (std::size_t i = 0; i < ends_.size(); ++i) {
            if (is_alone_[i]) continue;
            if (stand_ins.empty()) {
                if (!stand_ins.assign(shell_.points.size(), 0, mending_.allocator)) return false;
                std::iota(stand_ins.begin(), stand_ins.end(), 0U);
            }
            std::uint32_t found = 0;
            for_each_near(ends_[i], share, [&](std::uint32_t knot) {
                unite(stand_ins, ends_[i].number, knot);
                has_welded = true;
                return ++found < most_neighbours;
            });
        }
        flatten(stand_ins);
        return true;
    }

    bool find_stops() {
        Array<Stop>& stops = mending_.cracks.stops;
        bool has_memory = true;
        const auto find = [&](std::uint32_t edge, FunctionRef<bool(const Stop&)> emit) {
            const EdgeUse& use = open_[edge];
            const Vector from = shell_.point(use.low);
            const Vector along = shell_.point(use.high) - from;
            const double reach = std::min(reaches_[use.low], reaches_[use.high]);
            const auto try_stop = [&](const TreePoint& end) {
                const double share = dot(end.place() - from, along) / dot(along, along);
                const bool is_on_it =
                    end.number != use.high && share > 0 && share < 1 &&
                    length(end.place() - from - along * share) <= std::min(reach, reaches_[end.number]);
                return !is_on_it || emit({directed_edge(use.low, use.high), share, end.number});
            };
            search_tree(ends_, {from, from + along, {reach, reach, reach}}, try_stop);
        };
        const auto take = [&](const Stop& stop) {
            has_memory = stops.append(stop, mending_.allocator);
            return has_memory && stops.size() < stops_for_each_edge * open_.size();
        };
        if (!parallel_gather<Stop>(mending_.jobs, open_.count(), mending_.allocator, find, take))
            return false;
        quick_sort(stops);
        stops.resize(stops.size() - std::ranges::unique(stops).size());
        Array<bool>& has_stops = mending_.cracks.has_stops;
        if (!has_memory ||
            !has_stops.assign(stops.empty() ? 0 : shell_.points.size(), false, mending_.allocator))
            return false;
        for (const Stop& stop : stops) has_stops[static_cast<std::uint32_t>(stop.edge >> 32U)] = true;
        return true;
    }

    Mending& mending_;
    const Shell& shell_;
    double diagonal_;
    Array<EdgeUse> open_;
    Array<TreePoint> ends_;
    Array<bool> is_alone_;   // By end: whether no other is within its whole reach.
    Array<double> reaches_;  // By knot.
};

}  // namespace

bool find_cracks(Mending& mending, double diagonal) noexcept {
    return CrackFinder(mending, diagonal).run();
}

}  // namespace mordant::detail
