// Puts changed geometry into a document, and leaves the rest of it alone.
#include <map>
#include <numeric>

#include "src/tool/gltf/source.hpp"

namespace tool::gltf {
namespace {

using Numbers = std::vector<std::size_t>;

/// Writes one part as a primitive.
class PrimitiveWriter {
public:
    PrimitiveWriter(Source& source, const Scene& scene)
        : document_(source.document), origins_(source.origins), scene_(scene) {
        for (const Part& part : scene.parts) ++users_[part.vertices.get()];
    }

    const Origin* origin_of(std::size_t part) const {
        return part < origins_.size() ? &origins_[part] : nullptr;
    }

    bool has_changed(std::size_t part) const {
        return origin_of(part) == nullptr || origin_of(part)->indices != scene_.parts[part].indices;
    }

    /// `primitive` is what the part was, or an empty object.
    void put(std::size_t index, Json& primitive) {
        const Part& part = scene_.parts[index];
        if (primitive.empty()) {
            primitive = {{"attributes", Json::object()}};
            if (part.material != no_material) primitive["material"] = part.material;
            if (part.shape != Shape::triangles) primitive["mode"] = part.shape == Shape::points ? 0 : 1;
        } else if (primitive.contains("mode")) {
            primitive["mode"] = 4;
        }
        Indices indices = *part.indices;
        // Instances go on sharing their vertices.
        if (users_[part.vertices.get()] == 1 && !may_know_vertices(primitive)) {
            put_vertices(compacted(*part.vertices, indices), primitive);
        } else if (!is_in_document(index, primitive)) {
            const auto [known, is_new] = written_.try_emplace(part.vertices.get());
            if (is_new) {
                put_vertices(*part.vertices, primitive);
                known->second = primitive;
            }
            for (const char* key : {"attributes", "targets"}) {
                if (known->second.contains(key)) primitive[key] = known->second[key];
            }
        }
        primitive["indices"] = add_indices(document_, indices, accessor_at(primitive, "indices"));
    }

private:
    Json accessor_at(const Json& object, const std::string& key) const {
        return object.contains(key) ? document_.element("accessors", object[key]) : Json::object();
    }

    bool is_in_document(std::size_t part, const Json& primitive) const {
        const Origin* origin = origin_of(part);
        return origin != nullptr && origin->vertices == scene_.parts[part].vertices &&
               accessor_at(primitive["attributes"], "POSITION")["count"] == origin->vertices->size();
    }

    void put_vertices(const Vertices& vertices, Json& primitive) {
        for (const Attribute& attribute : vertices.attributes) {
            Json& names = attribute.morph ? primitive["targets"][*attribute.morph] : primitive["attributes"];
            const std::string name = name_of(attribute);
            Json like = accessor_at(names, name);
            if (attribute.role == Role::position) like = with_bounds(std::move(like));
            names[name] = add_accessor(document_, *attribute.column, Use::vertices, std::move(like));
        }
    }

