// Closes each crack with slivers that are never drawn, from a face's own edge to the one that stands in for
// it.
#include "src/base/heap_sort.hpp"
#include "src/solid/shell/stages.hpp"

namespace mordant::detail {
namespace {

struct MovedEdge {
    std::uint32_t hull;
    std::uint64_t edge;  // From its lower knot.
    bool runs_back;
    std::uint32_t corner;

    auto operator<=>(const MovedEdge&) const = default;
};

class Bridger {
public:
    explicit Bridger(Mending& mending) : mending_(mending), shell_(mending.shell), cracks_(mending.cracks) {}

    /// Two faces that share an edge exactly need no bridge.
    bool run() {
        Array<MovedEdge> moved;
        if (!list(moved)) return false;
        for (const MovedEdge* first = moved.begin(); first != moved.end();) {
            const MovedEdge* end = std::find_if(
                first, std::as_const(moved).end(),
                [&](const MovedEdge& edge) { return edge.hull != first->hull || edge.edge != first->edge; });
            const MovedEdge* next = end;
            for (; first != end && !first->runs_back && end[-1].runs_back; ++first) --end;
            if (!std::all_of(first, end, [&](const MovedEdge& edge) { return bridge(edge); })) return false;
            first = next;
        }
        return true;
    }

private:
    bool list(Array<MovedEdge>& moved) const {
        for (std::uint32_t corner = 0; corner < 3 * shell_.source_faces; ++corner) {
            const ShellFace& face = shell_.faces[corner / 3];
            if (face.duty != Duty::bounds || shell_.is_collapsed(face)) continue;
            const std::uint32_t from = shell_.knots(face)[corner % 3];
            const std::uint32_t to = shell_.knots(face)[(corner + 1) % 3];
            const bool stays = cracks_.stand_in(from) == from && cracks_.stand_in(to) == to &&
                               cracks_.stops_between(from, to).empty();
            const std::uint64_t edge = directed_edge(std::min(from, to), std::max(from, to));
            if (!stays && !moved.append({face.hull, edge, from > to, corner}, mending_.allocator))
                return false;
        }
        quick_sort(moved);
        return true;
    }

    bool bridge(const MovedEdge& edge) {
        const Triangle own = shell_.faces[edge.corner / 3].wedges;
        const std::uint32_t from = own[edge.corner % 3];
        const std::uint32_t to = own[(edge.corner + 1) % 3];
        const std::uint32_t first = cracks_.stand_in(shell_.wedges[from].knot);
        const std::uint32_t last = cracks_.stand_in(shell_.wedges[to].knot);
        const std::span stops = cracks_.stops_between(first, last);
        path_.clear();
        if (!path_.reserve(stops.size() + 2, mending_.allocator) ||
            !shell_.wedges.reserve_more(stops.size() + 2, mending_.allocator) ||
            !shell_.faces.reserve_more(stops.size() + 2, mending_.allocator))
            return false;
        path_.push_back(shell_.wedge_like(from, first));
        for (std::size_t i = 0; i < stops.size(); ++i) {
            const Stop& stop = stops[first < last ? i : stops.size() - 1 - i];
            path_.push_back(shell_.wedge_like((stop.along < 0.5) == (first < last) ? from : to, stop.knot));
        }
        path_.push_back(shell_.wedge_like(to, last));

        add(edge.hull, {to, from, path_[0]});
        add(edge.hull, {to, path_[0], path_.back()});
        // In doubling steps, which keeps the slivers short.
        const std::size_t end = path_.size() - 1;
        for (std::size_t step = 1; step < end; step *= 2) {
            for (std::size_t i = 0; i + step < end; i += 2 * step)
                add(edge.hull, {path_[i], path_[i + step], path_[std::min(i + 2 * step, end)]});
        }
        return true;
    }

    void add(std::uint32_t hull, const Triangle& wedges) {
        const ShellFace sliver{.wedges = wedges, .hull = hull, .role = Role::fill};
        if (shell_.is_collapsed(sliver)) return;
        shell_.faces.push_back(sliver);
        const Corners corners = shell_.corners(sliver);
        double& gap = mending_.hulls[hull].gap;
        gap = std::max(gap, length(area_normal(corners)) / longest_edge(corners));
    }

    Mending& mending_;
    Shell& shell_;
    const Cracks& cracks_;
    Array<std::uint32_t> path_;  // The wedges of the edge that stands in.
};

}  // namespace

bool bridge_cracks(Mending& mending) noexcept {
    return mending.cracks.empty() || Bridger(mending).run();
}

}  // namespace mordant::detail
