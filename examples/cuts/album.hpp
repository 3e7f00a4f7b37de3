// Takes a few pictures of a scene as it changes, and puts them side by side.
#pragma once

#include "asset.hpp"

namespace cuts {

class Album {
public:
    explicit Album(const Asset& asset) : asset_(asset) {}

    /// These go into the next picture.
    void add(const mordant::Tile& tile, const Eigen::Isometry3f& motion = Eigen::Isometry3f::Identity(),
             const mordant::SolidPose& pose = {});
    void add(const mordant::Carving& carving, const Eigen::Isometry3f& motion = Eigen::Isometry3f::Identity(),
             const mordant::SolidPose& pose = {});
    void add_ball(const Eigen::Vector3f& centre, float radius);

    void snap() { pictures_.push_back(std::exchange(parts_, {})); }

    /// They share one camera, and a floor.
    std::string to_png() const;

private:
    enum Look : std::uint8_t { inside, ball, floor };  // Materials after the asset's own.

    std::size_t material_of(Look look) const { return asset_.scene.materials.size() + look; }

    const Asset& asset_;
    std::vector<tool::Part> parts_;
    std::vector<std::vector<tool::Part>> pictures_;
};

}  // namespace cuts
