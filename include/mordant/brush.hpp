#pragma once

#include <Eigen/Core>
#include <Eigen/Geometry>
#include <cstdint>
#include <limits>
#include <span>

namespace mordant {

/// One side of a convex brush. The normal points out of it, and may have any length but 0.
struct Plane {
    Eigen::Vector3f point = Eigen::Vector3f::Zero();
    Eigen::Vector3f normal = Eigen::Vector3f::Zero();
};

/// Limits an edit to the parts that are named, and to those with a face in a submesh that is named. A cavity
/// goes with its part. With neither, the edit is for all. Borrowed.
struct Only {
    std::span<const std::uint32_t> parts{};  ///< Positions in `Solid::parts()`.
    std::span<const std::uint32_t> submeshes{};
};

/// The most sides of a convex brush.
inline constexpr std::uint32_t max_planes = 64;

/// A shape in mesh space. By default it is a capsule, or a ball round `from` for as long as `to` has not been
/// given.
struct Brush {
    enum class Shape : std::uint8_t { capsule, cylinder, box, convex };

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

    Shape shape = Shape::capsule;
    /// Of a box, whose centre is `from`: its edges along its own axes, and how those are turned.
    Eigen::Vector3f size = Eigen::Vector3f::Zero();
    Eigen::Quaternion<float, Eigen::DontAlign> rotation{1, 0, 0, 0};
    /// Borrowed. A convex brush is all that lies behind each of these, which need not be bounded.
    std::span<const Plane> planes{};
    Only only{};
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

    /// With flat ends at `from` and `to`.
    static Brush cylinder(const Eigen::Vector3f& from, const Eigen::Vector3f& to, float radius,
                          float strength = 1, float roughness = 0) noexcept {
        return {from, to, radius, strength, roughness, Shape::cylinder};
    }
    /// `rotation` is a quaternion, an angle and an axis, or a matrix. Its roughness is a share of half its
    /// shortest edge.
    template <class Rotation = Eigen::Quaternionf>
    static Brush box(const Eigen::Vector3f& centre, const Eigen::Vector3f& size,
                     const Rotation& rotation = Rotation::Identity(), float strength = 1,
                     float roughness = 0) noexcept {
        return {.from = centre,
                .strength = strength,
                .roughness = roughness,
                .shape = Shape::box,
                .size = size,
                .rotation = Eigen::Quaternion<float, Eigen::DontAlign>(rotation)};
    }
    /// To make it rough, also give it a `radius`, of which the roughness is a share.
    static Brush convex(std::span<const Plane> planes, float strength = 1) noexcept {
        return {.strength = strength, .shape = Shape::convex, .planes = planes};
    }

    /// `to`, or `from` if that has not been given.
    Eigen::Vector3f end() const noexcept {
        return to.is_given_ || to != first_from ? Eigen::Vector3f(to) : from;
    }
};

/// What slices: a plane in mesh space, or with a radius a disc round `point`.
struct Blade {
    Eigen::Vector3f point = Eigen::Vector3f::Zero();
    Eigen::Vector3f normal = Eigen::Vector3f::Zero();  ///< Of any length but 0.
    /// It severs what it covers, and may sever what reaches up to a cell and a half further.
    float radius = std::numeric_limits<float>::infinity();
    Only only{};
    /// It stops at matter that is harder than this, which goes on holding both sides.
    double max_hardness = std::numeric_limits<double>::infinity();
};

}  // namespace mordant
