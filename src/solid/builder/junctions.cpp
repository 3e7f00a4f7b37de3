#include "src/solid/builder/junctions.hpp"

namespace mordant::detail {
namespace {

/// One face's use of an edge.
struct Fin {
    std::uint32_t part;
    std::uint64_t edge;    // From its lower knot.
    double angle;          // Round the edge.
    bool runs_back;        // If so, it has material at higher angles, and otherwise at lower ones.
    std::uint32_t corner;  // Three times its face, plus the corner that the edge leaves.

    auto operator<=>(const Fin&) const = default;
};

/// From 0 to 4, in the order of the angles, and with arithmetic that every platform rounds alike.
double angle_round(const Vector& axis, const Vector& arm) {
    const Vector side = perpendicular(axis);
    const double x = dot(arm, side);
    const double y = dot(arm, cross(axis, side));
    const double share = x == 0 && y == 0 ? 0 : x / (std::abs(x) + std::abs(y));
    return y < 0 ? 3 + share : 1 - share;
}

class JunctionWalker {
public:
    JunctionWalker(const Shell& shell, std::span<const bool> is_junction, const Allocator& allocator)
        : shell_(shell), is_junction_(is_junction), allocator_(allocator) {}

    bool run(KeyMap& next_knots) {
        if (!list_fins() || !twins_.reserve(fins_.size(), allocator_) ||
            !open_.reserve(fins_.size(), allocator_) || !next_knots.reserve(fins_.size(), allocator_))
            return false;
        for (Fin* first = fins_.begin(); first != fins_.end();) {
            Fin* end = std::find_if(first, fins_.end(), [&](const Fin& fin) {
                return fin.part != first->part || fin.edge != first->edge;
            });
            pair_up({std::exchange(first, end), end});
        }
        for (const Fin& fin : fins_) {
            const std::uint32_t knot = knot_at(fin.corner, 0);
            if (!is_junction_[knot] || twins_.find(fin.corner) != nullptr) continue;
            std::uint32_t arriving = turned(fin.corner, 2);
            while (const std::uint32_t* twin = twins_.find(arriving)) arriving = turned(*twin, 2);
            next_knots[directed_edge(knot_at(fin.corner, 1), knot)] = knot_at(arriving, 0);
        }
        return true;
    }

private:
    static std::uint32_t turned(std::uint32_t corner, std::uint32_t steps) {
        return corner / 3 * 3 + (corner + steps) % 3;
    }
    std::uint32_t knot_at(std::uint32_t corner, std::uint32_t steps) const {
        return shell_.knots(shell_.faces[corner / 3])[(corner + steps) % 3];
    }

    bool list_fins() {
        const auto point = [&](std::uint32_t knot) { return widen(shell_.points[knot]); };
        for (std::uint32_t corner = 0; corner < 3 * shell_.source_faces; ++corner) {
            const ShellFace& face = shell_.faces[corner / 3];
            const auto [low, high] = std::minmax({knot_at(corner, 0), knot_at(corner, 1)});
            if ((!is_junction_[low] && !is_junction_[high]) || shell_.is_collapsed(face)) continue;
            const double angle =
                angle_round(normalized(point(high) - point(low)), point(knot_at(corner, 2)) - point(low));
            if (!fins_.append(
                    {face.part, directed_edge(low, high), angle, knot_at(corner, 0) == high, corner},
                    allocator_))
                return false;
        }
        std::ranges::sort(fins_);
        return true;
    }

    /// Two faces are one surface if material lies between them. They pair as brackets do, twice round the
    /// edge.
    void pair_up(std::span<const Fin> fins) {
        open_.clear();
        for (std::size_t i = 0; i < 2 * fins.size(); ++i) {
            const Fin& fin = fins[i % fins.size()];
            if (fin.runs_back && i < fins.size()) open_.push_back(fin.corner);
            if (fin.runs_back || open_.empty() || twins_.find(fin.corner) != nullptr) continue;
            twins_[fin.corner] = open_.back();
            twins_[open_.back()] = fin.corner;
            open_.pop_back();
        }
    }

    const Shell& shell_;
    std::span<const bool> is_junction_;
    const Allocator& allocator_;
    Array<Fin> fins_;
    KeyMap twins_;  // By corner.
    Array<std::uint32_t> open_;
};

}  // namespace

bool find_ways_on(const Shell& shell, std::span<const bool> is_junction, KeyMap& next_knots,
                  const Allocator& allocator) noexcept {
    return JunctionWalker(shell, is_junction, allocator).run(next_knots);
}

}  // namespace mordant::detail
