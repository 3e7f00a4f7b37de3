// Where a shot lands on a carving.
#pragma once

#include <Eigen/Core>
#include <cstdint>
#include <limits>

namespace mordant {

struct Ray {
    Eigen::Vector3f from = Eigen::Vector3f::Zero();
    Eigen::Vector3f direction = Eigen::Vector3f::Zero();   ///< Of any length but 0.
    float reach = std::numeric_limits<float>::infinity();  ///< In mesh units.
};

/// A place on one of a carving's triangles.
struct SolidHit {
    /// In mesh space and at rest, whatever the pose, which is where brushes and sources go.
    Eigen::Vector3f position = Eigen::Vector3f::Zero();
    /// Of the triangle's front, in the pose.
    Eigen::Vector3f normal = Eigen::Vector3f::Zero();
    float distance = 0;         ///< From where the question started, in the pose.
    std::uint32_t submesh = 0;  ///< `Solid::inside_submesh()` or above on a cap.
};

}  // namespace mordant
