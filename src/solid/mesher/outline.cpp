// Sorts a cap's outline into rings and their holes, and triangulates them.
#include "src/base/heap_sort.hpp"
#include "src/solid/mesher/draft.hpp"

namespace mordant::detail {
namespace {

/// Matching holes to rings takes time with their product. Past this, a hole is covered by a cap that faces
/// inward, which is as closed.
constexpr std::size_t most_hole_tests = 1U << 24U;

void trace_rings(Lane& lane) {
    for (std::uint32_t first = 0; first < lane.links.size(); ++first) {
        const std::uint32_t start = lane.points.size();
        for (std::uint32_t i = first; lane.links[i].next != no_number;) {
            CapLink& link = lane.links[i];
            const std::uint32_t place = lane.points.size();
            if (link.vertex != no_number) lane.points.add({link.at, link.vertex, place - 1, place + 1});
            i = std::exchange(link.next, no_number);
        }
        if (lane.points.size() < start + 3) {
            lane.points.resize(start);
            continue;
        }
        lane.points[start].previous = lane.points.size() - 1;
        lane.points[lane.points.size() - 1].next = start;
        lane.rings.add({start, ring_area(lane.points, start)});
    }
}

/// Joins each hole to the smallest ring round it, and leaves it with no start.
void join_holes(Lane& lane) {
    heap_sort(lane.rings, [](const CapRing& ring) { return std::pair{ring.area, ring.start}; });
    CapRing* const outer = std::ranges::lower_bound(lane.rings, 0.0, {}, &CapRing::area);
    const std::span holes{lane.rings.begin(), outer};
    if (std::uint64_t{lane.points.size()} * holes.size() > most_hole_tests) return;
    for (CapRing& hole : holes) hole.start = rightmost(lane.points, hole.start);
    heap_sort(holes,
              [&](const CapRing& hole) { return std::pair{-lane.points[hole.start].at.x, hole.start}; });
    for (CapRing& hole : holes) {
        // The middle of an edge, since a corner may touch the ring.
        const RingPoint& from = lane.points[hole.start];
        const Point2 probe{(from.at.x + lane.points[from.next].at.x) / 2,
                           (from.at.y + lane.points[from.next].at.y) / 2};
        const CapRing* ring = std::find_if(outer, lane.rings.end(), [&](const CapRing& other) {
            return other.area >= -hole.area && ring_holds(lane.points, other.start, probe);
        });
        if (ring == lane.rings.end()) continue;
        const std::uint32_t spare = lane.points.size();
        lane.points.resize(spare + 2);
        join_hole(lane.points, ring->start, std::exchange(hole.start, no_number), spare);
    }
}

}  // namespace

void fill_outline(Draft& draft) noexcept {
    Lane& lane = draft.lane;
    if (!lane.fits(std::size_t{2} * lane.links.size(), lane.points, lane.rings, lane.faces)) return;
    trace_rings(lane);
    if (lane.rings.size() > 1) join_holes(lane);
    for (const CapRing& ring : lane.rings) {
        if (ring.start == no_number) continue;
        if (ring.area < 0) {  // The body is inside out here.
            std::uint32_t i = ring.start;
            do {
                lane.points[i].at.y = -lane.points[i].at.y;
                i = lane.points[i].next;
            } while (i != ring.start);
        }
        clip_ears(lane.points, ring.start,
                  [&](std::uint32_t a, std::uint32_t b, std::uint32_t c) { draft.add_cap(a, b, c); });
    }
    lane.points.clear();
    lane.rings.clear();
}

}  // namespace mordant::detail
