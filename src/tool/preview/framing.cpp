#include "src/tool/preview/framing.hpp"

namespace tool {

Eigen::Affine3d camera_for(const Eigen::Affine3d& view) {
    return Eigen::AngleAxisd(0.28, Eigen::Vector3d::UnitX()) *
           Eigen::AngleAxisd(-0.5, Eigen::Vector3d::UnitY()) * view;
}

Framing::Framing(Eigen::Affine3d camera, const Eigen::AlignedBox3d& bounds)
    : camera_(std::move(camera)),
      centre_(bounds.center()),
      reach_(std::max({bounds.sizes().x(), bounds.sizes().y(), bounds.sizes().z() / 2, 1e-300}) / 1.86) {}

bool Framing::add(const Pose& pose, const Part& part, const Material& material,
                  std::vector<FramedVertex>& vertices) const {
    const Placed placed = pose.placed(part, camera_);
    const Mapping mapping = material.colour_texture().value_or(Texture{}).mapping;
    const Eigen::Affine2d to_image = mapping.transform();
    const Column* uvs = part.vertices->find(Role::uv, mapping.uv_set);
    const Column* tints = part.vertices->find(Role::colour);
    const Column* rims = part.vertices->find(Role::rim);
    for (std::size_t i = 0; i < placed.positions.size(); ++i) {
        FramedVertex& vertex = vertices.emplace_back(
            FramedVertex{((placed.positions.vector(i) - centre_) / reach_).cast<float>(),
                         Eigen::Vector3f::Zero(),
                         {0, 0, 1e3F},
                         Eigen::Vector3f::Ones()});
        if (placed.normals && placed.normals->vector(i).allFinite())
            vertex.normal = placed.normals->vector(i).cast<float>();
        if (uvs != nullptr)
            vertex.uv.head<2>() = (to_image * Eigen::Vector2d(uvs->row(i).data())).cast<float>();
        if (rims != nullptr) vertex.uv.z() = static_cast<float>(rims->values[i]);
        if (tints != nullptr) vertex.tint = tints->vector(i).cast<float>();
    }
    return placed.is_mirrored;
}

}  // namespace tool
