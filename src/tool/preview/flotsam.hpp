// What has left a solid in a preview: debris that falls, and embers that rise. Nothing collides.
#pragma once

#include <mordant/carving.hpp>

#include "src/tool/effects/insides.hpp"
#include "src/tool/scene/pose.hpp"

namespace tool {

class Flotsam {
public:
    /// The scene is the model's, at rest. All three must outlive it.
    Flotsam(const Scene& scene, const Model& model, const Insides& insides);

    /// It starts from where the scene stands in `now`, at a time in seconds.
    void add(const mordant::Update& update, const mordant::Solid& solid, const Pose& now, double time);

    /// Adds nodes and parts for all that is in sight at that time. The scene has the insides' materials.
    void show(Scene& scene, double time);

private:
    struct Body {
        std::vector<Part> parts;
        Eigen::Vector3d centre, velocity, spin;
        double birth;
        bool is_ember;
    };

    /// Their positions, normals, texture coordinates and colours in a pose.
    Vertices frozen(const mordant::CarvedVertices& carved, const Pose& now) const;
    std::size_t material_of(std::uint32_t submesh) const {
        return scene_.parts[model_.parts()[submesh]].material;
    }
    Part part_of(std::size_t material, const Vertices& vertices, Indices indices) const;
    void add_debris(const mordant::Debris& piece, const mordant::Solid& solid, const Pose& now, double time);
    void add_embers(const mordant::Embers& embers, const Pose& now, double time);
    Eigen::Vector3d scatter();

    const Scene& scene_;
    const Model& model_;
    Pose rest_;
    const Insides& insides_;
    double size_ = 0;          // The scene's diagonal.
    Eigen::Vector3d outward_;  // Along its thinnest side.
    std::uint32_t draws_ = 0;
    std::vector<Body> bodies_;
};

}  // namespace tool
