#include <algorithm>
#include <map>

#include "src/tool/files/bitmap.hpp"
#include "src/tool/gltf/source.hpp"

namespace tool::gltf {
namespace {

float share_of(float value) {
    return std::isnan(value) ? 0 : std::clamp(value, 0.0F, 1.0F);
}

Json shares_of(const Eigen::Vector3f& colour) {
    return {share_of(colour.x()), share_of(colour.y()), share_of(colour.z())};
}

class MaterialWriter {
public:
    MaterialWriter(Document& document, const Scene& scene, Contents& lost)
        : document_(document), scene_(scene), lost_(lost) {}

    Json json_of(const Material& material) {
        Json metal = {{"baseColorFactor", shares_of(material.colour)},
                      {"metallicFactor", share_of(material.metallic.value_or(0))},
                      {"roughnessFactor", share_of(material.as_roughness())}};
        metal["baseColorFactor"].push_back(share_of(material.opacity));
        put_texture(material, Slot::colour, metal, "baseColorTexture");
        put_texture(material, Slot::metal_and_roughness, metal, "metallicRoughnessTexture");

        Json json = {{"name", material.name}, {"pbrMetallicRoughness", std::move(metal)}};
        put_texture(material, Slot::normal, json, "normalTexture");
        put_texture(material, Slot::occlusion, json, "occlusionTexture");
        put_texture(material, Slot::emissive, json, "emissiveTexture");
        const float brightest = material.emissive.allFinite() ? material.emissive.maxCoeff() : 0;
        if (brightest > 0) json["emissiveFactor"] = shares_of(material.emissive / std::max(brightest, 1.0F));
        if (brightest > 1) extend(json, "KHR_materials_emissive_strength", {{"emissiveStrength", brightest}});
        if (material.opacity < 1 || material.uses_texture_alpha) json["alphaMode"] = "BLEND";
        if (material.is_double_sided) json["doubleSided"] = true;
        return json;
    }

private:
    void extend(Json& object, const std::string& name, Json settings) {
        object["extensions"][name] = std::move(settings);
        document_.declare(name);
    }

    /// glTF takes only PNG and JPEG.
    std::optional<std::size_t> add_image(const Image& image) {
        if (image.bytes.empty()) return {};
        const std::optional<Bitmap> bitmap = decode_bitmap(image.bytes);
        if (!bitmap) {
            lost_.insert("unreadable image " + image.name);
            return {};
        }
        const bool is_jpeg = image_kind(image.bytes) == "jpeg";
        std::string bytes = is_jpeg || image_kind(image.bytes) == "png" ? image.bytes : encode_png(*bitmap);
        return document_.append(
            "images", {{"name", std::filesystem::path(image.name).stem().string()},
                       {"mimeType", is_jpeg ? "image/jpeg" : "image/png"},
                       {"bufferView", document_.append("bufferViews", document_.view_of(std::move(bytes)))}});
    }

    std::size_t add_once(const std::string& array, const Json& element) {
        const auto [known, is_new] = added_.try_emplace(array + element.dump());
        if (is_new) known->second = document_.append(array, element);
        return known->second;
    }

    void put_texture(const Material& material, Slot slot, Json& holder, const char* key) {
        const auto found = material.textures.find(slot);
        if (found == material.textures.end()) return;
        const Texture& texture = found->second;
        const auto [image, is_new] = images_.try_emplace(texture.image);
        if (is_new) image->second = add_image(scene_.images[texture.image]);
        if (!image->second) return;

        constexpr std::array wraps{10497, 33071, 33648};
        const std::size_t sampler =
            add_once("samplers", {{"wrapS", wraps.at(static_cast<std::size_t>(texture.wrap[0]))},
                                  {"wrapT", wraps.at(static_cast<std::size_t>(texture.wrap[1]))}});
        Json use = {{"index", add_once("textures", {{"source", *image->second}, {"sampler", sampler}})}};
        const Mapping& mapping = texture.mapping;
        if (mapping.uv_set != 0) use["texCoord"] = mapping.uv_set;
        if (slot == Slot::normal && texture.strength != 1) use["scale"] = texture.strength;
        if (mapping != Mapping{mapping.uv_set} && mapping.transform().matrix().allFinite()) {
            extend(use, "KHR_texture_transform",
                   {{"offset", {mapping.offset.x(), mapping.offset.y()}},
                    {"rotation", mapping.rotation},
                    {"scale", {mapping.scale.x(), mapping.scale.y()}}});
        }
        holder[key] = std::move(use);
    }

    Document& document_;
    const Scene& scene_;
    Contents& lost_;
    std::map<std::size_t, std::optional<std::size_t>> images_;
    std::map<std::string, std::size_t> added_;
};

}  // namespace

void describe_materials(Document& document, const Scene& scene, Contents& lost, std::size_t first) {
    MaterialWriter writer(document, scene, lost);
    for (const Material& material : std::span{scene.materials}.subspan(first))
        document.append("materials", writer.json_of(material));
}

}  // namespace tool::gltf
