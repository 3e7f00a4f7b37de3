// The primitives that the default scene shows, in the order that numbers their faces.
#include <fmt/format.h>

#include "src/tool/gltf/source.hpp"
#include "src/tool/scene/transforms.hpp"

namespace tool::gltf {
namespace {

enum Mode : std::uint8_t { points, lines, line_loop, line_strip, triangles, triangle_strip, triangle_fan };

/// As a list of points, lines or triangles.
Indices unrolled(Indices run, std::size_t mode) {
    if (mode == lines || mode == triangles) run.resize(run.size() - run.size() % (mode == lines ? 2 : 3));
    if (mode == points || mode == lines || mode == triangles) return run;
    if (mode == line_loop && run.size() > 1) run.push_back(run.front());
    Indices list;
    for (std::size_t i = 1; i < run.size(); ++i) {
        if (mode < triangles) {
            list.insert(list.end(), {run[i - 1], run[i]});
        } else if (i >= 2 && mode == triangle_fan) {
            list.insert(list.end(), {run[0], run[i - 1], run[i]});
        } else if (i >= 2) {
            list.insert(list.end(), {run[i - 2 + i % 2], run[i - 1 - i % 2], run[i]});
        }
    }
    return list;
}

std::size_t width_for(const Attribute& attribute) {
    constexpr std::array<std::size_t, 8> widths{3, 3, 4, 2, 0, 4, 4, 0};
    return attribute.role == Role::tangent && attribute.morph
               ? 3
               : widths.at(static_cast<std::size_t>(attribute.role));
}

Vertices read_vertices(const Json& primitive, AccessorReader& accessors) {
    Vertices vertices{{{Role::position, accessors.read(primitive.at("attributes").at("POSITION"), 3)}}};
    const auto add = [&](const Json& names, std::optional<std::size_t> morph) {
        for (const auto& [name, index] : names.items()) {
            Attribute attribute = attribute_named(name);
            if (attribute.role == Role::position && !morph) continue;
            attribute.morph = morph;
            attribute.column = accessors.read(index, width_for(attribute));
            if (attribute.column->size() != vertices.size()) {
                throw std::runtime_error(fmt::format("{} has {} values for {} vertices", name,
                                                     attribute.column->size(), vertices.size()));
            }
            if (attribute.role == Role::colour && attribute.column->width != 3) accessors.read(index, 4);
            vertices.attributes.push_back(std::move(attribute));
        }
    };
    add(primitive["attributes"], {});
    for (std::size_t morph = 0; const Json& target : member(primitive, "targets")) add(target, morph++);
    return vertices;
}

Indices read_indices(const Json& primitive, std::size_t vertex_count, AccessorReader& accessors) {
    if (!primitive.contains("indices")) return ascending(vertex_count);
    const SharedColumn column = accessors.read(primitive["indices"], 1);
    Indices indices;
    indices.reserve(column->size());
    for (const double index : column->values) {
        if (!is_index(index, vertex_count))
            throw std::runtime_error(fmt::format("index {} is past the {} vertices", index, vertex_count));
        indices.push_back(static_cast<std::uint32_t>(index));
    }
    return indices;
}

/// A mesh's parts, which are yet to be placed.
struct Mesh {
    std::vector<Part> parts;
    std::vector<std::size_t> primitives;
    std::uint64_t faces = 0;
    std::size_t joints_needed = 0;
};

void add_primitive(const Document& document, const Json& primitive, AccessorReader& accessors, Part part,
                   Mesh& mesh) {
    const std::size_t mode = number_or(primitive, "mode", triangles);
    if (mode > triangle_fan) throw std::runtime_error(fmt::format("{} is no mode", mode));
    const Json& positions = document.element("accessors", primitive["attributes"]["POSITION"]);
    for (const auto& [name, settings] : member(primitive, "extensions").items()) {
        if (!positions.contains("bufferView") && !positions.contains("sparse"))
            throw std::runtime_error("it is stored by " + name + ", which the tool cannot read");
    }
    if (primitive.contains("material")) part.material = document.index_in("materials", primitive["material"]);
    if (mode < triangles) part.shape = mode == points ? Shape::points : Shape::lines;
    Vertices vertices = read_vertices(primitive, accessors);
    Indices indices = unrolled(read_indices(primitive, vertices.size(), accessors), mode);
    if (vertices.size() > indices.size() && !may_know_vertices(primitive))
        vertices = compacted(vertices, indices);
    part.set_geometry(std::move(vertices), std::move(indices));

    Influences influences(*part.vertices);
    for (std::size_t vertex = 0; influences.set_count() > 0 && vertex < part.vertices->size(); ++vertex) {
        for (const Influence& influence : influences.of(vertex))
            mesh.joints_needed = std::max(mesh.joints_needed, influence.joint + 1);
    }
    check_face_count(mesh.faces += part.face_count());
    mesh.parts.push_back(std::move(part));
}

Mesh read_mesh(const Document& document, std::size_t index, AccessorReader& accessors) {
    const Json& json = document.root["meshes"][index];
    const Json& primitives = json.at("primitives");
    const Part blank{.name = json.value("name", ""), .material = member(document.root, "materials").size()};
    Mesh mesh;
    for (std::size_t i = 0; i < primitives.size(); ++i) {
        if (!member(primitives[i], "attributes").contains("POSITION")) continue;
        try {
            if (member(primitives[i], "targets").size() > member(primitives[0], "targets").size())
                throw std::runtime_error("it has more morph targets than the first");
            add_primitive(document, primitives[i], accessors, blank, mesh);
        } catch (const std::runtime_error& error) {
            throw std::runtime_error(fmt::format("meshes[{}].primitives[{}]: {}", index, i, error.what()));
        }
        mesh.primitives.push_back(i);
    }
    return mesh;
}

/// For each node, whether it or one above it is switched off.
std::vector<bool> hidden_nodes(const Document& document, const Scene& scene) {
    std::vector<bool> is_hidden(scene.nodes.size());
    for (const std::size_t i : parents_first(scene.nodes)) {
        is_hidden[i] = !extension(document.root["nodes"][i], visibility).value("visible", true) ||
                       is_hidden[scene.nodes[i].parent.value_or(i)];
    }
    return is_hidden;
}

/// Those of the default scene that have a mesh, depth first.
std::vector<std::size_t> mesh_nodes(const Document& document, const Scene& scene) {
    std::vector<std::size_t> pending;
    if (member(document.root, "scenes").empty()) {
        for (std::size_t i = 0; i < scene.nodes.size(); ++i) {
            if (!scene.nodes[i].parent) pending.push_back(i);
        }
    } else {
        for (const Json& root :
             member(document.element("scenes", number_or(document.root, "scene", 0)), "nodes"))
            pending.push_back(document.index_in("nodes", root));
    }
    std::ranges::reverse(pending);
    std::vector<std::size_t> found;
    std::vector<bool> is_seen(scene.nodes.size());
    while (!pending.empty()) {
        const std::size_t index = pending.back();
        pending.pop_back();
        if (is_seen[index]) throw std::runtime_error(fmt::format("its scene shows nodes[{}] twice", index));
        is_seen[index] = true;
        const Json& node = document.root["nodes"][index];
        if (node.contains("mesh")) found.push_back(index);
        const Json& children = member(node, "children");
        for (std::size_t i = children.size(); i-- > 0;) pending.push_back(number(children[i]));
    }
    return found;
}

/// Those that are not hidden. Hiding a node also puts out its light, but leaves its camera.
std::vector<std::size_t> shown_nodes(const Document& document, Scene& scene) {
    const std::vector<bool> is_hidden = hidden_nodes(document, scene);
    for (std::size_t i = 0; i < is_hidden.size(); ++i) {
        if (!is_hidden[i]) continue;
        scene.nodes[i].light.reset();
        scene.left_out.insert("hidden nodes");
    }
    std::vector<std::size_t> shown = mesh_nodes(document, scene);
    if (std::erase_if(shown, [&](std::size_t i) { return is_hidden[i]; }) > 0 && shown.empty())
        throw std::runtime_error(fmt::format("{} hides all its meshes", visibility));
    return shown;
}

/// 0 for a node that is not instanced.
std::size_t instance_count(const Document& document, const Json& node) {
    std::size_t count = 0;
    for (const Json& index : member(extension(node, instancing), "attributes")) {
        const std::size_t own = number(document.element("accessors", index).at("count"));
        if (own == 0 || (count != 0 && own != count))
            throw std::runtime_error("a node's instance attributes differ in length, or have none");
        count = own;
    }
    return count;
}

/// Adds a node for each instance that a node draws. Returns those, or else the node.
std::vector<std::size_t> places_of(const Document& document, std::size_t index, AccessorReader& accessors,
                                   Scene& scene) {
    const Json& json = document.root["nodes"][index];
    std::vector<std::size_t> places(instance_count(document, json));
    if (places.empty()) return {index};
    const Json& attributes = extension(json, instancing)["attributes"];
    const auto column = [&](const char* name, std::size_t width) {
        return attributes.contains(name) ? accessors.read(attributes[name], width) : nullptr;
    };
    const SharedColumn translations = column("TRANSLATION", 3);
    const SharedColumn rotations = column("ROTATION", 4);
    const SharedColumn scales = column("SCALE", 3);
    for (const auto& [name, accessor] : attributes.items()) {
        if (name.starts_with('_')) scene.left_out.insert("instance attributes");
    }
    for (std::size_t i = 0; i < places.size(); ++i) {
        Trs trs;
        if (translations) trs.translation = translations->vector(i);
        if (rotations) trs.rotation = Eigen::Quaterniond(rotations->row(i).data()).normalized();
        if (scales) trs.scale = scales->vector(i);
        const Node& parent = scene.nodes[index];
        places[i] = scene.nodes.size();
        scene.nodes.push_back({parent.name.empty() ? "" : fmt::format("{} {}", parent.name, i), index,
                               matrix_of(trs), trs, parent.skin, parent.morphs});
    }
    return places;
}

}  // namespace

void read_parts(Source& source, AccessorReader& accessors, Scene& scene) {
    const Document& document = source.document;
    const std::vector<std::size_t> shown = shown_nodes(document, scene);
    std::vector<std::optional<Mesh>> meshes(member(document.root, "meshes").size());
    std::uint64_t faces = 0;
    for (const std::size_t index : shown) {
        const Json& node = document.root["nodes"][index];
        std::optional<Mesh>& mesh = meshes[number(node["mesh"])];
        if (!mesh) mesh = read_mesh(document, number(node["mesh"]), accessors);
        const std::size_t instances = std::max<std::size_t>(instance_count(document, node), 1);
        check_face_count(instances);
        check_face_count(faces += instances * mesh->faces);
        const std::optional<std::size_t> skin = scene.nodes[index].skin;
        if (skin && mesh->joints_needed > scene.skins[*skin].size())
            throw std::runtime_error(
                fmt::format("a vertex of nodes[{}] has a joint that its skin lacks", index));
    }
    for (const std::size_t index : shown) {
        const Mesh& mesh = *meshes[number(document.root["nodes"][index]["mesh"])];
        for (const std::size_t place : places_of(document, index, accessors, scene)) {
            for (std::size_t i = 0; const Part& part : mesh.parts) {
                scene.parts.emplace_back(part).node = place;
                source.origins.push_back({mesh.primitives[i++], part.vertices, part.indices});
            }
        }
    }
}

}  // namespace tool::gltf
