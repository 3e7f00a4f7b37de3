// Traces the loops of open edges round each hull's openings.
#include <tuple>

#include "src/base/heap_sort.hpp"
#include "src/solid/shell/fill.hpp"
#include "src/solid/shell/junctions.hpp"

namespace mordant::detail {
namespace {

class OpeningTracer {
public:
    explicit OpeningTracer(Mending& mending)
        : mending_(mending), shell_(mending.shell), allocator_(mending.allocator) {}

    bool run(Filler& filler) { return list_open_edges() && study_junctions() && trace_openings(filler); }

private:
    /// Those that a hull runs along more often one way than the other.
    bool list_open_edges() {
        Array<std::tuple<std::uint32_t, bool, const EdgeUse*>> uses;
        bool has_memory = true;
        mending_.edges.for_each([&](Edge edge) {
            if (edge.size() == 2 && edge[0].runs_back != edge[1].runs_back &&
                shell_.faces[edge[0].face()].hull == shell_.faces[edge[1].face()].hull)
                return;
            uses.clear();
            has_memory = has_memory && uses.reserve(edge.size(), allocator_) &&
                         open_.reserve_more(edge.size(), allocator_);
            if (!has_memory) return;
            for (const EdgeUse& use : edge)
                uses.push_back({shell_.faces[use.face()].hull, use.runs_back, &use});
            heap_sort(uses);
            const std::size_t first = open_.size();
            for (const auto& [hull, runs_back, use] : uses) {
                if (open_.size() != first && open_.back().hull == hull && open_.back().from == use->from())
                    open_.pop_back();
                else
                    open_.push_back({hull, use->to(), use->from(), use->corner});
            }
        });
        quick_sort(open_);
        return has_memory;
    }

    bool study_junctions() {
        Array<bool> is_junction;
        for (std::size_t i = 1; i < open_.size(); ++i) {
            if (open_[i].hull != open_[i - 1].hull || open_[i].from != open_[i - 1].from) continue;
            if (is_junction.empty() && !is_junction.assign(shell_.points.size(), false, allocator_))
                return false;
            is_junction[open_[i].from] = true;
        }
        return is_junction.empty() || find_ways_on(mending_, is_junction, next_knots_);
    }

    /// Brings the edge that should follow `last` to the front of those that are left at its knot. Any choice
    /// closes the hull, so it looks only among the first few.
    void prefer(const OpenEdge& last, OpenEdge* left) {
        const std::uint32_t* next = next_knots_.find(directed_edge(last.from, last.to));
        const std::span few{left, std::min<std::size_t>(static_cast<std::size_t>(open_.end() - left), 32)};
        const auto found = std::ranges::find_if(few, [&](const OpenEdge& edge) {
            return next != nullptr && edge.hull == last.hull && edge.from == last.to && edge.to == *next;
        });
        if (found != few.end()) std::swap(*left, *found);
    }

    /// As many open edges leave each knot as reach it, so a walk always comes back to one that it has seen.
    bool trace_openings(Filler& filler) {
        Array<std::uint32_t> taken;  // Of the edges that leave a knot, at the first of them.
        Array<std::uint32_t> place_in_path;
        Array<OpenEdge> path;
        if (!taken.assign(open_.size(), 0, allocator_) || !path.reserve(open_.size(), allocator_) ||
            !place_in_path.assign(open_.empty() ? 0 : shell_.points.size(), no_number, allocator_))
            return false;
        const auto take_from = [&](std::uint32_t hull, std::uint32_t knot,
                                   const OpenEdge* last) -> const OpenEdge* {
            OpenEdge* first = std::ranges::lower_bound(open_, OpenEdge{hull, knot, 0, 0});
            std::uint32_t& count = taken[static_cast<std::size_t>(first - open_.begin())];
            OpenEdge* edge = first + count;
            if (edge == open_.end() || edge->hull != hull || edge->from != knot) return nullptr;
            if (last != nullptr) prefer(*last, edge);
            ++count;
            return edge;
        };
        for (const OpenEdge& start : open_) {
            for (const OpenEdge* edge = take_from(start.hull, start.from, nullptr); edge != nullptr;
                 edge = take_from(start.hull, edge->to, edge)) {
                place_in_path[edge->from] = path.count();
                path.push_back(*edge);
                const std::uint32_t first = place_in_path[edge->to];
                if (first == no_number) continue;
                const auto loop = std::span{path}.subspan(first);
                for (const OpenEdge& passed : loop) place_in_path[passed.from] = no_number;
                if (!filler.fill(loop)) return false;
                path.resize(first);
            }
        }
        return true;
    }

    Mending& mending_;
    const Shell& shell_;
    const Allocator& allocator_;
    KeyMap next_knots_;
    Array<OpenEdge> open_;
};

}  // namespace

bool fill_openings(Mending& mending, const Bounds& bounds) noexcept {
    Filler filler(mending, bounds);
    return OpeningTracer(mending).run(filler);
}

}  // namespace mordant::detail
