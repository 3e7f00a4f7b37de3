// A model as an engine would hold it: one set of buffers, with a skin.
#pragma once

#include "src/tool/effects/model.hpp"

namespace studio {

/// It stays where it is, since its skin borrows from it.
class Asset {
public:
    explicit Asset(tool::Scene from);
    Asset(const Asset&) = delete;
    Asset& operator=(const Asset&) = delete;

    tool::Scene scene;
    tool::Model model;
    Eigen::AlignedBox3f bounds;
    std::vector<Eigen::Vector3f> normals;
    std::vector<Eigen::Vector2f> uvs;

    /// Its lowest hundredth holds it up.
    mordant::Solid standing(mordant::SolidOptions options = {}) const;

    /// These two are of the last moment that was played. The pose lasts until the next.
    mordant::SolidPose play(const tool::Clip& clip, double seconds);
    Eigen::Vector3f place_of(std::size_t node) const { return placements_[node].translation(); }

private:
    std::vector<std::uint16_t> joints_;
    std::vector<float> weights_;
    std::array<mordant::SkinWeights, 1> skins_;
    std::vector<std::pair<std::size_t, std::size_t>>
        movers_;  // For each matrix: a part, and one of its joints.
    std::vector<mordant::Transform> matrices_;
    std::vector<mordant::Transform> placements_;
};

}  // namespace studio
