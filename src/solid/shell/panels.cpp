// Finds the sheets that are set in solid parts, as a gable, a pane or a decal is. At the pace of the other
// sheets they would hang in the air where their walls had gone.
#include "src/solid/shell/rays.hpp"

namespace mordant::detail {
namespace {

/// For an open edge of a sheet.
struct RimProbe {
    std::uint32_t hull;
    double length;
};

bool erodes_by_volume(const Hull& hull) {
    return hull.part.kind != SolidPart::Kind::sheet && !hull.is_kept;
}

/// Just beyond the edge and just behind it, so that what only touches a solid is in it.
Vector beyond(const Mending& mending, const EdgeUse& use) {
    const Shell& shell = mending.shell;
    const ShellFace& face = shell.faces[use.face()];
    const Vector along = shell.point(use.to()) - shell.point(use.from());
    const Vector normal = shell.normal(face);
    return shell.point(use.from()) + along * 0.4731 +
           (normalized(cross(along, normal)) - normal) * (std::sqrt(mending.hulls[face.hull].area) / 256);
}

/// A sheet that is large beside the solids keeps a pace of its own.
bool place_rim_probes(const Mending& mending, Array<RimProbe>& probes, Array<TreePoint>& points) {
    double solid_area = 0;
    for (const Hull& hull : mending.hulls) solid_area += erodes_by_volume(hull) ? hull.area : 0;
    const auto may_be_panel = [&](const Hull& hull) {
        return hull.part.kind == SolidPart::Kind::sheet && hull.area < solid_area / 4;
    };
    bool has_memory = true;
    if (std::ranges::none_of(mending.hulls, may_be_panel)) return true;
    mending.edges.for_each([&](Edge edge) {
        const std::uint32_t hull = mending.shell.faces[edge[0].face()].hull;
        if (edge.size() != 1 || !may_be_panel(mending.hulls[hull])) return;
        const double size = length(mending.shell.point(edge[0].high) - mending.shell.point(edge[0].low));
        has_memory = has_memory &&
                     points.append({to_array(beyond(mending, edge[0])), probes.count()}, mending.allocator) &&
                     probes.append({hull, size}, mending.allocator);
    });
    return has_memory;
}

}  // namespace

bool find_panels(Mending& mending) noexcept {
    Array<RimProbe> probes;
    Array<TreePoint> points;
    Array<double> leads;  // By hull: how much more of its rim is set than a panel needs.
    if (!place_rim_probes(mending, probes, points)) return false;
    if (probes.empty()) return true;
    Buffer<std::atomic<std::int32_t>> windings;
    if (!leads.assign(mending.hulls.size(), 0, mending.allocator) ||
        !allocate(windings, probes.size(), mending.allocator))
        return false;
    std::ranges::uninitialized_value_construct(windings);
    arrange_tree(points, mending.jobs);
    parallel_for(mending.jobs, mending.shell.faces.count(), [&](std::uint32_t number) {
        const ShellFace& face = mending.shell.faces[number];
        const Hull& hull = mending.hulls[face.hull];
        if (!erodes_by_volume(hull) || face.duty != Duty::bounds) return;
        const Corners corners = mending.shell.corners(face);
        search_tree(points, shadow_of(corners, hull), [&](const TreePoint& point) {
            const std::int32_t step =
                point.at[0] >= hull.bounds.low[0] ? ray_step(corners, point.place()) : 0;
            if (step != 0) windings[point.number] += hull.part.volume == hull.volume ? step : -step;
            return true;
        });
    });
    for (std::size_t i = 0; i < probes.size(); ++i)
        leads[probes[i].hull] += probes[i].length * ((windings[i] != 0 ? 1 : 0) - 0.6);
    for (std::size_t hull = 0; hull < leads.size(); ++hull) mending.hulls[hull].is_panel = leads[hull] > 0;
    return true;
}

}  // namespace mordant::detail
