#include "src/tool/files/text.hpp"
#include "src/tool/gltf/source.hpp"

namespace tool::gltf {
namespace {

Image read_image(const Document& document, const Json& image, Sources& sources) {
    if (image.contains("bufferView")) {
        return {image.value("name", ""),
                std::string(document.bytes_of(document.element("bufferViews", image["bufferView"])))};
    }
    const std::string uri = image.value("uri", "");
    return {uri.starts_with("data:") ? image.value("name", "") : unescaped(uri),
            uri.empty() ? "" : fetch(uri, document.folder, sources).value_or("")};
}

Wrap wrap_of(const Json& code) {
    if (code == 33071) return Wrap::clamp;
    return code == 33648 ? Wrap::mirror : Wrap::repeat;
}

void read_texture(const Document& document, const Json& use, Slot slot, Material& material) {
    if (!use.contains("index")) return;
    const Json& texture = document.element("textures", use["index"]);
    const Json* holder = &texture;
    for (const Json& other_format : member(texture, "extensions")) {
        if (!holder->contains("source")) holder = &other_format;
    }
    if (!holder->contains("source")) return;
    const Json& sampler = texture.contains("sampler") ? document.element("samplers", texture["sampler"])
                                                      : member(texture, "sampler");
    const Json& transform = extension(use, "KHR_texture_transform");
    material.textures[slot] = {.image = document.index_in("images", holder->at("source")),
                               .mapping = {number_or(transform, "texCoord", number_or(use, "texCoord", 0)),
                                           Eigen::Vector2d(numbers(transform, "offset", {0, 0}).data()),
                                           Eigen::Vector2d(numbers(transform, "scale", {1, 1}).data()),
                                           transform.value("rotation", 0.0)},
                               .wrap = {wrap_of(member(sampler, "wrapS")), wrap_of(member(sampler, "wrapT"))},
                               .is_pixelated = member(sampler, "magFilter") == 9728,
                               .strength = use.value("scale", use.value("strength", 1.0))};
}

Material read_material(const Document& document, const Json& json, Contents& left_out) {
    const Json& metal = member(json, "pbrMetallicRoughness");
    const Json& gloss = extension(json, "KHR_materials_pbrSpecularGlossiness");
    const std::vector<double> colour =
        numbers(gloss, "diffuseFactor", numbers(metal, "baseColorFactor", {1, 1, 1, 1}));
    const Eigen::Vector3d emissive(numbers(json, "emissiveFactor", {0, 0, 0}).data());
    const double strength = extension(json, "KHR_materials_emissive_strength").value("emissiveStrength", 1.0);
    const std::string alpha_mode = json.value("alphaMode", "OPAQUE");
    if (alpha_mode == "MASK") left_out.insert("alpha cutoffs");
    Material material{.name = json.value("name", ""),
                      .colour = Eigen::Vector3d(colour.data()).cast<float>(),
                      .emissive = (strength * emissive).cast<float>(),
                      .opacity = alpha_mode == "OPAQUE" ? 1 : static_cast<float>(colour[3]),
                      .metallic = metal.value("metallicFactor", gloss.empty() ? 1.0F : 0.0F),
                      .roughness = metal.value("roughnessFactor", 1 - gloss.value("glossinessFactor", 0.0F)),
                      .uses_texture_alpha = alpha_mode != "OPAQUE",
                      .is_double_sided = json.value("doubleSided", false)};
    read_texture(document, member(metal, "baseColorTexture"), Slot::colour, material);
    read_texture(document, member(gloss, "diffuseTexture"), Slot::colour, material);
    read_texture(document, member(metal, "metallicRoughnessTexture"), Slot::metal_and_roughness, material);
    read_texture(document, member(json, "normalTexture"), Slot::normal, material);
    read_texture(document, member(json, "occlusionTexture"), Slot::occlusion, material);
    read_texture(document, member(json, "emissiveTexture"), Slot::emissive, material);
    return material;
}

}  // namespace

void read_materials(const Document& document, Sources& sources, Scene& scene) {
    for (const Json& image : member(document.root, "images"))
        scene.images.push_back(read_image(document, image, sources));
    for (const Json& material : member(document.root, "materials"))
        scene.materials.push_back(read_material(document, material, scene.left_out));
    scene.materials.push_back({.is_implied = true});
}

}  // namespace tool::gltf
