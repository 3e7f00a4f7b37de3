#include <algorithm>
#include <array>

#include "src/tool/files/text.hpp"
#include "src/tool/gltf/compression.hpp"
#include "src/tool/gltf/gltf.hpp"
#include "src/tool/gltf/source.hpp"
#include "src/tool/scene/colours.hpp"

namespace tool::gltf {
namespace {

/// What only the document holds.
void note_unmodelled(const Json& root, Contents& left_out) {
    constexpr std::array<std::string_view, 9> modelled{"KHR_mesh_quantization",
                                                       "KHR_texture_transform",
                                                       "KHR_lights_punctual",
                                                       "KHR_materials_emissive_strength",
                                                       "KHR_texture_basisu",
                                                       "EXT_texture_webp",
                                                       "EXT_texture_avif",
                                                       instancing,
                                                       visibility};
    for (const std::string name : member(root, "extensionsUsed")) {
        if (std::ranges::count(modelled, name) == 0) left_out.insert(name + " settings");
    }
    if (member(root, "scenes").size() > 1) left_out.insert("other scenes");
    if (member(root, "asset").contains("copyright")) left_out.insert("copyright notice");
    const auto has_extras = [](const Json& object) {
        const Json& extras = member(object, "extras");
        return extras.size() > extras.count("targetNames");
    };
    for (const Json& mesh : member(root, "meshes")) {
        if (std::ranges::any_of(member(mesh, "primitives"), has_extras)) left_out.insert("extras");
    }
    for (const Json& top : root) {
        if (has_extras(root) || has_extras(top) || (top.is_array() && std::ranges::any_of(top, has_extras)))
            left_out.insert("extras");
    }
}

}  // namespace

std::optional<Scene> read(std::string_view bytes, const std::filesystem::path& path, Sources& sources) try {
    std::optional<Document> loaded = load(bytes, path, sources);
    if (!loaded) return {};
    const auto source = std::make_shared<Source>();
    Document& document = source->document = std::move(*loaded);
    for_each_file(document, [&](std::string& uri) { sources.protect(document.folder / unescaped(uri)); });
    source->pruner = Pruner(document);
    source->undone = decompress(document);

    Scene scene;
    scene.encodings = gltf_encodings;
    AccessorReader accessors(document);
    note_unmodelled(document.root, scene.left_out);
    read_materials(document, sources, scene);
    read_nodes(document, scene);
    read_motion(document, accessors, scene);
    read_parts(*source, accessors, scene);
    scene.original = source;
    return scene;
} catch (const Json::exception& error) {
    throw malformed(error);
}

}  // namespace tool::gltf
