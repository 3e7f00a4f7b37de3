#include "src/solid/shell/junctions.hpp"

#include <tuple>

#include "src/base/heap_sort.hpp"

namespace mordant::detail {
namespace {

/// A sliver can have a knot twice along its edges, and a walk round that knot may never end.
constexpr std::uint32_t most_steps = 1024;

struct Fin {
    EdgeUse use;  // If it runs back, it has material at higher angles, and otherwise at lower ones.
    std::uint32_t hull;
    double angle;
    std::uint32_t twin = no_number;  // The face with which it makes one surface.
};

class JunctionWalker {
public:
    JunctionWalker(const Mending& mending, std::span<const bool> is_junction)
        : mending_(mending), is_junction_(is_junction) {}

    bool run(KeyMap& next_knots) {
        bool has_memory = true;
        mending_.edges.for_each([&](Edge edge) {
            if (is_junction_[edge[0].low] || is_junction_[edge[0].high]) has_memory = has_memory && add(edge);
        });
        KeyMap arrivals;  // By face, and the knot that the fin ends at.
        if (!has_memory || !arrivals.reserve(fins_.size(), mending_.allocator) ||
            !next_knots.reserve(fins_.size(), mending_.allocator))
            return false;
        for (std::uint32_t i = 0; i < fins_.count(); ++i)
            arrivals[directed_edge(fins_[i].use.face(), fins_[i].use.to())] = i;
        for (const Fin& fin : fins_) {
            const std::uint32_t knot = fin.use.from();
            if (!is_junction_[knot] || fin.twin != no_number) continue;
            const Fin* arriving = &fins_[*arrivals.find(directed_edge(fin.use.face(), knot))];
            for (std::uint32_t step = 0; arriving->twin != no_number && step < most_steps; ++step)
                arriving = &fins_[*arrivals.find(directed_edge(arriving->twin, knot))];
            next_knots[directed_edge(fin.use.to(), knot)] = arriving->use.from();
        }
        return true;
    }

private:
    bool add(Edge edge) {
        if (!fins_.reserve_more(edge.size(), mending_.allocator) ||
            !open_.reserve(edge.size(), mending_.allocator))
            return false;
        for (const EdgeUse& use : edge)
            fins_.push_back({use, mending_.shell.faces[use.face()].hull, angle_round(mending_.shell, use)});
        std::span rest = std::span{fins_}.last(edge.size());
        heap_sort(rest, [](const Fin& fin) {
            return std::tuple{fin.hull, fin.angle, fin.use.runs_back, fin.use.corner};
        });
        while (!rest.empty()) {
            const std::span own{rest.begin(), std::ranges::upper_bound(rest, rest[0].hull, {}, &Fin::hull)};
            pair_up(own);
            rest = rest.subspan(own.size());
        }
        return true;
    }

    /// Two faces are one surface if material lies between them. They pair as brackets do, twice round the
    /// edge.
    void pair_up(std::span<Fin> fins) {
        open_.clear();
        for (std::size_t i = 0; i < 2 * fins.size(); ++i) {
            Fin& fin = fins[i % fins.size()];
            if (fin.use.runs_back && i < fins.size()) open_.push_back(i);
            if (fin.use.runs_back || open_.empty() || fin.twin != no_number) continue;
            fin.twin = fins[open_.back()].use.face();
            fins[open_.back()].twin = fin.use.face();
            open_.pop_back();
        }
    }

    const Mending& mending_;
    std::span<const bool> is_junction_;
    Array<Fin> fins_;
    Array<std::size_t> open_;
};

}  // namespace

bool find_ways_on(const Mending& mending, std::span<const bool> is_junction, KeyMap& next_knots) noexcept {
    return JunctionWalker(mending, is_junction).run(next_knots);
}

}  // namespace mordant::detail
