// A convex hull with few corners: the point that is furthest outside is added until none is far.
#pragma once

#include "src/base/array.hpp"
#include "src/solid/probes.hpp"

namespace mordant::detail {

/// It keeps its memory from one use to the next. Those that return a bool return false when there is none.
class ConvexHull {
public:
    /// Of one point or more. It leaves none further out than `slack`, and is at least a quarter of a cell
    /// thick.
    [[nodiscard]] bool make(std::span<const Float3> cloud, double slack, double cell,
                            const Allocator& allocator) noexcept;

    /// How far a piece of this size may stand out of its hulls.
    static double slack_for(const Bounds& bounds, double cell) noexcept;

    [[nodiscard]] bool append_corners(Array<Eigen::Vector3f>& corners,
                                      const Allocator& allocator) const noexcept;
    double volume() const noexcept;
    /// How far a ray from within goes before it leaves.
    double way_out(const Vector& from, const Vector& direction) const noexcept;

private:
    struct Side {
        Triangle corners;
        Vector normal;
        double level;
    };

    Corners corners_of(const Side& side) const noexcept;
    void add_side(const Triangle& corners) noexcept;
    void start(std::span<const Float3> cloud, double thickness) noexcept;
    double distance(const Float3& point, double enough) const noexcept;
    void add(const Float3& point) noexcept;

    Array<Float3> points_;
    Array<Side> sides_;
    Array<std::array<std::uint32_t, 2>> edges_;
    Array<std::pair<double, std::uint32_t>> outside_;
    double rounding_ = 0;
};

}  // namespace mordant::detail
