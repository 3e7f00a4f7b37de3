#include "src/tool/fbx/objects.hpp"

namespace tool::fbx {
namespace {

Id write_texture(Objects& objects, const Texture& texture, const std::string& file, Contents& lost) {
    if (texture.mapping.rotation != 0) lost.insert("texture mappings");
    if (texture.wrap[0] == Wrap::mirror || texture.wrap[1] == Wrap::mirror) lost.insert("wrap modes");
    const Object video = objects.add("Video", "Video", file, "Clip");
    video.record.add("Type", "Clip");
    video.record.add("Filename", file);
    video.record.add("RelativeFilename", file);

    const Mapping mapping = texture.mapping.flipped();
    const auto [id, record] = objects.add("Texture", "Texture", file, "");
    record.add("Type", "TextureVideoClip");
    record.add("Version", 202);
    Properties properties(record);
    properties.text("UVSet", "UV" + std::to_string(mapping.uv_set));
    properties.choice("WrapModeU", texture.wrap[0] == Wrap::clamp ? 1 : 0);
    properties.choice("WrapModeV", texture.wrap[1] == Wrap::clamp ? 1 : 0);
    properties.vector("Translation", "Vector", {mapping.offset.x(), mapping.offset.y(), 0});
    properties.vector("Scaling", "Vector", {mapping.scale.x(), mapping.scale.y(), 1});
    record.add("FileName", file);
    record.add("RelativeFilename", file);
    objects.connect(video.id, id);
    return id;
}

}  // namespace

const std::map<Slot, const char*>& texture_properties() {
    static const std::map<Slot, const char*> properties{{Slot::colour, "DiffuseColor"},
                                                        {Slot::normal, "NormalMap"},
                                                        {Slot::emissive, "EmissiveColor"},
                                                        {Slot::ambient, "AmbientColor"},
                                                        {Slot::specular, "SpecularColor"},
                                                        {Slot::shininess, "ShininessExponent"},
                                                        {Slot::opacity, "TransparentColor"},
                                                        {Slot::bump, "Bump"},
                                                        {Slot::displacement, "DisplacementColor"},
                                                        {Slot::reflection, "ReflectionColor"}};
    return properties;
}

Id write_material(Objects& objects, const Material& material, const std::string& name, TextureFiles& files,
                  Contents& lost) {
    const Phong phong = material.as_phong();
    const auto [id, record] = objects.add("Material", "Material", name, "");
    record.add("Version", 102);
    record.add("ShadingModel", "phong");
    Properties properties(record);
    for (const auto& [kind, colour] : {std::pair<std::string, Eigen::Vector3f>{"Diffuse", material.colour},
                                       {"Emissive", material.emissive},
                                       {"Ambient", phong.ambient},
                                       {"Specular", phong.specular}}) {
        properties.vector(kind + "Color", "Color", colour.cast<double>());
        properties.number(kind + "Factor", 1);
    }
    properties.number("Shininess", phong.shininess);
    properties.number("ShininessExponent", phong.shininess);
    properties.number("ReflectionFactor", phong.reflectivity);
    properties.vector("TransparentColor", "Color", Eigen::Vector3d::Constant(material.opacity < 1 ? 1 : 0));
    properties.number("TransparencyFactor", 1 - material.opacity);
    properties.number("Opacity", material.opacity);
    for (const auto& [slot, texture] : spelled_out_textures(material)) {
        if (texture_properties().contains(slot))
            objects.connect(write_texture(objects, texture, files.name_of(texture.image), lost), id,
                            texture_properties().at(slot));
    }
    return id;
}

}  // namespace tool::fbx
