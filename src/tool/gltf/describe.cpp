// A new document, for a scene from another format.
#include <algorithm>
#include <numbers>

#include "src/tool/gltf/source.hpp"
#include "src/tool/scene/transforms.hpp"

namespace tool::gltf {
namespace {

template <class Vector>
Json array_of(const Vector& vector) {
    return std::vector<double>(vector.begin(), vector.end());
}

/// glTF is in metres with y up, and a skin's joints need a common root.
void add_root(Scene& scene) {
    const auto roots = std::ranges::count_if(scene.nodes, [](const Node& node) { return !node.parent; });
    if (scene.to_standard().matrix().isIdentity(0) && (scene.skins.empty() || roots == 1)) return;
    for (Node& node : scene.nodes) node.parent = node.parent.value_or(scene.nodes.size());
    scene.nodes.push_back(
        {.name = "root", .transform = mordant::Transform(scene.to_standard().cast<float>())});
}

/// A node's scale does not reach its camera, so the distances are converted here.
Json camera_json(const Camera& camera, double metres_per_unit) {
    const auto positive = [](double value, double otherwise) {
        return std::isnormal(value) && value > 0 ? value : otherwise;
    };
    const double near = positive(camera.near * metres_per_unit, 0.01);
    Json lens = {{"yfov", std::min(positive(camera.vertical_angle, 0.7), 3.14)}, {"znear", near}};
    if (positive(camera.aspect, 0) > 0) lens["aspectRatio"] = camera.aspect;
    if (positive(camera.far * metres_per_unit, 0) > near) lens["zfar"] = camera.far * metres_per_unit;
    return {{"type", "perspective"}, {"perspective", std::move(lens)}};
}

Json light_json(const Light& light) {
    constexpr std::array kinds{"point", "directional", "spot"};
    Json json = {{"type", kinds.at(static_cast<std::size_t>(light.kind))},
                 {"color", array_of(Eigen::Vector3d(light.colour.cwiseMax(0).cwiseMin(1)))},
                 {"intensity", std::max(light.intensity, 0.0)}};
    if (light.kind != Light::Kind::spot) return json;
    const double outer = std::clamp(light.outer_angle, 1e-3, std::numbers::pi / 2);
    json["spot"] = {{"innerConeAngle", std::clamp(light.inner_angle, 0.0, 0.999 * outer)},
                    {"outerConeAngle", outer}};
    return json;
}

void describe_nodes(Document& document, const Scene& scene) {
    Json lights = Json::array();
    for (const Node& node : scene.nodes) {
        Json json = node_json(node);
        if (node.skin) json["skin"] = *node.skin;
        if (node.camera)
            json["camera"] = document.append("cameras", camera_json(*node.camera, scene.metres_per_unit));
        if (node.light) {
            json["extensions"]["KHR_lights_punctual"]["light"] = lights.size();
            lights.push_back(light_json(*node.light));
        }
        document.append("nodes", std::move(json));
    }
    for (std::size_t i = 0; i < scene.nodes.size(); ++i) {
        const std::optional<std::size_t> parent = scene.nodes[i].parent;
        (parent ? document.root["nodes"][*parent]["children"] : document.root["scenes"][0]["nodes"])
            .push_back(i);
    }
    if (lights.empty()) return;
    document.root["extensions"]["KHR_lights_punctual"]["lights"] = std::move(lights);
    document.declare("KHR_lights_punctual");
}

Json skin_json(Document& document, const Skin& skin) {
    Json json;
    Column matrices{16};
    for (const Joint& joint : skin) {
        json["joints"].push_back(joint.node);
        matrices.values.insert(matrices.values.end(), joint.inverse_bind.data(),
                               joint.inverse_bind.data() + 16);
    }
    json["inverseBindMatrices"] = add_accessor(document, matrices, Use::other);
    return json;
}

Json clip_json(Document& document, const Clip& clip) {
    constexpr std::array paths{"translation", "rotation", "scale", "weights"};
    constexpr std::array curves{"STEP", "LINEAR", "CUBICSPLINE"};
    Json channels;
    Json samplers;
    for (const Track& track : clip.tracks) {
        const Column values{track.path == Track::Path::morphs ? 1 : track.values->width,
                            track.values->values};
        channels.push_back(
            {{"sampler", samplers.size()},
             {"target", {{"node", track.node}, {"path", paths.at(static_cast<std::size_t>(track.path))}}}});
        samplers.push_back({{"input", add_accessor(document, *track.times, Use::other, with_bounds())},
                            {"output", add_accessor(document, values, Use::other)},
                            {"interpolation", curves.at(static_cast<std::size_t>(track.curve))}});
    }
    return {{"name", clip.name}, {"channels", std::move(channels)}, {"samplers", std::move(samplers)}};
}

}  // namespace

Json node_json(const Node& node) {
    const Trs& trs = node.trs.value();
    Json json = Json::object();
    if (!node.name.empty()) json["name"] = node.name;
    if (!trs.translation.isZero(0)) json["translation"] = array_of(trs.translation);
    if (!trs.rotation.vec().isZero(0)) json["rotation"] = array_of(trs.rotation.normalized().coeffs().eval());
    if (!trs.scale.isOnes(0)) json["scale"] = array_of(trs.scale);
    return json;
}

Document describe(Scene& scene, Contents& lost) {
    note_losses(scene,
                {content::parts,
                 content::tree,
                 content::lines,
                 content::normals,
                 content::tangents,
                 content::uvs,
                 content::more_uvs,
                 content::colours,
                 content::alpha,
                 content::more_colours,
                 content::morphs,
                 content::skins,
                 content::clips,
                 content::cameras,
                 content::lights,
                 content::materials,
                 content::metalness,
                 content::double_sided,
                 textures_of(Slot::colour),
                 textures_of(Slot::normal),
                 textures_of(Slot::emissive),
                 textures_of(Slot::occlusion),
                 textures_of(Slot::metal_and_roughness)},
                lost);
    add_root(scene);
    split_transforms(scene);
    conform_parts(scene);

    Document document;
    document.root["asset"] = {{"version", "2.0"}, {"generator", "Mordant"}};
    document.root["scene"] = 0;
    document.append("scenes", Json::object());
    describe_nodes(document, scene);
    describe_materials(document, scene, lost);
    for (const Skin& skin : scene.skins) document.append("skins", skin_json(document, skin));
    for (const Clip& clip : scene.clips) document.append("animations", clip_json(document, clip));
    return document;
}

}  // namespace tool::gltf
