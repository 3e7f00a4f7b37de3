#include <fmt/format.h>

#include "src/tool/fbx/objects.hpp"

namespace tool::fbx {
namespace {

using Integers = std::vector<std::int64_t>;

/// FBX moves control points, which the vertices on both sides of a seam share.
struct Points {
    Vertices vertices;
    Indices indices;
};

Points points_of(const Vertices& vertices, Indices indices) {
    Vertices moved;
    std::ranges::copy_if(vertices.attributes, std::back_inserter(moved.attributes),
                         [](const Attribute& attribute) {
                             return attribute.role == Role::position || attribute.role == Role::joints ||
                                    attribute.role == Role::weights;
                         });
    moved = welded(moved, indices);
    return {std::move(moved), std::move(indices)};
}

void write_layer(Objects& objects, const std::string& type, std::size_t set, const std::string& name,
                 const char* values_key, const char* index_key, const Column& column,
                 const Indices& indices) {
    objects.open(fmt::format("{}: {}", type, set));
    objects.line("Version: 101");
    objects.line("Name: " + fbx::quoted(name));
    objects.line(R"(MappingInformationType: "ByPolygonVertex")");
    objects.line(R"(ReferenceInformationType: "IndexToDirect")");
    objects.floats(values_key, column.values);
    objects.integers(index_key, Integers(indices.begin(), indices.end()));
    objects.close();
}

/// Returns the types in each layer.
std::vector<std::vector<std::string>> write_layers(Objects& objects, const Vertices& vertices,
                                                   const Indices& indices) {
    std::vector<std::vector<std::string>> layers(1);
    const auto add = [&](std::size_t set, const char* type) -> const std::string& {
        layers.resize(std::max(layers.size(), set + 1));
        return layers[set].emplace_back(type);
    };
    if (vertices.find(Role::normal) != nullptr)
        write_layer(objects, add(0, "LayerElementNormal"), 0, "", "Normals", "NormalsIndex",
                    sound_normals(vertices, indices), indices);
    for (std::size_t set = 0; vertices.find(Role::uv, set) != nullptr; ++set) {
        Column uvs = *vertices.find(Role::uv, set);
        for (std::size_t i = 0; i < uvs.size(); ++i) uvs.row(i)[1] = 1 - uvs.row(i)[1];
        write_layer(objects, add(set, "LayerElementUV"), set, fmt::format("UV{}", set), "UV", "UVIndex", uvs,
                    indices);
    }
    for (std::size_t set = 0; vertices.find(Role::colour, set) != nullptr; ++set) {
        const Column& given = *vertices.find(Role::colour, set);
        Column colours{4, std::vector(4 * given.size(), 1.0)};
        for (std::size_t i = 0; i < given.size(); ++i)
            std::ranges::copy(given.row(i), colours.row(i).begin());
        write_layer(objects, add(set, "LayerElementColor"), set, fmt::format("Colour{}", set), "Colors",
                    "ColorIndex", colours, indices);
    }
    objects.open(add(0, "LayerElementMaterial") + ": 0");
    for (const char* line : {"Version: 101", R"(Name: "")", R"(MappingInformationType: "AllSame")",
                             R"(ReferenceInformationType: "IndexToDirect")"})
        objects.line(line);
    objects.integers("Materials", Integers{0});
    objects.close();
    return layers;
}

Id write_geometry(Objects& objects, const Part& part, const Points& points) {
    const Id id = objects.start("Geometry", "Geometry::" + part.name, "Mesh");
    objects.line("GeometryVersion: 124");
    objects.floats("Vertices", points.vertices.positions().values);
    Integers corners(points.indices.begin(), points.indices.end());
    for (std::size_t last = 2; last < corners.size(); last += 3) corners[last] = -1 - corners[last];
    objects.integers("PolygonVertexIndex", corners);
    Indices indices = *part.indices;
    const Vertices used = compacted(*part.vertices, indices);
    for (std::size_t set = 0; const std::vector<std::string>& types : write_layers(objects, used, indices)) {
        objects.open(fmt::format("Layer: {}", set));
        objects.line("Version: 100");
        for (const std::string& type : types) {
            objects.open("LayerElement: ");
            objects.line("Type: " + fbx::quoted(type));
            objects.line(fmt::format("TypedIndex: {}", set));
            objects.close();
        }
        objects.close();
        ++set;
    }
    objects.close();
    return id;
}

Id start_deformer(Objects& objects, const std::string& name, const char* kind, Id parent) {
    const Id id = objects.start("Deformer", name, kind);
    objects.line("Version: 100");
    objects.connect(id, parent);
    return id;
}

void write_bind_pose(Objects& objects, const std::vector<std::pair<Id, Eigen::Affine3d>>& bound) {
    objects.start("Pose", "Pose::", "BindPose");
    objects.line(R"(Type: "BindPose")");
    objects.line("Version: 100");
    objects.line(fmt::format("NbPoseNodes: {}", bound.size()));
    for (const auto& [model, placement] : bound) {
        objects.open("PoseNode: ");
        objects.line(fmt::format("Node: {}", model));
        objects.matrix("Matrix", placement);
        objects.close();
    }
    objects.close();
}

/// FBX binds each joint at a place in the scene, where the mesh then stood as it does now.
void write_skin(Objects& objects, const Skin& skin, const Vertices& points, const PartModel& model,
                Id geometry, const std::vector<NodeIds>& ids) {
    std::map<std::size_t, std::pair<Integers, std::vector<double>>> clusters;
    Influences influences(points);
    for (std::size_t point = 0; point < points.size(); ++point) {
        for (const auto [joint, weight] : influences.of(point)) {
            clusters[joint].first.push_back(static_cast<std::int64_t>(point));
            clusters[joint].second.push_back(weight);
        }
    }
    if (clusters.empty()) return;
    const Id deformer = start_deformer(objects, "Deformer::", "Skin", geometry);
    objects.close();
    const Eigen::Affine3d& placement = model.placement;
    std::vector<std::pair<Id, Eigen::Affine3d>> bound{{model.id, placement}};
    for (const auto& [index, cluster] : clusters) {
        const Joint& joint = skin[index];
        const Eigen::Affine3d link = placement * joint.inverse_bind.inverse();
        bound.emplace_back(ids[joint.node].model, link.matrix().allFinite() ? link : placement);
        objects.connect(ids[joint.node].model, start_deformer(objects, "SubDeformer::", "Cluster", deformer));
        objects.integers("Indexes", cluster.first);
        objects.floats("Weights", cluster.second);
        objects.matrix("Transform", joint.inverse_bind);
        objects.matrix("TransformLink", bound.back().second);
        objects.close();
    }
    write_bind_pose(objects, bound);
}

std::vector<Id> write_morphs(Objects& objects, const std::vector<Morph>& morphs, const Vertices& points,
                             Id geometry) {
    std::vector<const Column*> offsets(morphs.size());
    for (const Attribute& attribute : points.attributes) {
        if (attribute.morph && attribute.role == Role::position)
            offsets.at(*attribute.morph) = attribute.column.get();
    }
    const Id deformer = start_deformer(objects, "Deformer::", "BlendShape", geometry);
    objects.close();
    UniqueNames names;
    std::vector<Id> channels;
    for (std::size_t morph = 0; morph < morphs.size(); ++morph) {
        const std::string name = names.add(morphs[morph].name, "morph");
        channels.push_back(start_deformer(objects, "SubDeformer::" + name, "BlendShapeChannel", deformer));
        objects.open("Properties70: ");
        objects.number("DeformPercent", 100 * morphs[morph].weight);
        objects.close();
        objects.line(fmt::format("DeformPercent: {:.9g}", 100 * morphs[morph].weight));
        objects.floats("FullWeights", std::array{100.0});
        objects.close();

        // Readers refuse an empty shape, so the first point is always there.
        Integers moved;
        std::vector<double> values;
        for (std::size_t point = 0; point < points.size(); ++point) {
            const Eigen::Vector3d offset =
                offsets[morph] != nullptr ? offsets[morph]->vector(point) : Eigen::Vector3d::Zero();
            if (point > 0 && offset.isZero(0)) continue;
            moved.push_back(static_cast<std::int64_t>(point));
            values.insert(values.end(), offset.begin(), offset.end());
        }
        objects.connect(objects.start("Geometry", "Geometry::" + name, "Shape"), channels.back());
        objects.line("Version: 100");
        objects.integers("Indexes", moved);
        objects.floats("Vertices", values);
        objects.floats("Normals", std::vector(values.size(), 0.0));
        objects.close();
    }
    return channels;
}

}  // namespace

void write_mesh(Objects& objects, const Scene& scene, const Part& part, const PartModel& model,
                std::vector<NodeIds>& ids) {
    const Node& node = scene.nodes[part.node];
    const Points points = points_of(*part.vertices, *part.indices);
    const Id geometry = write_geometry(objects, part, points);
    objects.connect(geometry, model.id);
    if (node.skin) write_skin(objects, scene.skins[*node.skin], points.vertices, model, geometry, ids);
    if (!node.morphs.empty())
        ids[part.node].morphs.push_back(write_morphs(objects, node.morphs, points.vertices, geometry));
}

}  // namespace tool::fbx
