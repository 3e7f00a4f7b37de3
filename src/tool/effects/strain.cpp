#include "src/tool/effects/strain.hpp"

#include "src/tool/effects/refine.hpp"
#include "src/tool/scene/pose.hpp"

namespace tool {
namespace {

/// In sRGB, at each quarter.
Eigen::Vector3d colour_of_strain(double strain) {
    const std::array<Eigen::Vector3d, 5> ramp{
        {{0.3, 0.45, 0.9}, {0.3, 0.85, 0.5}, {1, 0.92, 0.3}, {1, 0.55, 0.15}, {1, 0.1, 0.1}}};
    const double place = 4 * std::clamp(strain, 0.0, 1.0);
    const auto step = std::min(static_cast<std::size_t>(place), std::size_t{3});
    return ramp[step] + (ramp[step + 1] - ramp[step]) * (place - static_cast<double>(step));
}

}  // namespace

void show_strain(Scene& scene, const mordant::Carving& carving) {
    const Eigen::AlignedBox3d bounds = bounds_of(scene, Eigen::Affine3d::Identity());
    if (bounds.isEmpty()) return;
    refine(scene, std::vector(scene.parts.size(), true),
           std::max(1.5 * carving.solid().cell(), bounds.diagonal().norm() / 100));
    const Pose pose(scene);
    for (Part& part : scene.parts) {
        if (part.face_count() == 0) continue;
        const Column places = pose.placed(part, Eigen::Affine3d::Identity()).positions;
        Column colours{3};
        for (std::size_t i = 0; i < places.size(); ++i)
            std::ranges::copy(colour_of_strain(carving.strain_at(places.vector(i).cast<float>())),
                              std::back_inserter(colours.values));
        Vertices vertices = *part.vertices;
        vertices.put(Role::colour, std::move(colours));
        part.set_geometry(std::move(vertices), *part.indices);
        part.material = scene.materials.size();
    }
    scene.materials.push_back({.name = "strain"});
}

}  // namespace tool
