// Takes a few pictures of a scene as it changes, and puts them side by side.
#pragma once

#include "asset.hpp"
#include "src/tool/files/bitmap.hpp"

namespace studio {

/// How the caps of one `Matter::inside` are drawn.
struct Inside {
    mordant::Channel uvs;  ///< It writes their texture coordinates.
    /// Without this they have their part's own material.
    std::optional<tool::Bitmap> texture{};
};

class Album {
public:
    explicit Album(const Asset& asset);

    /// Call it before any picture. Without it, all caps are of one plain colour.
    void set_insides(std::span<const Inside> insides);

    /// These go into the next picture.
    void add(const mordant::Tile& tile, const Eigen::Isometry3f& motion = Eigen::Isometry3f::Identity(),
             const mordant::SolidPose& pose = {});
    void add(const mordant::Carving& carving, const Eigen::Isometry3f& motion = Eigen::Isometry3f::Identity(),
             const mordant::SolidPose& pose = {});
    void add_strain(const mordant::Carving& carving);
    void add_ball(const Eigen::Vector3f& centre, float radius);

    /// With a box, it is a close-up of that, from higher up.
    void snap(const std::optional<Eigen::AlignedBox3f>& close = {}) {
        pictures_.emplace_back(std::exchange(parts_, {}), close);
    }

    /// They share a floor, and all but the close-ups one camera.
    std::string to_png() const;

private:
    enum Look : std::uint8_t { inside, ball, floor, strain };  // Materials after the asset's own.

    std::size_t material_of(Look look) const { return asset_.scene.materials.size() + look; }

    std::size_t material_of(const mordant::Tile& tile, const mordant::DrawRange& draw) const;

    const Asset& asset_;
    tool::Scene stage_;  // With the materials and their images.
    std::vector<std::pair<mordant::Channel, std::optional<std::size_t>>> insides_;  // And their materials.
    std::vector<tool::Part> parts_;
    std::vector<std::pair<std::vector<tool::Part>, std::optional<Eigen::AlignedBox3f>>> pictures_;
};

}  // namespace studio
