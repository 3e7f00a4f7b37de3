// The examples' own models.
#include <numbers>

#include "examples/studio/builder.hpp"
#include "jobs.hpp"
#include "src/tool/scene/pose.hpp"

namespace matter {
namespace {

/// The scene gets the other's one part, in a plain colour and on a node of its own.
void add_plain(tool::Scene& scene, const std::string& name, tool::Part part, const Eigen::Vector3f& colour) {
    part.name = name;
    part.node = scene.nodes.size();
    part.material = scene.materials.size();
    scene.nodes.emplace_back();
    scene.materials.push_back({.name = name, .colour = colour});
    scene.parts.push_back(std::move(part));
}

/// Turned about the y axis, from an outline of radii and heights. It shows one point of a texture.
tool::Part turned_part(std::initializer_list<Eigen::Vector2d> outline, const Eigen::Vector2d& uv) {
    constexpr std::uint32_t sides = 12;
    tool::Column positions{3};
    tool::Column uvs{2};
    tool::Indices indices;
    for (const Eigen::Vector2d& ring : outline) {
        for (std::uint32_t side = 0; side < sides; ++side) {
            const auto own = static_cast<std::uint32_t>(positions.size());
            const std::uint32_t next = own - side + (side + 1) % sides;
            const double angle = -2 * std::numbers::pi * side / sides;
            positions.values.insert(positions.values.end(),
                                    {ring.x() * std::cos(angle), ring.y(), ring.x() * std::sin(angle)});
            uvs.values.insert(uvs.values.end(), uv.begin(), uv.end());
            if (own >= sides)
                indices.insert(indices.end(), {own - sides, next - sides, next, own - sides, next, own});
        }
    }
    tool::Part part{.name = {}};
    part.set_geometry({{{tool::Role::position, share(positions)}, {tool::Role::uv, share(uvs)}}}, indices);
    return part;
}

}  // namespace

tool::Scene make_wall() {
    Builder wall(1.2F);
    wall.add({0, 1.5F, 0}, {4.4F, 3, 0.5F});
    return wall.finish({0.85F, 0.78F, 0.66F});
}

tool::Scene with_bars(tool::Scene scene) {
    const Eigen::AlignedBox3f all = tool::bounds_of(scene, Eigen::Affine3d::Identity()).cast<float>();
    const Eigen::Vector3f size = all.sizes();
    const float thickness = size.norm() / 70;
    Builder bars(1);
    for (const float across : {-0.3F, -0.15F, 0.0F, 0.15F, 0.3F})
        bars.add(all.center() + size.cwiseProduct(Eigen::Vector3f(across, -0.02F, 0)),
                 {thickness, 0.95F * size.y(), thickness});
    for (const float up : {-0.25F, 0.0F, 0.25F})
        bars.add(all.center() + Eigen::Vector3f(0, up * size.y(), thickness / 2),
                 {0.75F * size.x(), thickness, thickness});
    add_plain(scene, "steel", bars.finish({1, 1, 1}).parts[0], {0.42F, 0.47F, 0.55F});
    return scene;
}

tool::Scene make_bridge() {
    Builder bridge(1.5F);
    bridge.add({0, 3.4F, 0}, {12, 0.8F, 2.2F});
    for (const float side : {-1.0F, 1.0F}) {
        bridge.add({5.2F * side, 1.6F, 0}, {1.4F, 3.2F, 2});
        bridge.add({4.2F * side, 2.8F, 0}, {0.8F, 0.6F, 1.9F});
    }
    return bridge.finish({0.74F, 0.77F, 0.8F});
}

tool::Scene make_tree() {
    tool::Scene scene;
    scene.nodes.emplace_back();
    scene.materials.push_back({.textures = {{tool::Slot::colour, {.is_pixelated = true}}}});
    scene.images.emplace_back().bytes = tool::encode_png({2, 1, 3, {105, 72, 48, 62, 150, 84}});
    scene.parts.push_back(turned_part({{0, 0}, {0.62, 0}, {0.5, 0.3}, {0.42, 2.6}, {0, 2.6}}, {0.25, 0.5}));
    scene.parts.push_back(turned_part(
        {{0, 2.1}, {1.35, 2}, {0.7, 3.1}, {1.05, 3.05}, {0.45, 4}, {0.7, 3.95}, {0, 5.2}}, {0.75, 0.5}));
    return scene;
}

}  // namespace matter
