#include <map>

#include "src/tool/files/bitmap.hpp"
#include "src/tool/read/assimp.hpp"
#include "src/tool/read/images.hpp"

namespace tool {
namespace {

std::optional<Slot> slot_of(aiTextureType type) {
    static const std::map<aiTextureType, Slot> slots{
        {aiTextureType_DIFFUSE, Slot::colour},        {aiTextureType_BASE_COLOR, Slot::colour},
        {aiTextureType_NORMALS, Slot::normal},        {aiTextureType_NORMAL_CAMERA, Slot::normal},
        {aiTextureType_EMISSIVE, Slot::emissive},     {aiTextureType_EMISSION_COLOR, Slot::emissive},
        {aiTextureType_LIGHTMAP, Slot::occlusion},    {aiTextureType_AMBIENT_OCCLUSION, Slot::occlusion},
        {aiTextureType_METALNESS, Slot::metallic},    {aiTextureType_DIFFUSE_ROUGHNESS, Slot::roughness},
        {aiTextureType_AMBIENT, Slot::ambient},       {aiTextureType_SPECULAR, Slot::specular},
        {aiTextureType_SHININESS, Slot::shininess},   {aiTextureType_OPACITY, Slot::opacity},
        {aiTextureType_HEIGHT, Slot::bump},           {aiTextureType_DISPLACEMENT, Slot::displacement},
        {aiTextureType_REFLECTION, Slot::reflection}, {aiTextureType_SHEEN, Slot::sheen}};
    return slots.contains(type) ? std::optional(slots.at(type)) : std::nullopt;
}

std::string bytes_of(const aiTexture& texture) {
    if (texture.mHeight == 0) return {reinterpret_cast<const char*>(texture.pcData), texture.mWidth};
    Bitmap bitmap{static_cast<int>(texture.mWidth), static_cast<int>(texture.mHeight), 4, {}};
    for (const aiTexel& texel : std::span{texture.pcData, std::size_t{texture.mWidth} * texture.mHeight})
        bitmap.pixels.insert(bitmap.pixels.end(), {texel.r, texel.g, texel.b, texel.a});
    return encode_png(bitmap);
}

/// Assimp's UVs start at the bottom left, and turn about the image's centre.
Mapping mapping_of(const aiUVTransform& given, int uv_set) {
    Mapping mapping{static_cast<std::size_t>(std::clamp(uv_set, 0, AI_MAX_NUMBER_OF_TEXTURECOORDS - 1)),
                    {given.mTranslation.x, given.mTranslation.y},
                    {given.mScaling.x, given.mScaling.y}};
    mapping = mapping.flipped();
    if (given.mRotation == 0) return mapping;
    const Eigen::Vector2d pivot(0.5 + given.mTranslation.x, 0.5 - given.mTranslation.y);
    mapping.rotation = given.mRotation;
    mapping.offset = pivot + Eigen::Rotation2Dd(-mapping.rotation) * (mapping.offset - pivot);
    return mapping;
}

Wrap wrap_for(int mode) {
    if (mode == aiTextureMapMode_Mirror) return Wrap::mirror;
    return mode == aiTextureMapMode_Wrap ? Wrap::repeat : Wrap::clamp;
}

class MaterialReader {
public:
    MaterialReader(const aiScene& source, std::filesystem::path folder, Sources& sources, Scene& scene)
        : source_(source), folder_(std::move(folder)), scene_(scene), files_(scene, sources) {}

