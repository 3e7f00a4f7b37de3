// Cuts one face into faces with short edges. An edge is halved exactly when it is too long, whichever face
// asks, so neighbours agree without knowing of each other.
#pragma once

#include <array>
#include <cstdint>

#include "src/base/vector.hpp"

// Keeps a large frame out of a recursion.
#if defined(_MSC_VER)
#define MORDANT_NOINLINE __declspec(noinline)
#elif defined(__GNUC__)
#define MORDANT_NOINLINE __attribute__((noinline))
#else
#define MORDANT_NOINLINE
#endif

namespace mordant::detail {

/// An edge is never asked to be shorter than its ends' coordinates times this, which float32 could not
/// place. That also bounds how often it is halved.
inline constexpr double finest_share = 0x1p-20;

struct Point {
    Float3 own;      ///< As the vertex buffer has it.
    Float3 placed;   ///< In mesh space.
    Float3 weights;  ///< Of the source face's corners.
    std::uint32_t vertex;
};

inline double squared_distance(const Float3& a, const Float3& b) noexcept {
    const Vector edge = widen(b) - widen(a);
    return dot(edge, edge);
}

/// Tells `sink.add_vertex(a, b, middle)` of each halving, which gives the middle its weights and number,
/// and `sink.add_face(a, b, c)` of each face. Gives up once `sink.is_full()`.
// NOLINTBEGIN(misc-no-recursion): `finest_share` bounds the depth.
template <class Sink>
class Bisector {
public:
    Bisector(double max_edge, const Transform* transform, Sink& sink) noexcept
        : limit_(max_edge * max_edge), transform_(transform), sink_(sink) {}

    void cut(const Point& a, const Point& b, const Point& c) {
        cut(a, b, c, squared_distance(a.placed, b.placed), squared_distance(b.placed, c.placed),
            squared_distance(c.placed, a.placed));
    }

private:
    /// Walks along edges, from each point that halving leaves on them to the next.
    struct Walk {
        Point at;
        std::array<Point, 32> ahead;
        std::size_t size;

        const Point& next() const { return ahead[size - 1]; }
    };

    Point halve(const Point& a, const Point& b) {
        Point middle;
        middle.own = narrow((widen(a.own) + widen(b.own)) * 0.5);
        middle.placed = transform_ == nullptr ? middle.own : transformed(*transform_, middle.own);
        sink_.add_vertex(a, b, middle);
        return middle;
    }

    /// With the edges' squared lengths.
    void cut(const Point& a, const Point& b, const Point& c, double ab, double bc, double ca) {
        if (ab <= limit_ && bc <= limit_ && ca <= limit_) {
            sink_.add_face(a, b, c);
        } else if (ab >= bc && ab >= ca) {
            cut_longest(a, b, c, ab, bc, ca);
        } else if (bc >= ca) {
            cut_longest(b, c, a, bc, ca, ab);
        } else {
            cut_longest(c, a, b, ca, ab, bc);
        }
    }

    void cut_longest(const Point& a, const Point& b, const Point& c, double squared, double bc, double ca) {
        if (sink_.is_full()) return;
        if (squared > 9 * limit_) {
            const Vector normal = area_normal({a.placed, b.placed, c.placed});
            if (dot(normal, normal) < 0.5 * limit_ * squared) {
                zip(a, b, c);
                return;
            }
        }
        const Point middle = halve(a, b);
        const double across = squared_distance(middle.placed, c.placed);
        cut(a, middle, c, squared_distance(a.placed, middle.placed), across, ca);
        cut(middle, b, c, squared_distance(middle.placed, b.placed), bc, across);
    }

    void look_ahead(Walk& walk) {
        while (walk.size < walk.ahead.size() &&
               squared_distance(walk.at.placed, walk.next().placed) > limit_) {
            walk.ahead[walk.size] = halve(walk.at, walk.next());
            ++walk.size;
        }
    }

    void step(Walk& walk) {
        walk.at = walk.ahead[--walk.size];
        look_ahead(walk);
    }

    /// Halving a sliver makes three of half its length, so its faces would outgrow that length. This laces
    /// the long edge `ab` to the other two instead.
    MORDANT_NOINLINE void zip(const Point& a, const Point& b, const Point& c) {
        Walk base{a, {b}, 1};
        Walk top{a, {b, c}, 2};
        look_ahead(base);
        look_ahead(top);
        cut(a, base.next(), top.next());
        step(base);
        step(top);
        const Vector along = widen(b.placed) - widen(a.placed);
        while ((base.size > 1 || top.size > 1) && !sink_.is_full()) {
            const bool base_lags =
                top.size == 1 ||
                (base.size > 1 && dot(widen(base.next().placed) - widen(top.next().placed), along) < 0);
            Walk& lagging = base_lags ? base : top;
            cut(base.at, lagging.next(), top.at);
            step(lagging);
        }
        cut(base.at, b, top.at);
    }

    double limit_;  // The square of the longest edge allowed.
    const Transform* transform_;
    Sink& sink_;
};
// NOLINTEND(misc-no-recursion)

}  // namespace mordant::detail
