#pragma once

#include <Eigen/Core>
#include <cstdint>
#include <span>

#include "mordant/buffer.hpp"

namespace mordant {

namespace detail {
struct SolidAccess;
}  // namespace detail

/// The most points of one hull, and the most hulls of one shape.
inline constexpr std::uint32_t max_hull_points = 128;
inline constexpr std::uint32_t max_hulls = 16;

/// All that physics needs to make a rigid body of a piece, in mesh space. It outlives
/// what it was made from. Only a carving with nothing left has no mass and no hulls.
class RigidShape {
public:
    /// The volume times its matter's density, with sheets counted as one cell thick.
    double mass() const noexcept { return mass_; }
    const Eigen::Vector3f& centre() const noexcept { return centre_; }
    /// About that centre, along the mesh's axes. It is positive definite.
    const Eigen::Matrix3d& inertia() const noexcept { return inertia_; }

    /// The corners of each convex collider. A piece that is nearly convex has one, and an arch or a ring
    /// has several, which leave its opening clear.
    std::span<const std::span<const Eigen::Vector3f>> hulls() const noexcept { return hulls_; }

private:
    friend struct detail::SolidAccess;

    double mass_ = 0;
    Eigen::Matrix3d inertia_ = Eigen::Matrix3d::Zero();
    Eigen::Vector3f centre_ = Eigen::Vector3f::Zero();
    Buffer<Eigen::Vector3f> points_;
    Buffer<std::span<const Eigen::Vector3f>> hulls_;
};

}  // namespace mordant
