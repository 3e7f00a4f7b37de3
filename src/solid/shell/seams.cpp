// Finds which faces must agree along each edge: those of one body that have it. Where the faces of one
// submesh close an edge among themselves, they are a seam apart, so that damage to a module leaves the next
// alone.
#include "src/base/heap_sort.hpp"
#include "src/base/parallel.hpp"
#include "src/solid/shell/shell.hpp"

namespace mordant::detail {
namespace {

struct SeamEdge {
    std::uint32_t upper_knot;
    std::uint32_t body;  // With its stuff.
    std::uint32_t submesh;
    std::uint32_t corner;

    auto operator<=>(const SeamEdge&) const = default;
};

/// They have their lower knot in common, and are sorted. A seam takes the number of one of its corners.
void number_round_knot(Shell& shell, std::span<const SeamEdge> edges) {
    std::uint32_t shared = 0;
    for (std::size_t first = 0, end = 0; first < edges.size(); first = end) {
        const auto is_along = [&](std::size_t i) {
            return edges[i].upper_knot == edges[first].upper_knot && edges[i].body == edges[first].body;
        };
        if (first == 0 || !is_along(first - 1)) shared = no_number;
        std::int64_t balance = 0;
        std::int64_t of_fills = 0;
        bool encloses = true;
        for (; end < edges.size() && is_along(end) && edges[end].submesh == edges[first].submesh; ++end) {
            const ShellFace& face = shell.faces[edges[end].corner / 3];
            const bool runs_back = shell.knots(face)[edges[end].corner % 3] == edges[end].upper_knot;
            (face.role == Role::fill ? of_fills : balance) += runs_back ? -1 : 1;
            encloses = encloses && face.encloses;
        }
        const bool is_closed = encloses && balance == 0 && of_fills == 0;
        if (!is_closed && shared == no_number) shared = edges[first].corner;
        for (const SeamEdge& edge : edges.subspan(first, end - first))
            shell.seams[edge.corner / 3][edge.corner % 3] = is_closed ? edges[first].corner : shared;
    }
}

}  // namespace

bool number_seams(Shell& shell, const Allocator& allocator, const JobSystem& jobs) noexcept {
    const auto for_each_edge = [&](const auto& visit) {
        for (std::uint32_t number = 0; number < shell.faces.count(); ++number) {
            const ShellFace& face = shell.faces[number];
            if (!shell.is_in_tiles(face)) continue;
            const Triangle knots = shell.knots(face);
            const std::uint32_t body = 2 * face.body + static_cast<std::uint32_t>(stuff_of(face.role));
            for (std::uint32_t i = 0; i < 3; ++i) {
                const auto [lower, upper] = std::minmax(knots[i], knots[(i + 1) % 3]);
                visit(lower, SeamEdge{upper, body, shell.submesh(face), 3 * number + i});
            }
        }
    };
    Array<Stretch> of_knot;
    Buffer<SeamEdge> edges;
    if (!shell.seams.assign(shell.faces.size(), {no_number, no_number, no_number}, allocator) ||
        !of_knot.assign(shell.points.size(), {}, allocator) ||
        !allocate(edges, 3 * shell.faces.size(), allocator))
        return false;
    for_each_edge([&](std::uint32_t knot, const SeamEdge& /*edge*/) { ++of_knot[knot].count; });
    std::uint32_t next = 0;
    for (Stretch& stretch : of_knot) stretch = {std::exchange(next, next + stretch.count), 0};
    for_each_edge([&](std::uint32_t knot, const SeamEdge& edge) {
        edges[of_knot[knot].end()] = edge;
        ++of_knot[knot].count;
    });
    parallel_for(jobs, of_knot.count(), [&](std::uint32_t knot) {
        quick_sort(of_knot[knot].of(edges));
        number_round_knot(shell, of_knot[knot].of(edges));
    });
    return true;
}

}  // namespace mordant::detail
