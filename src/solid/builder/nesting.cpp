// A few points on each part send rays along x, and count the faces of the others that they cross.
#include "src/solid/builder/nesting.hpp"

namespace mordant::detail {
namespace {

struct Probe {
    Vector at;
    std::uint32_t part;
    std::uint32_t number;
};

struct ProbeHit {
    std::uint32_t part;
    std::uint32_t container;
    std::uint32_t probe;
    std::int32_t step;

    auto operator<=>(const ProbeHit&) const = default;
};

constexpr std::uint32_t probes_per_part = 4;

bool place_probes(const Shell& shell, std::span<const SolidPart> parts, std::span<const PartShape> shapes,
                  Array<Probe>& probes, const Allocator& allocator) {
    Array<std::uint32_t> seen;
    if (!seen.assign(parts.size(), 0, allocator)) return false;
    for (const ShellFace& face : std::span{shell.faces}.first(shell.source_faces)) {
        if (!shapes[face.part].may_be_cavity) continue;
        const std::uint32_t place = seen[face.part]++;
        for (std::uint32_t number = 0; number < probes_per_part; ++number) {
            if (place != parts[face.part].face_count * number / probes_per_part) continue;
            // Uneven weights keep the ray off the edges of boxes that share a centre.
            const auto [a, b, c] = shell.corners(face);
            const Vector at = widen(a) + (widen(b) - widen(a)) * 0.2871 + (widen(c) - widen(a)) * 0.3917;
            // Just within the part, since a room's floor may lie in the plane of its building's.
            const PartShape& shape = shapes[face.part];
            const double depth = shape.area == 0 ? 0 : 1e-3 * shape.volume / shape.area;
            if (!probes.append({at - normalized(area_normal({a, b, c})) * depth, face.part, number},
                               allocator))
                return false;
        }
    }
    return true;
}

/// Makes a k-d tree, with each range's median in its middle.
void arrange(std::span<Probe> probes, std::size_t axis) {  // NOLINT(misc-no-recursion): each call halves it.
    if (probes.size() < 2) return;
    const std::size_t middle = probes.size() / 2;
    std::ranges::nth_element(probes, probes.begin() + std::ssize(probes) / 2, {},
                             [&](const Probe& probe) { return to_array(probe.at)[axis]; });
    arrange(probes.first(middle), (axis + 1) % 3);
    arrange(probes.subspan(middle + 1), (axis + 1) % 3);
}

/// Visits the probes in a box, and a few more.
template <class Visit>
// NOLINTNEXTLINE(misc-no-recursion)
void for_each_probe(std::span<const Probe> probes, std::size_t axis, const Bounds& box, const Visit& visit) {
    if (probes.empty()) return;
    const std::size_t middle = probes.size() / 2;
    const double split = to_array(probes[middle].at)[axis];
    if (box.low[axis] <= split && split <= box.high[axis]) visit(probes[middle]);
    if (box.low[axis] <= split) for_each_probe(probes.first(middle), (axis + 1) % 3, box, visit);
    if (split <= box.high[axis]) for_each_probe(probes.subspan(middle + 1), (axis + 1) % 3, box, visit);
}

bool could_hold(const PartShape& outer, const PartShape& inner) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
        if (inner.bounds.low[axis] < outer.bounds.low[axis] ||
            inner.bounds.high[axis] > outer.bounds.high[axis])
            return false;
    }
    return std::abs(inner.volume) < std::abs(outer.volume);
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

bool cast_probes(const Shell& shell, std::span<const PartShape> shapes, std::span<const Probe> probes,
                 Array<ProbeHit>& hits, const Allocator& allocator) {
    bool has_memory = true;
    for (const ShellFace& face : shell.faces) {
        const PartShape& shape = shapes[face.part];
        if (shape.is_sheet) continue;
        const Corners corners = shell.corners(face);
        Bounds before{corners[0], corners[0]};  // Where a ray that starts in the part can meet the face from.
        for (const Float3& corner : corners) include(before, corner);
        before.low[0] = shape.bounds.low[0];
        for_each_probe(probes, 0, before, [&](const Probe& probe) {
            const std::int32_t step = could_hold(shape, shapes[probe.part]) ? ray_step(corners, probe.at) : 0;
            has_memory = has_memory &&
                         (step == 0 || hits.append({probe.part, face.part, probe.number, step}, allocator));
        });
    }
    std::ranges::sort(hits);
    return has_memory;
}

}  // namespace

bool find_containers(const Shell& shell, std::span<const SolidPart> parts, std::span<PartShape> shapes,
                     const Allocator& allocator) noexcept {
    Array<Probe> probes;
    Array<ProbeHit> hits;
    if (!place_probes(shell, parts, shapes, probes, allocator)) return false;
    if (probes.empty()) return true;
    arrange(probes, 0);
    if (!cast_probes(shell, shapes, probes, hits, allocator)) return false;
    for (std::size_t i = 0; i < hits.size();) {
        const ProbeHit first = hits[i];
        std::array<std::int32_t, probes_per_part> windings{};
        for (; i < hits.size() && hits[i].part == first.part && hits[i].container == first.container; ++i)
            windings[hits[i].probe] += hits[i].step;
        if (std::ranges::count(windings, 0) != 0) continue;
        std::uint32_t& container = shapes[first.part].container;
        if (container == no_number ||
            std::abs(shapes[first.container].volume) < std::abs(shapes[container].volume))
            container = first.container;
    }
    return true;
}

}  // namespace mordant::detail
