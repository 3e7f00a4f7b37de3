// What ties a scene to the document that it came from, or that was made for it.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "src/tool/gltf/accessors.hpp"
#include "src/tool/gltf/prune.hpp"
#include "src/tool/scene/contents.hpp"

namespace tool::gltf {

inline constexpr std::string_view instancing = "EXT_mesh_gpu_instancing";
inline constexpr std::string_view visibility = "KHR_node_visibility";

/// Of a new part that has the material that glTF implies.
inline constexpr std::size_t no_material = SIZE_MAX;

/// Whether a primitive has an extension that may know its vertices by number, so that they must keep theirs.
inline bool may_know_vertices(const Json& primitive) {
    const Json& extensions = member(primitive, "extensions");
    return extensions.size() > extensions.count("KHR_materials_variants");
}

/// A part as it was read.
struct Origin {
    std::size_t primitive = 0;
    std::shared_ptr<const Vertices> vertices;
    std::shared_ptr<const Indices> indices;
};

/// The scene's nodes, materials and images start with the document's, at the same indices. A node that draws
/// many instances is the parent of a further node for each. An effect may add roots.
struct Source : Original {
    Document document;
    Pruner pruner;
    std::vector<Origin> origins;   ///< For the scene's first parts.
    std::set<std::string> undone;  ///< The compression that the file had.
};

// The stages of reading, after which come the parts.
void read_materials(const Document& document, Sources& sources, Scene& scene);
void read_nodes(const Document& document, Scene& scene);
void read_motion(const Document& document, AccessorReader& accessors, Scene& scene);
void read_parts(Source& source, AccessorReader& accessors, Scene& scene);

/// Makes a document with all of a scene but its meshes, and mends what glTF forbids in the scene's parts.
Document describe(Scene& scene, Contents& lost);
/// Appends the scene's materials from `first` on.
void describe_materials(Document& document, const Scene& scene, Contents& lost, std::size_t first = 0);
void conform_parts(Scene& scene);

/// A node's name and its `trs`.
Json node_json(const Node& node);

/// Writes the parts that differ from their origins, or have none.
void put_parts(Source& source, const Scene& scene);

}  // namespace tool::gltf
