#include "src/solid/shell/edges.hpp"

#include <numeric>
#include <tuple>

namespace mordant::detail {
namespace {

template <class Visit>
void for_each_use(const Shell& shell, const Cracks& cracks, const Visit& visit) {
    for (std::uint32_t number = 0; number < shell.source_faces; ++number) {
        const ShellFace& face = shell.faces[number];
        const Triangle knots = cracks.knots(shell, face);
        if (face.duty != Duty::bounds || repeats_a_knot(knots)) continue;
        for (std::uint32_t i = 0; i < 3; ++i) {
            const bool runs_back = knots[i] > knots[(i + 1) % 3];
            const auto add = [&](std::uint32_t a, std::uint32_t b) {
                visit(EdgeUse{std::min(a, b), std::max(a, b), 3 * number + i, runs_back != (a > b),
                              is_kept(face.role)});
            };
            auto [last, end] = std::minmax({knots[i], knots[(i + 1) % 3]});
            for (const Stop& stop : cracks.stops_between(last, end))
                add(std::exchange(last, stop.knot), stop.knot);
            add(last, end);
        }
    }
}

}  // namespace

bool EdgeTable::build(const Shell& shell, const Cracks& cracks, const Allocator& allocator) noexcept {
    Array<std::uint32_t> next;  // By low knot.
    if (!next.assign(shell.points.size() + 1, 0, allocator)) return false;
    for_each_use(shell, cracks, [&](const EdgeUse& use) { ++next[use.low + 1]; });
    std::partial_sum(next.begin(), next.end(), next.begin());
    if (!uses_.assign(next.back(), {}, allocator)) return false;
    for_each_use(shell, cracks, [&](const EdgeUse& use) { uses_[next[use.low]++] = use; });
    for (std::uint32_t first = 0; const std::uint32_t end : next) {
        std::ranges::sort(uses_.begin() + std::exchange(first, end), uses_.begin() + end, {},
                          [](const EdgeUse& use) { return std::tuple{use.high, use.is_kept, use.corner}; });
    }
    return true;
}

double angle_round(const Shell& shell, const EdgeUse& use) noexcept {
    const Vector axis = normalized(shell.point(use.high) - shell.point(use.low));
    const Vector arm =
        widen(shell.corners(shell.faces[use.face()])[(use.corner + 2) % 3]) - shell.point(use.low);
    // With arithmetic that every platform rounds alike.
    const Vector side = perpendicular(axis);
    const double x = dot(arm, side);
    const double y = dot(arm, cross(axis, side));
    const double share = x == 0 && y == 0 ? 0 : x / (std::abs(x) + std::abs(y));
    return y < 0 ? 3 + share : 1 - share;
}

}  // namespace mordant::detail
