#include "asset.hpp"

#include "src/tool/scene/clips.hpp"
#include "src/tool/scene/colours.hpp"
#include "src/tool/scene/pose.hpp"
#include "src/tool/scene/transforms.hpp"
#include "src/tool/terminal.hpp"

namespace studio {

Asset::Asset(tool::Scene from)
    : scene(std::move(from)),
      model(scene),
      bounds(tool::bounds_of(scene, Eigen::Affine3d::Identity()).cast<float>()) {
    if (bounds.isEmpty()) throw std::runtime_error("the model has no triangles");
    tool::recode_colours(scene, tool::srgb_encodings);
    tool::split_transforms(scene);
    for (const std::size_t number : model.parts()) {
        const tool::Part& part = scene.parts[number];
        const std::optional skin = scene.nodes[part.node].skin;
        const std::size_t first = movers_.size();
        for (std::size_t joint = 0; joint < (skin ? scene.skins[*skin].size() : 1); ++joint)
            movers_.emplace_back(number, joint);
        const tool::Column facing = tool::sound_normals(*part.vertices, *part.indices);
        const tool::Column* mapped = part.vertices->find(tool::Role::uv);
        tool::Influences influences(*part.vertices);
        for (std::size_t i = 0; i < part.vertices->size(); ++i) {
            normals.emplace_back(facing.vector(i).cast<float>());
            uvs.emplace_back(mapped != nullptr ? Eigen::Vector2d(mapped->row(i).data()).cast<float>().eval()
                                               : Eigen::Vector2f(0, 0));
            std::vector<tool::Influence> own{{0, 1}};
            if (const std::span given = influences.of(i); skin && !given.empty())
                own.assign(given.begin(), given.end());
            own.resize(4, {0, 0});
            for (const auto [joint, weight] : own) {
                joints_.push_back(static_cast<std::uint16_t>(first + joint));
                weights_.push_back(static_cast<float>(weight));
            }
        }
    }
    skins_[0] = {joints_, weights_};
}

mordant::Solid Asset::standing(mordant::SolidOptions options) const {
    Eigen::AlignedBox3f ground(bounds.min().array() - 1, bounds.max().array() + 1);
    ground.max().y() = bounds.min().y() + bounds.sizes().y() / 100;
    options.anchor_box = ground;
    return tool::must(mordant::Solid::build(model.view(), options));
}

mordant::SolidPose Asset::play(const tool::Clip& clip, double seconds) {
    tool::Scene moved = scene;
    tool::play_clip(clip, seconds, moved.nodes);
    const tool::Pose rest(scene);
    const tool::Pose now(moved);
    matrices_.clear();
    for (const auto& [number, joint] : movers_) {
        const tool::Part& part = scene.parts[number];
        const std::array all{tool::Influence{joint, 1}};
        matrices_.emplace_back(
            (now.transform_of(part, all) * rest.transform_of(part, all).inverse()).cast<float>());
    }
    placements_ = tool::placements_of(moved.nodes);
    return {skins_, matrices_};
}

}  // namespace studio
