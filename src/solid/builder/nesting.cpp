// A few points on each part send rays along x, and count the faces of the others that they cross.
#include "src/solid/builder/nesting.hpp"

#include <tuple>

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
            if (!probes.append({at, face.part, number}, allocator)) return false;
        }
    }
    std::ranges::sort(probes, {},
                      [](const Probe& probe) { return std::tuple{probe.at.y, probe.part, probe.number}; });
    return true;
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
    for (const ShellFace& face : shell.faces) {
        if (shapes[face.part].is_sheet) continue;
        const Corners corners = shell.corners(face);
        const auto [low, high] = std::minmax({corners[0][1], corners[1][1], corners[2][1]});
        auto probe = std::ranges::lower_bound(probes, low, {}, [](const Probe& p) { return p.at.y; });
        for (; probe != probes.end() && probe->at.y <= high; ++probe) {
            if (!could_hold(shapes[face.part], shapes[probe->part])) continue;
            const std::int32_t step = ray_step(corners, probe->at);
            if (step != 0 && !hits.append({probe->part, face.part, probe->number, step}, allocator))
                return false;
        }
    }
    std::ranges::sort(hits);
    return true;
}

}  // namespace

bool find_containers(const Shell& shell, std::span<const SolidPart> parts, std::span<PartShape> shapes,
                     const Allocator& allocator) noexcept {
    Array<Probe> probes;
    Array<ProbeHit> hits;
    if (!place_probes(shell, parts, shapes, probes, allocator)) return false;
    if (probes.empty()) return true;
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
