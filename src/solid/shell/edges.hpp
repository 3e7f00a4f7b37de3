// Which faces meet along which edges, as if the mesh had no cracks.
#pragma once

#include "src/solid/shell/shell.hpp"

namespace mordant::detail {

constexpr std::uint64_t directed_edge(std::uint32_t from, std::uint32_t to) noexcept {
    return std::uint64_t{from} << 32U | to;
}

/// A knot that lies along an open edge, as the stem of a T does on its bar.
struct Stop {
    std::uint64_t edge;  ///< From its lower knot.
    double along;
    std::uint32_t knot;

    auto operator<=>(const Stop&) const = default;
};

/// How the mesh's cracks close. No vertex moves: these only say which edges count as one.
struct Cracks {
    Array<std::uint32_t> stand_ins;  ///< For each knot, the lowest of those that count as one. Or empty.
    Array<Stop> stops;               ///< In order, and between stand-ins.
    Array<bool> has_stops;           ///< For each knot: whether any are on an edge from it. Or empty.

    bool empty() const noexcept { return stand_ins.empty() && stops.empty(); }
    std::uint32_t stand_in(std::uint32_t knot) const noexcept {
        return stand_ins.empty() ? knot : stand_ins[knot];
    }
    Triangle knots(const Shell& shell, const ShellFace& face) const noexcept {
        const auto [a, b, c] = shell.knots(face);
        return {stand_in(a), stand_in(b), stand_in(c)};
    }
    std::span<const Stop> stops_between(std::uint32_t a, std::uint32_t b) const noexcept {
        if (has_stops.empty() || !has_stops[std::min(a, b)]) return {};
        const auto found =
            std::ranges::equal_range(stops, directed_edge(std::min(a, b), std::max(a, b)), {}, &Stop::edge);
        return {found.begin(), found.end()};
    }
};

/// One face's use of an edge.
struct EdgeUse {
    std::uint32_t low;
    std::uint32_t high;
    std::uint32_t corner;  ///< Three times its face, plus the corner that the face's edge leaves.
    bool runs_back;        ///< From the high knot to the low one.
    bool is_kept;

    std::uint32_t face() const noexcept { return corner / 3; }
    std::uint32_t from() const noexcept { return runs_back ? high : low; }
    std::uint32_t to() const noexcept { return runs_back ? low : high; }
};

/// The uses of one edge.
using Edge = std::span<const EdgeUse>;

class EdgeTable {
public:
    /// Of the source's faces that bound something. Returns false when there is no memory.
    [[nodiscard]] bool build(const Shell& shell, const Cracks& cracks, const Allocator& allocator,
                             const JobSystem& jobs) noexcept;

    /// The same, where some faces have only ceased to bound anything.
    void drop_idle(const Shell& shell) noexcept {
        const auto is_idle = [&](const EdgeUse& use) { return shell.faces[use.face()].duty != Duty::bounds; };
        uses_.resize(uses_.size() - std::ranges::remove_if(uses_, is_idle).size());
    }

    /// Calls `visit(edge)` for each. Kept and eroding faces that merely touch, as a door and its frame, have
    /// separate edges. They share one where each would leave it open.
    template <class Visit>
    void for_each(const Visit& visit) const {
        for (const EdgeUse* first = uses_.begin(); first != uses_.end();) {
            const EdgeUse* end = first + 1;
            while (end != uses_.end() && end->high == first->high && end->low == first->low) ++end;
            const EdgeUse* kept = std::find_if(first, end, [](const EdgeUse& use) { return use.is_kept; });
            if ((kept - first) % 2 != 0 && (end - kept) % 2 != 0) kept = end;
            if (first != kept) visit(Edge{first, kept});
            if (kept != end) visit(Edge{kept, end});
            first = end;
        }
    }

private:
    Array<EdgeUse> uses_;
};

/// Where a face lies round an edge: from 0 to 4, in the order of the angles. A face that runs back has its
/// front toward the lower angles.
double angle_round(const Shell& shell, const EdgeUse& use) noexcept;

}  // namespace mordant::detail
