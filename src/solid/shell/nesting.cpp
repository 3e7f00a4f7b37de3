// Which hulls lie inside which. A few points on each send rays along x, and count the faces of the others
// that they cross.
#include "src/base/heap_sort.hpp"
#include "src/solid/shell/rays.hpp"

namespace mordant::detail {
namespace {

constexpr std::uint32_t probes_per_hull = 4;

struct ProbeHit {
    std::uint32_t hull;
    std::uint32_t container;
    std::uint32_t probe;
    std::int32_t step;

    auto operator<=>(const ProbeHit&) const = default;
};

/// One that faces outward is a cavity only in a mesh that is inside out as a whole.
bool seeks_any_container(const Hull& hull) {
    return hull.faces_inward || hull.chosen;
}

/// A probe's number is its hull's times `probes_per_hull`, plus its own.
bool place_probes(const Mending& mending, Array<TreePoint>& probes) {
    const Shell& shell = mending.shell;
    const bool has_inward = std::ranges::any_of(
        mending.hulls, [](const Hull& hull) { return hull.faces_inward && !hull.is_sheet; });
    Array<std::uint32_t> seen;
    if (!seen.assign(mending.hulls.size(), 0, mending.allocator)) return false;
    for (const ShellFace& face : std::span{shell.faces}.first(shell.source_faces)) {
        const Hull& hull = mending.hulls[face.hull];
        if (!hull.may_be_cavity || (!has_inward && !seeks_any_container(hull))) continue;
        const std::uint32_t place = seen[face.hull]++;
        for (std::uint32_t number = 0; number < probes_per_hull; ++number) {
            if (place != hull.part.face_count * number / probes_per_hull) continue;
            // Uneven weights keep the ray off the edges of boxes that share a centre.
            const auto [a, b, c] = shell.corners(face);
            const Vector at = widen(a) + (widen(b) - widen(a)) * 0.2871 + (widen(c) - widen(a)) * 0.3917;
            // Just within the hull, since a room's floor may lie in the plane of its building's.
            const double depth = hull.area == 0 ? 0 : 1e-3 * hull.volume / hull.area;
            if (!probes.append(
                    {to_array(at - shell.normal(face) * depth), face.hull * probes_per_hull + number},
                    mending.allocator))
                return false;
        }
    }
    return true;
}

bool could_hold(const Hull& outer, const Hull& inner) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
        if (inner.bounds.low[axis] < outer.bounds.low[axis] ||
            inner.bounds.high[axis] > outer.bounds.high[axis])
            return false;
    }
    return std::abs(inner.volume) < std::abs(outer.volume) &&
           (outer.faces_inward || seeks_any_container(inner));
}

bool cast_probes(const Mending& mending, std::span<const TreePoint> probes, Array<ProbeHit>& hits) {
    for (const ShellFace& face : mending.shell.faces) {
        const Hull& hull = mending.hulls[face.hull];
        if (hull.is_sheet || face.duty != Duty::bounds) continue;
        const Corners corners = mending.shell.corners(face);
        const auto try_probe = [&](const TreePoint& probe) {
            const std::uint32_t inner = probe.number / probes_per_hull;
            const std::int32_t step =
                could_hold(hull, mending.hulls[inner]) ? ray_step(corners, probe.place()) : 0;
            return step == 0 ||
                   hits.append({inner, face.hull, probe.number % probes_per_hull, step}, mending.allocator);
        };
        if (!search_tree(probes, shadow_of(corners, hull), try_probe)) return false;
    }
    heap_sort(hits);
    return true;
}

}  // namespace

bool find_nesting(Mending& mending) noexcept {
    Array<TreePoint> probes;
    Array<ProbeHit> hits;
    if (mending.hulls.size() > 1 && !place_probes(mending, probes)) return false;
    if (probes.empty()) return true;
    arrange_tree(probes);
    if (!cast_probes(mending, probes, hits)) return false;
    const auto size = [&](std::uint32_t hull) { return std::abs(mending.hulls[hull].volume); };
    for (std::size_t i = 0; i < hits.size();) {
        const ProbeHit first = hits[i];
        std::array<std::int32_t, probes_per_hull> windings{};
        for (; i < hits.size() && hits[i].hull == first.hull && hits[i].container == first.container; ++i)
            windings[hits[i].probe] += hits[i].step;
        if (std::ranges::count(windings, 0) != 0) continue;
        Hull& inner = mending.hulls[first.hull];
        Hull& outer = mending.hulls[first.container];
        if (inner.container == no_number || size(first.container) < size(inner.container))
            inner.container = first.container;
        if (!inner.faces_inward && (outer.content == no_number || size(first.hull) > size(outer.content)))
            outer.content = first.hull;
    }
    return true;
}

}  // namespace mordant::detail
