// The node tree, and the skins and clips that move it.
#include <fmt/format.h>

#include <numbers>

#include "src/tool/gltf/source.hpp"
#include "src/tool/scene/transforms.hpp"

namespace tool::gltf {
namespace {

void read_transform(const Json& json, Node& node) {
    if (json.contains("matrix")) {
        const Eigen::Matrix4d matrix(numbers(json, "matrix", std::vector<double>(16)).data());
        node.transform.matrix() = matrix.topRows<3>().cast<float>();
        return;
    }
    node.trs = {Eigen::Vector3d(numbers(json, "translation", {0, 0, 0}).data()),
                Eigen::Quaterniond(numbers(json, "rotation", {0, 0, 0, 1}).data()),
                Eigen::Vector3d(numbers(json, "scale", {1, 1, 1}).data())};
    node.transform = matrix_of(*node.trs);
}

Light read_light(const Json& json) {
    const std::string kind = json.at("type");
    const Json& spot = member(json, "spot");
    Light light{Light::Kind::point, Eigen::Vector3d(numbers(json, "color", {1, 1, 1}).data()),
                json.value("intensity", 1.0), spot.value("innerConeAngle", 0.0),
                spot.value("outerConeAngle", std::numbers::pi / 4)};
    if (kind != "point") light.kind = kind == "spot" ? Light::Kind::spot : Light::Kind::directional;
    return light;
}

std::vector<Morph> read_morphs(const Json& node, const Json& mesh) {
    const Json& primitives = mesh.at("primitives");
    std::vector<Morph> morphs(primitives.empty() ? 0 : member(primitives[0], "targets").size());
    const Json& weights = member(node.contains("weights") ? node : mesh, "weights");
    const Json& names = member(member(mesh, "extras"), "targetNames");
    for (std::size_t i = 0; i < morphs.size(); ++i) {
        if (i < weights.size()) morphs[i].weight = weights[i];
        if (names.is_array() && i < names.size() && names[i].is_string()) morphs[i].name = names[i];
    }
    return morphs;
}

Node read_node(const Document& document, const Json& json, Contents& left_out) {
    Node node{.name = json.value("name", "")};
    read_transform(json, node);
    if (json.contains("skin")) node.skin = document.index_in("skins", json["skin"]);
    if (json.contains("mesh")) node.morphs = read_morphs(json, document.element("meshes", json["mesh"]));
    if (json.contains("camera")) {
        const Json& lens = member(document.element("cameras", json["camera"]), "perspective");
        if (lens.empty()) {
            left_out.insert("orthographic cameras");
        } else {
            node.camera = {lens.at("yfov"), lens.value("aspectRatio", 16.0 / 9), lens.at("znear"),
                           lens.value("zfar", 1e5)};
        }
    }
    if (const Json& lamp = extension(json, "KHR_lights_punctual"); lamp.contains("light"))
        node.light = read_light(
            extension(document.root, "KHR_lights_punctual").at("lights").at(number(lamp["light"])));
    return node;
}

Skin read_skin(const Document& document, const Json& json, AccessorReader& accessors) {
    Skin skin;
    for (const Json& node : json.at("joints"))
        skin.push_back({document.index_in("nodes", node), Eigen::Affine3d::Identity()});
    if (!json.contains("inverseBindMatrices")) return skin;
    const SharedColumn matrices = accessors.read(json["inverseBindMatrices"], 16);
    if (matrices->size() < skin.size()) throw std::runtime_error("a skin has fewer matrices than joints");
    for (std::size_t i = 0; i < skin.size(); ++i)
        skin[i].inverse_bind.affine() = Eigen::Matrix4d(matrices->row(i).data()).topRows<3>();
    return skin;
}

Clip read_clip(const Document& document, const Json& json, AccessorReader& accessors, const Scene& scene) {
    constexpr std::array<std::string_view, 4> paths{"translation", "rotation", "scale", "weights"};
    Clip clip{json.value("name", ""), {}};
    for (const Json& channel : member(json, "channels")) {
        const Json& target = channel.at("target");
        const auto* path = std::ranges::find(paths, target.value("path", ""));
        if (!target.contains("node") || path == paths.end()) continue;
        const Json& sampler = json.at("samplers").at(number(channel.at("sampler")));
        const std::string curve = sampler.value("interpolation", "LINEAR");
        Track track{document.index_in("nodes", target["node"]),
                    static_cast<Track::Path>(path - paths.begin()), Track::Curve::linear,
                    accessors.read(sampler.at("input"), 1), accessors.read(sampler.at("output"))};
        if (curve != "LINEAR") track.curve = curve == "STEP" ? Track::Curve::step : Track::Curve::cubic;
        const std::size_t width = width_of(track, scene.nodes[track.node]);
        if (width == 0 || track.times->values.empty()) continue;
        if (track.values->values.size() <
            track.times->size() * width * (track.curve == Track::Curve::cubic ? 3 : 1))
            throw std::runtime_error("an animation has fewer values than times");
        clip.tracks.push_back(std::move(track));
    }
    return clip;
}

}  // namespace

void read_nodes(const Document& document, Scene& scene) {
    const Json& nodes = member(document.root, "nodes");
    for (const Json& node : nodes) scene.nodes.push_back(read_node(document, node, scene.left_out));
    for (std::size_t parent = 0; parent < nodes.size(); ++parent) {
        for (const Json& index : member(nodes[parent], "children")) {
            Node& child = scene.nodes[document.index_in("nodes", index)];
            if (child.parent)
                throw std::runtime_error(fmt::format("nodes[{}] has two parents", number(index)));
            child.parent = parent;
        }
    }
    parents_first(scene.nodes);  // It fails for a cycle.
}

void read_motion(const Document& document, AccessorReader& accessors, Scene& scene) {
    for (const Json& skin : member(document.root, "skins"))
        scene.skins.push_back(read_skin(document, skin, accessors));
    for (const Json& clip : member(document.root, "animations"))
        scene.clips.push_back(read_clip(document, clip, accessors, scene));
}

}  // namespace tool::gltf
