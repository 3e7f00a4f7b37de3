#include "runner.hpp"

#include "builder.hpp"
#include "src/tool/scene/transforms.hpp"

namespace studio {
namespace {

/// The node swings about x, between two angles.
tool::Track swing(std::size_t node, double from, double to) {
    tool::Column turns{4};
    for (const double angle : {from, to, from})
        turns.values.insert(turns.values.end(), {std::sin(angle / 2), 0, 0, std::cos(angle / 2)});
    return {node, tool::Track::Path::rotation, tool::Track::Curve::linear, tool::share({1, {0, 0.4, 0.8}}),
            share(turns)};
}

}  // namespace

tool::Scene make_runner() {
    using Vector = Eigen::Vector3f;
    Builder body(0.4F);
    body.add({0, 1.2F, 0}, {0.42F, 0.62F, 0.24F});
    body.add({0, 1.44F, 0}, {0.6F, 0.12F, 0.13F});
    body.add({0, 1.64F, 0.02F}, {0.24F, 0.28F, 0.24F});
    const std::array<Vector, 4> roots{
        {{-0.33F, 1.45F, 0}, {0.33F, 1.45F, 0}, {0.11F, 0.9F, 0}, {-0.11F, 0.9F, 0}}};
    const std::array lengths{0.76F, 0.76F, 0.9F, 0.9F};
    for (std::size_t limb = 0; limb < 4; ++limb)
        body.add(roots[limb] - Vector(0, lengths[limb] / 2 - 0.02F, 0), {0.15F, lengths[limb] + 0.04F, 0.15F},
                 static_cast<double>(1 + 3 * limb), roots[limb].y() - lengths[limb] / 2);
    tool::Scene scene = body.finish({0.45F, 0.7F, 0.95F});
    tool::Clip run{"run", {}};
    for (std::size_t limb = 0; limb < 4; ++limb) {
        const std::size_t first = scene.nodes.size();
        const Eigen::Translation3f down(0, -lengths[limb] / 2, 0);
        scene.nodes.push_back(
            {.parent = 0, .transform = mordant::Transform(Eigen::Translation3f(roots[limb]))});
        scene.nodes.push_back(
            {.name = limb == 0 ? "forearm" : "", .parent = first, .transform = mordant::Transform(down)});
        scene.nodes.push_back({.parent = first + 1, .transform = mordant::Transform(down)});
        const double ahead = limb == 0 || limb == 2 ? -0.8 : 0.8;
        run.tracks.push_back(swing(first, ahead, -ahead));
        run.tracks.push_back(limb < 2 ? swing(first + 1, -1.1, -1.1)
                                      : swing(first + 1, 0.7 + ahead / 2, 0.7 - ahead / 2));
    }
    scene.clips.push_back(run);
    scene.nodes[0].skin = 0;
    tool::Skin& skin = scene.skins.emplace_back();
    for (const mordant::Transform& placement : tool::placements_of(scene.nodes))
        skin.push_back({skin.size(), Eigen::Affine3d(placement.cast<double>()).inverse()});
    return scene;
}

}  // namespace studio
