#include "src/solid/rings.hpp"

#include <algorithm>
#include <limits>

namespace mordant::detail {
namespace {

/// Whether the way from a ring's point to `target` starts inside the ring.
bool faces_target(std::span<const RingPoint> points, const RingPoint& point, const Point2& target) {
    const Point2& before = points[point.previous].at;
    const Point2& after = points[point.next].at;
    const bool is_left_of_first = !is_clearly_right(before, point.at, target);
    const bool is_left_of_second = !is_clearly_right(point.at, after, target);
    return turn(before, point.at, after) > 0 ? is_left_of_first && is_left_of_second
                                             : is_left_of_first || is_left_of_second;
}

class EarClipper {
public:
    EarClipper(std::span<RingPoint> points, std::uint32_t start) : points_(points), at_(start) {
        for (std::uint32_t i = points[start].next; i != start; i = points[i].next) ++count_;
        budget_ = std::int64_t{2048} * count_;
    }

    void run(FunctionRef<void(std::uint32_t, std::uint32_t, std::uint32_t)> emit) {
        for (; count_ >= 3; --count_) {
            const RingPoint& tip = points_[count_ == 3 ? at_ : next_ear()];
            RingPoint& before = points_[tip.previous];
            RingPoint& after = points_[tip.next];
            if (before.vertex != tip.vertex && tip.vertex != after.vertex && after.vertex != before.vertex)
                emit(before.vertex, tip.vertex, after.vertex);
            before.next = tip.next;
            after.previous = tip.previous;
            at_ = after.next;  // Moving on keeps the triangles from fanning into slivers.
        }
    }

private:
    /// Where rounding has left no ear, the smallest triangle does the least harm.
    std::uint32_t next_ear() {
        std::uint32_t smallest = at_;
        double least = std::numeric_limits<double>::infinity();
        std::uint32_t i = at_;
        for (std::uint32_t tried = 0; tried < count_ && --budget_ > 0; ++tried, i = points_[i].next) {
            const RingPoint& tip = points_[i];
            if (is_ear(tip)) return i;
            const double area = std::abs(turn(points_[tip.previous].at, tip.at, points_[tip.next].at));
            if (area < least) {
                least = area;
                smallest = i;
            }
        }
        return smallest;
    }

    bool is_ear(const RingPoint& tip) {
        const RingPoint& a = points_[tip.previous];
        const RingPoint& c = points_[tip.next];
        if (!is_clearly_right(a.at, c.at, tip.at)) return false;
        if (!faces_target(points_, a, c.at) || !faces_target(points_, c, a.at)) return false;
        for (std::uint32_t i = c.next; i != tip.previous; i = points_[i].next) {
            --budget_;
            const RingPoint& other = points_[i];
            if (other.vertex == a.vertex || other.vertex == tip.vertex || other.vertex == c.vertex) continue;
            if (!is_clearly_right(c.at, a.at, other.at) && turn(a.at, tip.at, other.at) >= 0 &&
                turn(tip.at, c.at, other.at) >= 0)
                return false;
        }
        return true;
    }

    std::span<RingPoint> points_;
    std::uint32_t at_;
    std::uint32_t count_ = 1;
    std::int64_t budget_;
};

/// Where the edge from `a` to `b` passes the height `y`.
double x_at(const Point2& a, const Point2& b, double y) {
    return a.x + (b.x - a.x) * ((y - a.y) / (b.y - a.y));
}

/// A point of the ring that can be seen from `eye`, inside it. The first edge that a ray along x meets gives
/// one, unless other points stand before it; then the one nearest the ray is in sight.
std::uint32_t point_in_sight(std::span<const RingPoint> points, std::uint32_t ring, const Point2& eye) {
    Point2 hit{std::numeric_limits<double>::infinity(), eye.y};
    std::uint32_t best = ring;
    std::uint32_t i = ring;
    do {
        const Point2& a = points[i].at;
        const Point2& b = points[points[i].next].at;
        if (a.y <= eye.y && eye.y < b.y) {
            if (const double x = x_at(a, b, eye.y); x >= eye.x && x < hit.x) {
                hit.x = x;
                best = a.x > b.x ? i : points[i].next;
            }
        }
        i = points[i].next;
    } while (i != ring);
    if (std::isinf(hit.x)) return best;

    const Point2 end = points[best].at;
    const double side = end.y > eye.y ? 1 : -1;
    std::pair nearest{std::numeric_limits<double>::infinity(), 0.0};
    do {
        const Point2& at = points[i].at;
        if (at.x > eye.x && side * (at.y - eye.y) >= 0 && side * turn(hit, end, at) >= 0 &&
            side * turn(end, eye, at) >= 0 && faces_target(points, points[i], eye)) {
            if (const std::pair slope{std::abs(at.y - eye.y) / (at.x - eye.x), at.x}; slope < nearest) {
                nearest = slope;
                best = i;
            }
        }
        i = points[i].next;
    } while (i != ring);
    return best;
}

}  // namespace

double ring_area(std::span<const RingPoint> points, std::uint32_t start) noexcept {
    double sum = 0;
    for (std::uint32_t i = points[start].next; i != start; i = points[i].next)
        sum += turn(points[start].at, points[i].at, points[points[i].next].at);
    return sum;
}

bool ring_holds(std::span<const RingPoint> points, std::uint32_t start, const Point2& point) noexcept {
    bool holds = false;
    std::uint32_t i = start;
    do {
        const Point2& a = points[i].at;
        i = points[i].next;
        const Point2& b = points[i].at;
        if ((a.y <= point.y) != (b.y <= point.y) && x_at(a, b, point.y) > point.x) holds = !holds;
    } while (i != start);
    return holds;
}

std::uint32_t rightmost(std::span<const RingPoint> points, std::uint32_t start) noexcept {
    std::uint32_t best = start;
    for (std::uint32_t i = points[start].next; i != start; i = points[i].next) {
        if (points[i].at.x > points[best].at.x) best = i;
    }
    return best;
}

void join_hole(std::span<RingPoint> points, std::uint32_t ring, std::uint32_t hole,
               std::uint32_t spare) noexcept {
    const std::uint32_t seen = point_in_sight(points, ring, points[hole].at);
    const auto link = [&](std::uint32_t from, std::uint32_t to) {
        points[from].next = to;
        points[to].previous = from;
    };
    points[spare] = points[hole];
    points[spare + 1] = points[seen];
    link(points[hole].previous, spare);
    link(spare, spare + 1);
    link(spare + 1, points[seen].next);
    link(seen, hole);
}

void clip_ears(std::span<RingPoint> points, std::uint32_t start,
               FunctionRef<void(std::uint32_t, std::uint32_t, std::uint32_t)> emit) noexcept {
    EarClipper(points, start).run(emit);
}

}  // namespace mordant::detail
