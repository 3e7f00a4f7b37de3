#include <numbers>

#include "src/tool/fbx/fbx.hpp"
#include "src/tool/fbx/objects.hpp"
#include "src/tool/scene/transforms.hpp"
#include "src/tool/write/flatten.hpp"

namespace tool::fbx {
namespace {

constexpr double degrees_in_radian = 180 / std::numbers::pi;

Id write_model(Objects& objects, const std::string& name, const char* kind, const Trs& trs, Id parent) {
    const Object model = objects.add("Model", "Model", name, kind);
    model.record.add("Version", 232);
    Properties properties(model.record);
    properties.choice("InheritType", 1);  // Matrices multiply, as they do everywhere else.
    properties.integer("DefaultAttributeIndex", 0);
    properties.vector("Lcl Translation", "Lcl Translation", trs.translation);
    properties.vector("Lcl Rotation", "Lcl Rotation", euler_angles(trs.rotation, Eigen::Vector3d::Zero()));
    properties.vector("Lcl Scaling", "Lcl Scaling", trs.scale);
    objects.connect(model.id, parent);
    return model.id;
}

Properties write_attribute(Objects& objects, const char* kind, const char* flags, Id model) {
    const Object attribute = objects.add("NodeAttribute", "NodeAttribute", "", kind);
    objects.connect(attribute.id, model);
    attribute.record.add("TypeFlags", flags);
    return Properties(attribute.record);
}

/// FBX's cameras face x, and its lights -y.
Trs quarter_turn(const Eigen::Vector3d& axis) {
    return {.rotation = Eigen::Quaterniond(Eigen::AngleAxisd(std::numbers::pi / 2, axis))};
}

void write_camera(Objects& objects, const Camera& camera, const std::string& name, Id parent) {
    Properties properties =
        write_attribute(objects, "Camera", "Camera",
                        write_model(objects, name, "Camera", quarter_turn(Eigen::Vector3d::UnitY()), parent));
    const double half_height = std::tan(camera.vertical_angle / 2);
    properties.number("AspectWidth", 1000 * camera.aspect);
    properties.number("AspectHeight", 1000);
    properties.number("FilmWidth", camera.aspect);  // In inches, where the focal length is in millimetres.
    properties.number("FilmHeight", 1);
    properties.number("FocalLength", 25.4 / 2 / half_height);
    properties.choice("ApertureMode", 3);
    properties.number("FieldOfView", 2 * std::atan(half_height * camera.aspect) * degrees_in_radian);
    properties.number("NearPlane", camera.near);
    properties.number("FarPlane", camera.far);
}

void write_light(Objects& objects, const Light& light, const std::string& name, Id parent) {
    Properties properties =
        write_attribute(objects, "Light", "Light",
                        write_model(objects, name, "Light", quarter_turn(Eigen::Vector3d::UnitX()), parent));
    properties.choice("LightType", static_cast<int>(light.kind));
    properties.vector("Color", "Color", light.colour);
    properties.number("Intensity", 100 * light.intensity);
    properties.number("InnerAngle", 2 * light.inner_angle * degrees_in_radian);
    properties.number("OuterAngle", 2 * light.outer_angle * degrees_in_radian);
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
        if (!is_mesh) write_attribute(objects, kind, is_joint[i] ? "Skeleton" : "Null", model);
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

void write_settings(Record& file, const Scene& scene) {
    Record& settings = file.add("GlobalSettings");
    settings.add("Version", 1000);
    Properties properties(settings);
    for (int row = 0; const std::string name : {"CoordAxis", "UpAxis", "FrontAxis"}) {
        int axis = 0;
        scene.axes.row(row).cwiseAbs().maxCoeff(&axis);
        properties.integer(name, axis);
        properties.integer(name + "Sign", scene.axes(row++, axis) < 0 ? -1 : 1);
    }
    properties.constant("UnitScaleFactor", 100 * scene.metres_per_unit);
    properties.choice("TimeMode", 6);  // 30 frames a second, which only editors show.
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

    Record file = start_file();
    write_settings(file, scene);
    Objects objects(file);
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

    Record& takes = file.add("Takes");
    takes.add("Current", "");
    UniqueNames clip_names;
    for (const Clip& clip : scene.clips) {
        const std::string name = clip_names.add(clip.name, "clip");
        const std::int64_t length = write_clip(objects, scene, clip, name, ids);
        Record& take = takes.add("Take", name);
        for (const char* span : {"LocalTime", "ReferenceTime"}) take.add(span, std::int64_t{0}, length);
    }
    objects.define();
    return bytes_of_file(file);
}

}  // namespace tool::fbx
