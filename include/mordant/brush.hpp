#pragma once

#include <Eigen/Core>

namespace mordant {

/// A capsule in mesh space, or a ball round `from` for as long as `to` has not been given.
struct Brush {
    /// An `Eigen::Vector3f` that knows whether it was given.
    class End : public Eigen::Vector3f {
    public:
        End() noexcept : End(0, 0, 0) {}
        End(float x, float y, float z) noexcept : Eigen::Vector3f(x, y, z) {}
        template <class Point>
        End(const Eigen::EigenBase<Point>& point) noexcept : Eigen::Vector3f(point.derived()) {}

    private:
        friend Brush;
        End(const Eigen::Vector3f& point, bool is_given) noexcept
            : Eigen::Vector3f(point), is_given_(is_given) {}

        bool is_given_ = true;
    };

    Eigen::Vector3f from = Eigen::Vector3f::Zero();
    End to{from, false};
    /// From two cells up, the cut follows the capsule to a fraction of a cell. A smaller brush leaves an
    /// angular dent. One below a cell acts as one of a cell, if it touches the mesh at all.
    float radius = 0;
    /// From 0 to 1. At 1 the brush acts at once. Below that, each use goes this share of the way: a hole
    /// opens in the middle and widens, and heals from its rim.
    float strength = 1;
    /// From 0 to 1: the share of the radius by which the edge moves in and out. The bumps suit the radius,
    /// and come from the pattern's noise.
    float roughness = 0;

    /// Leave this as it is. It tells a `to` that was changed in place from one that was left alone.
    Eigen::Vector3f first_from = from;

    static Brush ball(const Eigen::Vector3f& centre, float radius, float strength = 1,
                      float roughness = 0) noexcept {
        return {.from = centre, .radius = radius, .strength = strength, .roughness = roughness};
    }
    static Brush capsule(const Eigen::Vector3f& from, const Eigen::Vector3f& to, float radius,
                         float strength = 1, float roughness = 0) noexcept {
        return {from, to, radius, strength, roughness};
    }

    /// `to`, or `from` if that has not been given.
    Eigen::Vector3f end() const noexcept {
        return to.is_given_ || to != first_from ? Eigen::Vector3f(to) : from;
    }
};

}  // namespace mordant
