// The examples' own models, which are made of boxes.
#include "examples/studio/builder.hpp"
#include "jobs.hpp"
#include "src/tool/scene/transforms.hpp"

namespace cuts {
namespace {

using studio::Builder;
using Vector = Eigen::Vector3f;

/// The node swings about x, between two angles.
tool::Track swing(std::size_t node, double from, double to) {
    tool::Column turns{4};
    for (const double angle : {from, to, from})
        turns.values.insert(turns.values.end(), {std::sin(angle / 2), 0, 0, std::cos(angle / 2)});
    return {node, tool::Track::Path::rotation, tool::Track::Curve::linear, tool::share({1, {0, 0.4, 0.8}}),
            share(turns)};
}

}  // namespace

tool::Scene make_brick_wall() {
    Builder wall(1.2F);
    wall.add({0, 1.6F, 0}, {6, 3.2F, 0.4F});
    return wall.finish({0.85F, 0.78F, 0.66F});
}

tool::Scene make_tower() {
    Builder tower(2);
    tower.add({0, 0.5F, 0}, {3.6F, 1, 3.6F});
    tower.add({0, 4.5F, 0}, {2.8F, 8, 2.8F});
    tower.add({0, 8.7F, 0}, {3.5F, 0.6F, 3.5F});
    for (int i = 0; i < 8; ++i) {
        const int side = i / 2;
        tower.add({i % 2 == 0 ? 0 : 1.4F, 9.3F, 1.4F}, {0.7F, 0.7F, 0.7F}, 0, -1,
                  1.5707964F * static_cast<float>(side));
    }
    return tower.finish({0.74F, 0.77F, 0.8F});
}

tool::Scene make_runner() {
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

}  // namespace cuts
