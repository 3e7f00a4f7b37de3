#include "src/tool/files/bitmap.hpp"
#include "src/tool/files/text.hpp"
#include "src/tool/gltf/gltf.hpp"
#include "src/tool/gltf/source.hpp"

namespace tool::gltf {
namespace {

/// A .glb holds all its images. A .gltf takes in only the files that it could not find from its new folder.
void embed_images(Document& document, Scene& scene, bool is_glb, bool has_moved) {
    for (std::size_t i = 0; i < member(document.root, "images").size(); ++i) {
        Json& image = document.root["images"][i];
        if (!image.contains("uri") || !(is_glb || (has_moved && names_file(image["uri"])))) continue;
        const std::string_view kind = image_kind(scene.images[i].bytes);
        if (kind.empty()) continue;
        image.erase("uri");
        image["mimeType"] = kind == "dds" ? "image/vnd-ms.dds" : std::string("image/").append(kind);
        image["bufferView"] =
            document.append("bufferViews", document.view_of(std::move(scene.images[i].bytes)));
    }
}

/// Files that stay outside, such as an extension's sounds, are found from the new folder by a longer path.
void redirect_files(Document& document, const std::filesystem::path& folder) {
    for_each_file(document, [&](std::string& uri) {
        const std::filesystem::path file = document.folder / unescaped(uri);
        if (!is_file(file)) return;
        uri.clear();
        for (const std::filesystem::path& step : std::filesystem::relative(file, folder))
            uri.append(uri.empty() ? "" : "/").append(escaped(step));
    });
}

/// An effect's materials, which only new parts use, follow the implied one that the document lacks.
void add_new_materials(Source& source, Scene& scene, Contents& lost) {
    const std::size_t implied = member(source.document.root, "materials").size();
    describe_materials(source.document, scene, lost, implied + 1);
    for (Part& part : std::span{scene.parts}.subspan(source.origins.size())) {
        if (part.material >= implied)
            part.material = part.material == implied ? no_material : part.material - 1;
    }
}

/// glTF forbids an empty array.
void drop_empty_arrays(Json& root) {
    Json kept = Json::object();
    kept.get_ref<Json::object_t&>().reserve(root.size());
    for (const auto& [key, value] : root.items()) {
        if (key == "extras" || !(value.is_null() || (value.is_array() && value.empty())))
            kept[key] = std::move(value);
    }
    root = std::move(kept);
}

}  // namespace

std::string write(Scene scene, Output& output, Contents& lost) try {
    std::shared_ptr<Source> source = std::dynamic_pointer_cast<Source>(scene.original);
    if (source) {
        add_new_materials(*source, scene, lost);
    } else {
        source = std::make_shared<Source>();
        source->document = describe(scene, lost);
    }
    lost.merge(source->undone);
    put_parts(*source, scene);

    Document& document = source->document;
    const bool is_glb = extension_of(output.path()) == ".glb";
    const std::filesystem::path folder = std::filesystem::absolute(output.path()).parent_path();
    const bool has_moved = !document.folder.empty() && !std::filesystem::equivalent(folder, document.folder);
    embed_images(document, scene, is_glb, has_moved);
    source->pruner.prune(document);
    std::string buffer = pack(document);
    if (has_moved) redirect_files(document, folder);
    if (!is_glb && !buffer.empty()) {
        const std::string name = output.name_beside(".bin");
        document.root["buffers"][0]["uri"] = escaped(name);
        output.add_beside(name, std::exchange(buffer, {}));
    }
    drop_empty_arrays(document.root);
    return is_glb ? as_glb(document.root.dump(), std::move(buffer)) : document.root.dump(2) + '\n';
} catch (const Json::exception& error) {
    throw malformed(error);
}

}  // namespace tool::gltf
