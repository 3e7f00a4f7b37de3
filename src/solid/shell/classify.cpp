// Decides which hulls are solids, cavities and sheets, by what lies round them and within them.
#include <numeric>

#include "src/base/fail.hpp"
#include "src/base/heap_sort.hpp"
#include "src/solid/shell/stages.hpp"

namespace mordant::detail {
namespace {

using PartKind = SolidPart::Kind;

bool touches(const Bounds& outer, const Bounds& inner, double reach) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
        if (inner.low[axis] < outer.low[axis] + reach || inner.high[axis] > outer.high[axis] - reach)
            return true;
    }
    return false;
}

/// A hull that faces inward, round one that faces outward, may be a hollow thing that was saved inside out.
/// It is meant as it is if it hugs its content, as a toon outline does, or dwarfs it, as a room or a sky
/// does.
bool is_meant_to_face_inward(const Mending& mending, const Hull& hull, double mesh_diagonal) {
    if (hull.chosen || hull.volume > 0 || hull.content == no_number) return false;
    const Shell& shell = mending.shell;
    const Hull& content = mending.hulls[hull.content];
    const double diagonal = length(widen(hull.bounds.high) - widen(hull.bounds.low));
    const double gap = 2 * (-hull.volume - content.volume) / (hull.area + content.area);
    const double share = content.volume / -hull.volume;
    if (share < 0.01) return true;
    if (gap < 0.02 * diagonal || (share < 0.25 && touches(hull.bounds, content.bounds, diagonal / 256)))
        return true;
    const bool has_own_material = shell.submesh(shell.faces[hull.part.first_face]) !=
                                  shell.submesh(shell.faces[content.part.first_face]);
    return has_own_material && gap < 0.03 * mesh_diagonal;
}

/// A cavity faces the other way from the solid round it.
bool is_cavity(const Mending& mending, const Hull& hull) {
    if (hull.container == no_number) return false;
    const Hull& host = mending.hulls[hull.container];
    if (host.part.kind != PartKind::solid || hull.chosen) return host.part.kind == PartKind::solid;
    return host.faces_inward != hull.faces_inward && (hull.faces_inward || !host.chosen);
}

}  // namespace

Result<void> classify_hulls(Mending& mending, double diagonal) noexcept {
    Array<std::uint32_t> order;  // From the largest down, so that a hull's container is settled before it.
    if (!order.assign(mending.hulls.size(), 0, mending.allocator)) return out_of_memory();
    std::iota(order.begin(), order.end(), 0U);
    heap_sort(order,
              [&](std::uint32_t hull) { return std::pair{-std::abs(mending.hulls[hull].volume), hull}; });
    for (const std::uint32_t number : order) {
        Hull& hull = mending.hulls[number];
        if (is_cavity(mending, hull)) {
            hull.part.kind = PartKind::cavity;
            hull.part.volume = -std::abs(hull.volume);
        } else if (hull.chosen == PartKind::cavity) {
            return fail(ErrorCode::invalid_argument, "the part of face ", hull.part.first_face,
                        " cannot be a cavity: no solid part lies round it");
        } else if (hull.is_sheet || is_meant_to_face_inward(mending, hull, diagonal)) {
            hull.part.kind = PartKind::sheet;
        } else {
            hull.part.volume = std::abs(hull.volume);
        }
    }
    return {};
}

}  // namespace mordant::detail
