#include "src/solid/shell/edges.hpp"

#include <numeric>

#include "src/base/heap_sort.hpp"
#include "src/base/parallel.hpp"

namespace mordant::detail {
namespace {

struct FaceKnots {
    Triangle knots;
    bool has_edges;
    bool is_kept;
};

template <class Visit>
void for_each_use(std::span<const FaceKnots> faces, const Cracks& cracks, const Visit& visit) {
    for (std::uint32_t number = 0; number < faces.size(); ++number) {
        const FaceKnots& face = faces[number];
        const Triangle& knots = face.knots;
        if (!face.has_edges) continue;
        for (std::uint32_t i = 0; i < 3; ++i) {
            const std::uint32_t to = knots[i == 2 ? 0 : i + 1];
            const bool runs_back = knots[i] > to;
            const auto add = [&](std::uint32_t a, std::uint32_t b) {
                visit(EdgeUse{std::min(a, b), std::max(a, b), 3 * number + i, runs_back != (a > b),
                              face.is_kept});
            };
            std::uint32_t last = std::min(knots[i], to);
            const std::uint32_t end = std::max(knots[i], to);
            for (const Stop& stop : cracks.stops_between(last, end))
                add(std::exchange(last, stop.knot), stop.knot);
            add(last, end);
        }
    }
}

}  // namespace

bool EdgeTable::build(const Shell& shell, const Cracks& cracks, const Allocator& allocator,
                      const JobSystem& jobs) noexcept {
    Buffer<FaceKnots> faces;
    Array<std::uint32_t> next;  // By low knot.
    if (!allocate(faces, shell.source_faces, allocator) ||
        !next.assign(shell.points.size() + 1, 0, allocator))
        return false;
    parallel_for(jobs, shell.source_faces, [&](std::uint32_t number) {
        const ShellFace& face = shell.faces[number];
        const Triangle knots = cracks.knots(shell, face);
        faces[number] = {knots, face.duty == Duty::bounds && !repeats_a_knot(knots), is_kept(face.role)};
    });
    for_each_use(faces, cracks, [&](const EdgeUse& use) { ++next[use.low + 1]; });
    std::partial_sum(next.begin(), next.end(), next.begin());
    if (!uses_.assign(next.back(), {}, allocator)) return false;
    for_each_use(faces, cracks, [&](const EdgeUse& use) { uses_[next[use.low]++] = use; });
    parallel_for(jobs, shell.points.count(), [&](std::uint32_t knot) {
        quick_sort(std::span{uses_.begin() + (knot == 0 ? 0 : next[knot - 1]), uses_.begin() + next[knot]},
                   [](const EdgeUse& use) {
                       return vertex_key(2 * use.high + static_cast<std::uint32_t>(use.is_kept), use.corner);
                   });
    });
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
