// Where a preview's camera stands, and what it sees of each vertex.
#pragma once

#include "src/tool/scene/pose.hpp"

namespace tool {

struct FramedVertex {
    Eigen::Vector3f position, normal;
    Eigen::Vector3f uv;  ///< The third number is the distance from a rim, in cells.
    Eigen::Vector3f tint;
};

/// Looks from the front, the right and above. `view` turns the scene to stand on y and face z.
Eigen::Affine3d camera_for(const Eigen::Affine3d& view);

class Framing {
public:
    /// `bounds`, as the camera sees them, fill the picture.
    Framing(Eigen::Affine3d camera, const Eigen::AlignedBox3d& bounds);

    /// Appends a part's vertices, and returns whether it is mirrored.
    bool add(const Pose& pose, const Part& part, const Material& material,
             std::vector<FramedVertex>& vertices) const;

private:
    Eigen::Affine3d camera_;
    Eigen::Vector3d centre_;
    double reach_;
};

}  // namespace tool
