#include "src/solid/mesher/outline.hpp"

#include "src/base/heap_sort.hpp"

namespace mordant::detail {
namespace {

/// Matching holes to rings takes time with their product. Past this, a hole is covered by triangles that face
/// the other way, which is as closed.
constexpr std::size_t most_hole_tests = 1U << 24U;

}  // namespace

void Outline::trace_rings() noexcept {
    for (std::uint32_t first = 0; first < links.size(); ++first) {
        const std::uint32_t start = points_.size();
        for (std::uint32_t i = first; links[i].next != no_number;) {
            Link& link = links[i];
            const std::uint32_t place = points_.size();
            if (link.vertex != no_number) points_.add({link.at, link.vertex, place - 1, place + 1});
            i = std::exchange(link.next, no_number);
        }
        if (points_.size() < start + 3) {
            points_.resize(start);
            continue;
        }
        points_[start].previous = points_.size() - 1;
        points_[points_.size() - 1].next = start;
        rings_.add({start, ring_area(points_, start)});
    }
}

/// Joins each hole to the smallest ring round it, and leaves it with no start.
void Outline::join_holes() noexcept {
    heap_sort(rings_, [](const Ring& ring) { return std::pair{ring.area, ring.start}; });
    Ring* const outer = std::ranges::lower_bound(rings_, 0.0, {}, &Ring::area);
    const std::span holes{rings_.begin(), outer};
    if (std::uint64_t{points_.size()} * holes.size() > most_hole_tests) return;
    for (Ring& hole : holes) hole.start = rightmost(points_, hole.start);
    heap_sort(holes, [&](const Ring& hole) { return std::pair{-points_[hole.start].at.x, hole.start}; });
    for (Ring& hole : holes) {
        // The middle of an edge, since a corner may touch the ring.
        const RingPoint& from = points_[hole.start];
        const Point2 probe{(from.at.x + points_[from.next].at.x) / 2,
                           (from.at.y + points_[from.next].at.y) / 2};
        const Ring* ring = std::find_if(outer, rings_.end(), [&](const Ring& other) {
            return other.area >= -hole.area && ring_holds(points_, other.start, probe);
        });
        if (ring == rings_.end()) continue;
        const std::uint32_t spare = points_.size();
        points_.resize(spare + 2);
        join_hole(points_, ring->start, std::exchange(hole.start, no_number), spare);
    }
}

bool Outline::fill(Scratch<Triangle>& triangles) noexcept {
    clear_all(points_, rings_);
    // Each hole has three points at least, and joining it adds two.
    if (!all_fit(std::size_t{2} * links.size(), points_, rings_, triangles)) return false;
    trace_rings();
    links.clear();
    if (rings_.size() > 1) join_holes();
    for (const Ring& ring : rings_) {
        if (ring.start == no_number) continue;
        if (ring.area < 0) {  // The body is inside out here.
            std::uint32_t i = ring.start;
            do {
                points_[i].at.y = -points_[i].at.y;
                i = points_[i].next;
            } while (i != ring.start);
        }
        clip_ears(points_, ring.start,
                  [&](std::uint32_t a, std::uint32_t b, std::uint32_t c) { triangles.add({a, b, c}); });
    }
    return true;
}

}  // namespace mordant::detail
