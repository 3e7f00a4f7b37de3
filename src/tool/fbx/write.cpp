#include <fmt/format.h>

#include <numbers>

#include "src/tool/fbx/fbx.hpp"
#include "src/tool/fbx/objects.hpp"
#include "src/tool/scene/transforms.hpp"
#include "src/tool/write/flatten.hpp"

namespace tool::fbx {
namespace {

constexpr double degrees_in_radian = 180 / std::numbers::pi;

Id write_model(Objects& objects, const std::string& name, const char* kind, const Trs& trs, Id parent) {
    const Id id = objects.start("Model", "Model::" + name, kind);
    objects.line("Version: 232");
    objects.open("Properties70: ");
    objects.choice("InheritType", 1);  // Matrices multiply, as they do everywhere else.
    objects.line(R"(P: "DefaultAttributeIndex", "int", "Integer", "",0)");
    objects.vector("Lcl Translation", "Lcl Translation", trs.translation);
    objects.vector("Lcl Rotation", "Lcl Rotation", euler_angles(trs.rotation, Eigen::Vector3d::Zero()));
    objects.vector("Lcl Scaling", "Lcl Scaling", trs.scale);
    objects.close();
    objects.close();
    objects.connect(id, parent);
    return id;
}

/// Leaves its properties open.
void start_attribute(Objects& objects, const char* kind, const char* flags, Id model) {
    objects.connect(objects.start("NodeAttribute", "NodeAttribute::", kind), model);
    objects.line("TypeFlags: " + fbx::quoted(flags));
    objects.open("Properties70: ");
}

void end_attribute(Objects& objects) {
    objects.close();
    objects.close();
}

/// FBX's cameras face x, and its lights -y.
Trs quarter_turn(const Eigen::Vector3d& axis) {
    return {.rotation = Eigen::Quaterniond(Eigen::AngleAxisd(std::numbers::pi / 2, axis))};
}

void write_camera(Objects& objects, const Camera& camera, const std::string& name, Id parent) {
    start_attribute(objects, "Camera", "Camera",
                    write_model(objects, name, "Camera", quarter_turn(Eigen::Vector3d::UnitY()), parent));
    const double half_height = std::tan(camera.vertical_angle / 2);
    objects.number("AspectWidth", 1000 * camera.aspect);
    objects.number("AspectHeight", 1000);
    objects.number("FilmWidth", camera.aspect);  // In inches, where the focal length is in millimetres.
    objects.number("FilmHeight", 1);
    objects.number("FocalLength", 25.4 / 2 / half_height);
    objects.choice("ApertureMode", 3);
    objects.number("FieldOfView", 2 * std::atan(half_height * camera.aspect) * degrees_in_radian);
    objects.number("NearPlane", camera.near);
    objects.number("FarPlane", camera.far);
    end_attribute(objects);
}

void write_light(Objects& objects, const Light& light, const std::string& name, Id parent) {
    start_attribute(objects, "Light", "Light",
                    write_model(objects, name, "Light", quarter_turn(Eigen::Vector3d::UnitX()), parent));
    objects.choice("LightType", static_cast<int>(light.kind));
    objects.vector("Color", "Color", light.colour);
    objects.number("Intensity", 100 * light.intensity);
    objects.number("InnerAngle", 2 * light.inner_angle * degrees_in_radian);
    objects.number("OuterAngle", 2 * light.outer_angle * degrees_in_radian);
    end_attribute(objects);
}

void write_camera_and_light(Objects& objects, const Node& node, const std::string& name, UniqueNames& names,
                            Id model) {
    if (node.camera) write_camera(objects, *node.camera, names.add(name + " camera", ""), model);
    if (node.light) write_light(objects, *node.light, names.add(name + " light", ""), model);
}

/// Parents first, and siblings in the order of their parts, so that the faces keep their order.
std::vector<std::size_t> node_order(const Scene& scene) {
    std::vector<std::size_t> starts;
    starts.reserve(scene.parts.size());
    for (const Part& part : scene.parts) starts.push_back(part.node);
    return parents_first(scene.nodes, starts);
}

std::vector<bool> joints_of(const Scene& scene) {
    std::vector<bool> is_joint(scene.nodes.size());
    for (const Skin& skin : scene.skins) {
        for (const Joint& joint : skin) is_joint[joint.node] = true;
    }
    return is_joint;
}

/// For each node, whether a joint is above it or below it.
std::vector<bool> among_joints(const Scene& scene, const std::vector<std::size_t>& order,
                               const std::vector<bool>& is_joint) {
    std::vector<bool> is_below = is_joint;
    std::vector<bool> is_among = is_joint;
    for (const std::size_t i : order)
        is_below[i] = is_below[i] || is_below[scene.nodes[i].parent.value_or(i)];
    for (std::size_t at = order.size(); at-- > 0;) {
        if (is_among[order[at]]) is_among[scene.nodes[order[at]].parent.value_or(order[at])] = true;
    }
    for (const std::size_t i : order) is_among[i] = is_among[i] || is_below[i];
    return is_among;
}

/// Returns each part's model. A model has one mesh, and a joint none, so a part may get a child to itself.
/// Editors cannot skin a mesh that is among joints, so that one stands apart, where only its skin moves it.
std::vector<PartModel> write_nodes(Objects& objects, const Scene& scene, std::vector<NodeIds>& ids) {
    const std::vector<bool> is_joint = joints_of(scene);
    std::vector<std::vector<std::size_t>> parts(scene.nodes.size());
    for (std::size_t i = 0; i < scene.parts.size(); ++i) {
        if (scene.parts[i].face_count() > 0) parts[scene.parts[i].node].push_back(i);
    }
    const std::vector<std::size_t> order = node_order(scene);
    const std::vector<bool> is_among_joints = among_joints(scene, order, is_joint);
    const std::vector<mordant::Transform> placements = placements_of(scene.nodes);
    UniqueNames names;
    std::vector<PartModel> models(scene.parts.size());
    for (const std::size_t i : order) {
        const Node& node = scene.nodes[i];
        const bool stands_apart = node.skin && is_among_joints[i];
        const bool is_mesh = parts[i].size() == 1 && !is_joint[i] && !stands_apart;
        const char* kind = is_joint[i] ? "LimbNode" : "Null";
        const std::string name = names.add(node.name, "node");
        const Id model = ids[i].model = write_model(objects, name, is_mesh ? "Mesh" : kind, *node.trs,
                                                    node.parent ? ids[*node.parent].model : 0);
        if (!is_mesh) {
            start_attribute(objects, kind, is_joint[i] ? "Skeleton" : "Null", model);
            end_attribute(objects);
        }
        const Id parent = stands_apart ? 0 : model;
        for (const std::size_t part : parts[i]) {
            models[part].id =
                is_mesh ? model : write_model(objects, names.add(name + " part", ""), "Mesh", {}, parent);
            if (!stands_apart) models[part].placement = placements[i].cast<double>();
        }
        write_camera_and_light(objects, node, name, names, model);
    }
    return models;
}

std::string header_of(const Scene& scene, const Objects& objects) {
    Text text(0);
    text.line("; FBX 7.4.0 project file\n; " + std::string(200, '-') + "\n");
    text.open("FBXHeaderExtension: ");
    for (const char* line : {"FBXHeaderVersion: 1003", "FBXVersion: 7400", R"(Creator: "Mordant")"})
        text.line(line);
    text.close();
    text.open("GlobalSettings: ");
    text.line("Version: 1000");
    text.open("Properties70: ");
    for (int row = 0; const char* name : {"CoordAxis", "UpAxis", "FrontAxis"}) {
        int axis = 0;
        scene.axes.row(row).cwiseAbs().maxCoeff(&axis);
        text.line(fmt::format(R"(P: "{}", "int", "Integer", "",{})", name, axis));
        text.line(fmt::format(R"(P: "{}Sign", "int", "Integer", "",{})", name, scene.axes(row++, axis)));
    }
    text.line(
        fmt::format(R"(P: "UnitScaleFactor", "double", "Number", "",{:.7g})", 100 * scene.metres_per_unit));
    text.choice("TimeMode", 6);  // 30 frames a second, which only editors show.
    text.close();
    text.close();
    text.open("Definitions: ");
    text.line("Version: 100");
    std::size_t total = 0;
    for (const auto& [type, count] : objects.counts) total += count;
    text.line(fmt::format("Count: {}", total));
    for (const auto& [type, count] : objects.counts) {
        text.open("ObjectType: " + fbx::quoted(type));
        text.line(fmt::format("Count: {}", count));
        text.close();
    }
    text.close();
    return std::move(text.bytes);
}

}  // namespace

std::string write(Scene scene, Output& output, Contents& lost) {
    Contents held{content::parts,    content::tree,      content::normals, content::uvs,
                  content::more_uvs, content::colours,   content::alpha,   content::more_colours,
                  content::morphs,   content::skins,     content::clips,   content::cameras,
                  content::lights,   content::materials, content::phong,   content::reflectivity};
    for (const auto& [slot, property] : texture_properties()) held.insert(textures_of(slot));
    note_losses(scene, held, lost);
    bake_mappings(scene);
    split_transforms(scene);

    Objects objects;
    std::vector<NodeIds> ids(scene.nodes.size());
    const std::vector<PartModel> models = write_nodes(objects, scene, ids);
    TextureFiles files(scene, output);
    UniqueNames material_names;
    std::vector<Id> materials(scene.materials.size());
    for (std::size_t i = 0; i < scene.parts.size(); ++i) {
        const Part& part = scene.parts[i];
        if (part.face_count() == 0) continue;
        write_mesh(objects, scene, part, models[i], ids);
        const Material& material = scene.materials[part.material];
        if (materials[part.material] == 0)
            materials[part.material] =
                write_material(objects, material, material_names.add(material.name, "material"), files, lost);
        objects.connect(materials[part.material], models[i].id);
    }

    Text takes(1);
    takes.line(R"(Current: "")");
    UniqueNames clip_names;
    for (const Clip& clip : scene.clips) {
        const std::string name = clip_names.add(clip.name, "clip");
        const std::int64_t length = write_clip(objects, scene, clip, name, ids);
        takes.open("Take: " + fbx::quoted(name));
        takes.line(fmt::format("LocalTime: 0,{}", length));
        takes.line(fmt::format("ReferenceTime: 0,{}", length));
        takes.close();
    }
    return fmt::format("{}Objects:  {{\n{}}}\nConnections:  {{\n{}}}\nTakes:  {{\n{}}}\n",
                       header_of(scene, objects), objects.bytes, objects.connections.bytes, takes.bytes);
}

}  // namespace tool::fbx
