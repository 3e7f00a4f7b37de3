#include <fmt/format.h>

#include "src/tool/fbx/objects.hpp"

namespace tool::fbx {
namespace {

using Integers = std::vector<std::int32_t>;

/// FBX moves control points, which the vertices on both sides of a seam share.
struct Points {
    Vertices vertices;
    Indices indices;
};

/// Blender drops a face that has the same points as an earlier one, such as the back of a two-sided sheet. So
/// each of those gets points of its own.
Points with_twins_apart(const Vertices& vertices, Indices indices) {
    Column faces{3, {indices.begin(), indices.end()}};
    for (std::size_t face = 0; face < faces.size(); ++face) std::ranges::sort(faces.row(face));
    const Indices firsts = first_alike(std::array<const Column*, 1>{&faces});
    Indices rows = ascending(vertices.size());
    for (std::size_t corner = 0; corner < indices.size(); ++corner) {
        if (firsts[corner / 3] == corner / 3) continue;
        rows.push_back(indices[corner]);
        indices[corner] = static_cast<std::uint32_t>(rows.size() - 1);
    }
    return {gathered(vertices, rows), std::move(indices)};
}

Points points_of(const Vertices& vertices, Indices indices) {
    Vertices moved;
    std::ranges::copy_if(vertices.attributes, std::back_inserter(moved.attributes),
                         [](const Attribute& attribute) {
                             return attribute.role == Role::position || attribute.role == Role::joints ||
                                    attribute.role == Role::weights;
                         });
    moved = welded(moved, indices);
    return with_twins_apart(moved, std::move(indices));
}

Record& start_layer(Record& geometry, const std::string& type, std::size_t set, const std::string& name,
                    const char* mapping) {
    Record& layer = geometry.add(type, static_cast<std::int32_t>(set));
    layer.add("Version", 101);
    layer.add("Name", name);
    layer.add("MappingInformationType", mapping);
    layer.add("ReferenceInformationType", "IndexToDirect");
    return layer;
}

void write_layer(Record& geometry, const std::string& type, std::size_t set, const std::string& name,
                 const char* values_key, const char* index_key, const Column& column,
                 const Indices& indices) {
    Record& layer = start_layer(geometry, type, set, name, "ByPolygonVertex");
    layer.add(values_key, column.values);
    layer.add(index_key, Integers(indices.begin(), indices.end()));
}

/// Returns the types in each layer.
std::vector<std::vector<std::string>> write_layers(Record& geometry, const Vertices& vertices,
                                                   const Indices& indices) {
    std::vector<std::vector<std::string>> layers(1);
    const auto add = [&](std::size_t set, const char* type) -> const std::string& {
        layers.resize(std::max(layers.size(), set + 1));
        return layers[set].emplace_back(type);
    };
    if (vertices.find(Role::normal) != nullptr)
        write_layer(geometry, add(0, "LayerElementNormal"), 0, "", "Normals", "NormalsIndex",
                    sound_normals(vertices, indices), indices);
    for (std::size_t set = 0; vertices.find(Role::uv, set) != nullptr; ++set) {
        Column uvs = *vertices.find(Role::uv, set);
        for (std::size_t i = 0; i < uvs.size(); ++i) uvs.row(i)[1] = 1 - uvs.row(i)[1];
        write_layer(geometry, add(set, "LayerElementUV"), set, fmt::format("UV{}", set), "UV", "UVIndex", uvs,
                    indices);
    }
    for (std::size_t set = 0; vertices.find(Role::colour, set) != nullptr; ++set) {
        const Column& given = *vertices.find(Role::colour, set);
        Column colours{4, std::vector(4 * given.size(), 1.0)};
        for (std::size_t i = 0; i < given.size(); ++i)
            std::ranges::copy(given.row(i), colours.row(i).begin());
        write_layer(geometry, add(set, "LayerElementColor"), set, fmt::format("Colour{}", set), "Colors",
                    "ColorIndex", colours, indices);
    }
    start_layer(geometry, add(0, "LayerElementMaterial"), 0, "", "AllSame").add("Materials", Integers{0});
    return layers;
}

Id write_geometry(Objects& objects, const Part& part, const Points& points) {
    const auto [id, geometry] = objects.add("Geometry", "Geometry", part.name, "Mesh");
    geometry.add("GeometryVersion", 124);
    geometry.add("Vertices", points.vertices.positions().values);
    Integers corners(points.indices.begin(), points.indices.end());
    for (std::size_t last = 2; last < corners.size(); last += 3) corners[last] = -1 - corners[last];
    geometry.add("PolygonVertexIndex", corners);
    Indices indices = *part.indices;
    const Vertices used = compacted(*part.vertices, indices);
    for (std::int32_t set = 0;
         const std::vector<std::string>& types : write_layers(geometry, used, indices)) {
        Record& layer = geometry.add("Layer", set);
        layer.add("Version", 100);
        for (const std::string& type : types) {
            Record& element = layer.add("LayerElement");
            element.add("Type", type);
            element.add("TypedIndex", set);
        }
        ++set;
    }
    return id;
}

Object add_deformer(Objects& objects, const char* family, const std::string& name, const char* kind,
                    Id parent) {
    const Object deformer = objects.add("Deformer", family, name, kind);
    deformer.record.add("Version", 100);
    objects.connect(deformer.id, parent);
    return deformer;
}

std::span<const double> numbers_in(const Eigen::Affine3d& transform) {
    return {transform.data(), 16};
}

void write_bind_pose(Objects& objects, const std::vector<std::pair<Id, Eigen::Affine3d>>& bound) {
    Record& pose = objects.add("Pose", "Pose", "", "BindPose").record;
    pose.add("Type", "BindPose");
    pose.add("Version", 100);
    pose.add("NbPoseNodes", static_cast<std::int32_t>(bound.size()));
    for (const auto& [model, placement] : bound) {
        Record& node = pose.add("PoseNode");
        node.add("Node", model);
        node.add("Matrix", numbers_in(placement));
    }
}

/// FBX binds each joint at a place in the scene, where the mesh then stood as it does now.
void write_skin(Objects& objects, const Skin& skin, const Vertices& points, const PartModel& model,
                Id geometry, const std::vector<NodeIds>& ids) {
    std::map<std::size_t, std::pair<Integers, std::vector<double>>> clusters;
    Influences influences(points);
    for (std::size_t point = 0; point < points.size(); ++point) {
        for (const auto [joint, weight] : influences.of(point)) {
            clusters[joint].first.push_back(static_cast<std::int32_t>(point));
            clusters[joint].second.push_back(weight);
        }
    }
    if (clusters.empty()) return;
    const Id deformer = add_deformer(objects, "Deformer", "", "Skin", geometry).id;
    const Eigen::Affine3d& placement = model.placement;
    std::vector<std::pair<Id, Eigen::Affine3d>> bound{{model.id, placement}};
    for (const auto& [index, cluster] : clusters) {
        const Joint& joint = skin[index];
        const Eigen::Affine3d link = placement * joint.inverse_bind.inverse();
        bound.emplace_back(ids[joint.node].model, link.matrix().allFinite() ? link : placement);
        const auto [id, record] = add_deformer(objects, "SubDeformer", "", "Cluster", deformer);
        objects.connect(ids[joint.node].model, id);
        record.add("Indexes", cluster.first);
        record.add("Weights", cluster.second);
        record.add("Transform", numbers_in(joint.inverse_bind));
        record.add("TransformLink", numbers_in(bound.back().second));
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
    const Id deformer = add_deformer(objects, "Deformer", "", "BlendShape", geometry).id;
    UniqueNames names;
    std::vector<Id> channels;
    for (std::size_t morph = 0; morph < morphs.size(); ++morph) {
        const std::string name = names.add(morphs[morph].name, "morph");
        const Object channel = add_deformer(objects, "SubDeformer", name, "BlendShapeChannel", deformer);
        channels.push_back(channel.id);
        Properties(channel.record).number("DeformPercent", 100 * morphs[morph].weight);
        channel.record.add("DeformPercent", 100 * morphs[morph].weight);
        channel.record.add("FullWeights", std::array{100.0});

        // Readers refuse an empty shape, so the first point is always there.
        Integers moved;
        std::vector<double> values;
        for (std::size_t point = 0; point < points.size(); ++point) {
            const Eigen::Vector3d offset =
                offsets[morph] != nullptr ? offsets[morph]->vector(point) : Eigen::Vector3d::Zero();
            if (point > 0 && offset.isZero(0)) continue;
            moved.push_back(static_cast<std::int32_t>(point));
            values.insert(values.end(), offset.begin(), offset.end());
        }
        const Object shape = objects.add("Geometry", "Geometry", name, "Shape");
        objects.connect(shape.id, channel.id);
        shape.record.add("Version", 100);
        shape.record.add("Indexes", moved);
        shape.record.add("Vertices", values);
        shape.record.add("Normals", std::vector(values.size(), 0.0));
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
