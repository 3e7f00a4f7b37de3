// Which hulls lie inside which. A few points on each send rays along x, and count the faces of the others
// that they cross.
#include "src/solid/shell/point_tree.hpp"
#include "src/solid/shell/stages.hpp"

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

/// 1 or -1 if the ray from `from` crosses the face, by the way that it does.
std::int32_t ray_step(const Corners& corners, const Vector& from) {
    const std::array to{widen(corners[0]) - from, widen(corners[1]) - from, widen(corners[2]) - from};
    const std::array weights{cross(to[1], to[2]).x, cross(to[2], to[0]).x, cross(to[0], to[1]).x};
    const auto [least, most] = std::ranges::minmax(weights);
    if (least <= 0 && most >= 0) return 0;
    const std::int32_t step = least > 0 ? 1 : -1;
    return step * (weights[0] * to[0].x + weights[1] * to[1].x + weights[2] * to[2].x) > 0 ? step : 0;
}

bool cast_probes(const Mending& mending, std::span<const TreePoint> probes, Array<ProbeHit>& hits) {
    for (const ShellFace& face : mending.shell.faces) {
        const Hull& hull = mending.hulls[face.hull];
        if (hull.is_sheet || face.duty != Duty::bounds) continue;
        const Corners corners = mending.shell.corners(face);
        Bounds before{corners[0], corners[0]};  // Where a ray that starts in the hull can meet the face from.
        for (const Float3& corner : corners) include(before, corner);
        before.low[0] = hull.bounds.low[0];
        const Vector middle = (widen(before.low) + widen(before.high)) * 0.5;
        const auto try_probe = [&](const TreePoint& probe) {
            const std::uint32_t inner = probe.number / probes_per_hull;
            const std::int32_t step =
                could_hold(hull, mending.hulls[inner]) ? ray_step(corners, probe.place()) : 0;
            return step == 0 ||
                   hits.append({inner, face.hull, probe.number % probes_per_hull, step}, mending.allocator);
        };
        if (!search_tree(probes, {middle, middle, widen(before.high) - middle}, try_probe)) return false;
    }
    std::ranges::sort(hits);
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