    Document& document_;
    const std::vector<Origin>& origins_;
    const Scene& scene_;
    std::map<const Vertices*, std::size_t> users_;
    std::map<const Vertices*, Json> written_;
};

Json blank_mesh(const Part& part, const Node& node) {
    Json mesh = {{"primitives", Json::array()}};
    if (!part.name.empty()) mesh["name"] = part.name;
    for (const Morph& morph : node.morphs) {
        mesh["weights"].push_back(morph.weight);
        mesh["extras"]["targetNames"].push_back(morph.name);
    }
    return mesh;
}

/// A mesh with these parts' changes. It has no primitives if all has eroded.
Json changed_mesh(Json mesh, const Numbers& parts, const Scene& scene, PrimitiveWriter& writer) {
    auto& primitives = mesh["primitives"].get_ref<Json::array_t&>();
    for (const std::size_t part : parts) {
        if (!writer.has_changed(part)) continue;
        const Origin* origin = writer.origin_of(part);
        Json& primitive =
            origin != nullptr ? primitives[origin->primitive] : primitives.emplace_back(Json::object());
        if (scene.parts[part].indices->empty()) {
            primitive = nullptr;
        } else {
            writer.put(part, primitive);
        }
    }
    std::erase(primitives, nullptr);
    return mesh;
}

void erase_mesh(Json& node) {
    for (const char* key : {"mesh", "skin", "weights"}) node.erase(key);
}

/// Turns the instances that a node draws into its children, since each is to have a mesh of its own. Their
/// own attributes stay with them, as instancing of one. Returns the children's indices.
Numbers separate(Document& document, std::size_t index, const Numbers& instances, const Scene& scene) {
    const Json parent = document.root["nodes"][index];
    AccessorReader accessors(document);
    Numbers children;
    for (const std::size_t instance : instances) {
        Json child = node_json(scene.nodes[instance]);
        for (const char* key : {"mesh", "skin", "weights"}) {
            if (parent.contains(key)) child[key] = parent[key];
        }
        for (const auto& [name, accessor] : extension(parent, instancing)["attributes"].items()) {
            if (!name.starts_with('_')) continue;
            const Column& all = *accessors.read(accessor);
            const std::span row = all.row(children.size());
            child["extensions"][instancing]["attributes"][name] =
                add_accessor(document, {all.width, {row.begin(), row.end()}, all.scalar, all.is_normalized},
                             Use::other, document.element("accessors", accessor));
        }
        children.push_back(document.append("nodes", std::move(child)));
    }
    Json& node = document.root["nodes"][index];
    erase_mesh(node);
    erase_extension(node, instancing);
    for (const std::size_t child : children) node["children"].push_back(child);
    return children;
}

/// Returns its index.
std::size_t add_root(Document& document, const Node& node) {
    const std::size_t index = document.append("nodes", node_json(node));
    if (!member(document.root, "scenes").empty())
        document.root["scenes"][number_or(document.root, "scene", 0)]["nodes"].push_back(index);
    return index;
}

/// The node whose morph weights a channel's target sets, by its path or by a JSON pointer.
std::optional<std::size_t> morphed_node(const Json& target) {
    if (member(target, "path") == "weights" && target.contains("node")) return number(target["node"]);
    const std::string pointer = extension(target, "KHR_animation_pointer").value("pointer", "");
    if (!pointer.starts_with("/nodes/") || pointer.find("/weights") == std::string::npos) return {};
    return std::strtoull(&pointer[7], nullptr, 10);
}

Json aimed_at(Json channel, std::size_t node) {
    Json& target = channel["target"];
    if (target.contains("node")) {
        target["node"] = node;
    } else {
        auto& pointer = target["extensions"]["KHR_animation_pointer"]["pointer"].get_ref<std::string&>();
        pointer = "/nodes/" + std::to_string(node) + pointer.substr(pointer.find("/weights"));
    }
    return channel;
}

/// Only a node with a mesh may have its morphs animated. `heirs` has the nodes that now show what a node did.
void follow_morphs(Document& document, const std::map<std::size_t, Numbers>& heirs) {
    if (!document.root.contains("animations")) return;
    auto& animations = document.root["animations"].get_ref<Json::array_t&>();
    for (Json& animation : animations) {
        Json channels = Json::array();
        for (Json& channel : animation["channels"]) {
            const std::optional<std::size_t> node = morphed_node(channel["target"]);
            if (!node || !heirs.contains(*node)) {
                channels.push_back(std::move(channel));
                continue;
            }
            for (const std::size_t heir : heirs.at(*node)) {
                if (document.root["nodes"][heir].contains("mesh"))
                    channels.push_back(aimed_at(channel, heir));
            }
        }
        animation["channels"] = std::move(channels);
    }
    std::erase_if(animations, [](const Json& animation) { return animation["channels"].empty(); });
}

}  // namespace

void put_parts(Source& source, const Scene& scene) {
    Document& document = source.document;
    PrimitiveWriter writer(source, scene);
    std::vector<Numbers> parts(scene.nodes.size());
    std::vector<bool> has_changed(scene.nodes.size());
    for (std::size_t i = 0; i < scene.parts.size(); ++i) {
        parts[scene.parts[i].node].push_back(i);
        if (writer.has_changed(i)) has_changed[scene.parts[i].node] = true;
    }

    // For each node of the scene, its index in the document.
    Numbers places(scene.nodes.size());
    std::iota(places.begin(), places.end(), 0);
    std::map<std::size_t, Numbers> instances;
    for (std::size_t i = document.root["nodes"].size(); i < scene.nodes.size(); ++i) {
        if (const std::optional parent = scene.nodes[i].parent)
            instances[*parent].push_back(i);
        else
            places[i] = add_root(document, scene.nodes[i]);
    }
    std::map<std::size_t, Numbers> heirs;
    for (const auto& [node, own] : instances) {
        if (std::ranges::none_of(own, [&](std::size_t i) { return has_changed[i]; })) continue;
        heirs[node] = separate(document, node, own, scene);
        for (std::size_t i = 0; i < own.size(); ++i) places[own[i]] = heirs[node][i];
    }

    Numbers users(document.root["meshes"].size());
    for (const Json& node : document.root["nodes"]) {
        if (node.contains("mesh")) ++users[number(node["mesh"])];
    }
    for (std::size_t i = 0; i < scene.nodes.size(); ++i) {
        if (!has_changed[i]) continue;
        Json& node = document.root["nodes"][places[i]];
        const bool had_mesh = node.contains("mesh");
        const std::size_t old = number_or(node, "mesh", 0);
        Json mesh = changed_mesh(
            had_mesh ? document.root["meshes"][old] : blank_mesh(scene.parts[parts[i][0]], scene.nodes[i]),
            parts[i], scene, writer);
        const bool is_last_user = had_mesh && --users[old] == 0;
        if (mesh["primitives"].empty()) {
            erase_mesh(node);
            if (member(node, "extensions").contains(instancing)) erase_extension(node, instancing);
            heirs[places[i]] = {};
        } else if (is_last_user) {
            document.root["meshes"][old] = std::move(mesh);
        } else {
            node["mesh"] = document.append("meshes", std::move(mesh));
        }
    }
    follow_morphs(document, heirs);
    const auto is_instanced = [](const Json& node) { return !extension(node, instancing).empty(); };
    if (!instances.empty() && std::ranges::none_of(document.root["nodes"], is_instanced))
        document.undeclare(std::string(instancing));
}

}  // namespace tool::gltf
