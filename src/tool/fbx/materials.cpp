#include <fmt/format.h>

#include "src/tool/fbx/objects.hpp"

namespace tool::fbx {
namespace {

Id write_texture(Objects& objects, const Texture& texture, const std::string& file, Contents& lost) {
    if (texture.mapping.rotation != 0) lost.insert("texture mappings");
    if (texture.wrap[0] == Wrap::mirror || texture.wrap[1] == Wrap::mirror) lost.insert("wrap modes");
    const Id video = objects.start("Video", "Video::" + file, "Clip");
    objects.line(R"(Type: "Clip")");
    objects.line("Filename: " + fbx::quoted(file));
    objects.line("RelativeFilename: " + fbx::quoted(file));
    objects.close();

    const Mapping mapping = texture.mapping.flipped();
    const Id id = objects.start("Texture", "Texture::" + file, "");
    objects.line(R"(Type: "TextureVideoClip")");
    objects.line("Version: 202");
    objects.open("Properties70: ");
    objects.line(fmt::format(R"(P: "UVSet", "KString", "", "", "UV{}")", mapping.uv_set));
    objects.choice("WrapModeU", texture.wrap[0] == Wrap::clamp ? 1 : 0);
    objects.choice("WrapModeV", texture.wrap[1] == Wrap::clamp ? 1 : 0);
    objects.vector("Translation", "Vector", {mapping.offset.x(), mapping.offset.y(), 0});
    objects.vector("Scaling", "Vector", {mapping.scale.x(), mapping.scale.y(), 1});
    objects.close();
    objects.line("FileName: " + fbx::quoted(file));
    objects.line("RelativeFilename: " + fbx::quoted(file));
    objects.close();
    objects.connect(video, id);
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
    const Id id = objects.start("Material", "Material::" + name, "");
    objects.line("Version: 102");
    objects.line(R"(ShadingModel: "phong")");
    objects.open("Properties70: ");
    for (const auto& [kind, colour] : {std::pair<std::string, Eigen::Vector3f>{"Diffuse", material.colour},
                                       {"Emissive", material.emissive},
                                       {"Ambient", phong.ambient},
                                       {"Specular", phong.specular}}) {
        objects.vector(kind + "Color", "Color", colour.cast<double>());
        objects.number(kind + "Factor", 1);
    }
    objects.number("Shininess", phong.shininess);
    objects.number("ShininessExponent", phong.shininess);
    objects.number("ReflectionFactor", phong.reflectivity);
    objects.vector("TransparentColor", "Color", Eigen::Vector3d::Constant(material.opacity < 1 ? 1 : 0));
    objects.number("TransparencyFactor", 1 - material.opacity);
    objects.number("Opacity", material.opacity);
    objects.close();
    objects.close();
    for (const auto& [slot, texture] : spelled_out_textures(material)) {
        if (texture_properties().contains(slot))
            objects.connect(write_texture(objects, texture, files.name_of(texture.image), lost), id,
                            texture_properties().at(slot));
    }
    return id;
}

}  // namespace tool::fbx