    Material read(const aiMaterial& source) {
        const auto colour = [&](const char* key, unsigned type,
                                unsigned index) -> std::optional<Eigen::Vector3f> {
            aiColor3D value;
            if (source.Get(key, type, index, value) != AI_SUCCESS) return {};
            return Eigen::Vector3f(value.r, value.g, value.b);
        };
        const auto number = [&](const char* key, unsigned type, unsigned index) -> std::optional<float> {
            float value = 0;
            return source.Get(key, type, index, value) == AI_SUCCESS ? std::optional(value) : std::nullopt;
        };
        const Eigen::Vector3f black = Eigen::Vector3f::Zero();
        Material material{
            .name = text_of(source.GetName()),
            .colour =
                colour(AI_MATKEY_BASE_COLOR)
                    .value_or(colour(AI_MATKEY_COLOR_DIFFUSE).value_or(Eigen::Vector3f::Constant(0.7F))),
            .emissive = colour(AI_MATKEY_COLOR_EMISSIVE).value_or(black),
            .opacity = number(AI_MATKEY_OPACITY).value_or(1),
            .metallic = number(AI_MATKEY_METALLIC_FACTOR),
            .is_double_sided = number(AI_MATKEY_TWOSIDED).value_or(0) != 0};
        // Without a metalness, a roughness is only Assimp's guess from the shininess.
        if (material.metallic) material.roughness = number(AI_MATKEY_ROUGHNESS_FACTOR);
        add_textures(source, material);
        material.is_implied = material.textures.empty() &&
                              (material.name.empty() || material.name == AI_DEFAULT_MATERIAL_NAME) &&
                              material.colour.isConstant(material.colour.x());
        if (material.is_implied)
            return {.name = AI_DEFAULT_MATERIAL_NAME, .colour = material.colour, .is_implied = true};
        material.phong = {
            colour(AI_MATKEY_COLOR_AMBIENT).value_or(black), colour(AI_MATKEY_COLOR_SPECULAR).value_or(black),
            number(AI_MATKEY_SHININESS).value_or(0), number(AI_MATKEY_REFLECTIVITY).value_or(0)};
        return material;
    }

private:
    std::size_t add_image(const aiString& name) {
        const aiTexture* embedded = source_.GetEmbeddedTexture(name.C_Str());
        if (embedded == nullptr || embedded->pcData == nullptr) return files_.add(folder_, name.C_Str());
        const auto [known, is_new] = embedded_.try_emplace(embedded, scene_.images.size());
        if (is_new) {
            scene_.images.push_back({embedded->mFilename.length > 0
                                         ? text_of(embedded->mFilename)
                                         : "texture." + as_utf8(embedded->achFormatHint),
                                     bytes_of(*embedded)});
        }
        return known->second;
    }

    void add_textures(const aiMaterial& source, Material& material) {
        for (unsigned type = aiTextureType_DIFFUSE; type <= AI_TEXTURE_TYPE_MAX; ++type) {
            aiString name;
            for (unsigned layer = 0; source.Get(AI_MATKEY_TEXTURE(type, layer), name) == AI_SUCCESS;
                 ++layer) {
                if (name.length == 0) continue;
                int uv_set = 0;
                std::array<int, 2> modes{};
                aiUVTransform transform;
                source.Get(AI_MATKEY_UVWSRC(type, layer), uv_set);
                source.Get(AI_MATKEY_MAPPINGMODE_U(type, layer), modes[0]);
                source.Get(AI_MATKEY_MAPPINGMODE_V(type, layer), modes[1]);
                source.Get(AI_MATKEY_UVTRANSFORM(type, layer), transform);
                const Texture texture{
                    add_image(name), mapping_of(transform, uv_set), {wrap_for(modes[0]), wrap_for(modes[1])}};
                const std::optional<Slot> slot = slot_of(static_cast<aiTextureType>(type));
                if (!slot ||
                    material.textures.try_emplace(*slot, texture).first->second.image != texture.image)
                    scene_.left_out.insert("further texture layers");
            }
        }
        settle_textures(material);
    }

    const aiScene& source_;
    std::filesystem::path folder_;
    Scene& scene_;
    ImageFiles files_;
    std::map<const aiTexture*, std::size_t> embedded_;
};

}  // namespace

void add_materials(const aiScene& source, const std::filesystem::path& folder, Sources& sources,
                   Scene& scene) {
    MaterialReader reader(source, folder, sources, scene);
    for (const aiMaterial* material : std::span{source.mMaterials, source.mNumMaterials})
        scene.materials.push_back(reader.read(*material));
    if (scene.materials.empty()) scene.materials.push_back({.is_implied = true});
}

}  // namespace tool
