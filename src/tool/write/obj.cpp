#include <fmt/format.h>

#include "src/tool/write/flatten.hpp"
#include "src/tool/write/text_formats.hpp"
#include "src/tool/write/writers.hpp"

namespace tool {
namespace {

const std::map<Slot, const char*>& texture_keywords() {
    static const std::map<Slot, const char*> keywords{
        {Slot::colour, "map_Kd"},   {Slot::normal, "norm"},       {Slot::emissive, "map_Ke"},
        {Slot::metallic, "map_Pm"}, {Slot::roughness, "map_Pr"},  {Slot::ambient, "map_Ka"},
        {Slot::specular, "map_Ks"}, {Slot::shininess, "map_Ns"},  {Slot::opacity, "map_d"},
        {Slot::bump, "map_bump"},   {Slot::displacement, "disp"}, {Slot::reflection, "refl"},
        {Slot::sheen, "map_Ps"}};
    return keywords;
}

std::string texture_options(const Texture& texture, Contents& lost) {
    if (texture.mapping.uv_set != 0 || texture.mapping.rotation != 0) lost.insert("texture mappings");
    if (texture.wrap[0] != texture.wrap[1] || texture.wrap[0] == Wrap::mirror) lost.insert("wrap modes");
    const Mapping mapping = texture.mapping.flipped();
    const Eigen::Vector2f offset = mapping.offset.cast<float>();
    const Eigen::Vector2f scale = mapping.scale.cast<float>();
    std::string text;
    if (!offset.isZero(0)) text += fmt::format(" -o {} {} 0", offset.x(), offset.y());
    if (!scale.isOnes(0)) text += fmt::format(" -s {} {} 1", scale.x(), scale.y());
    if (texture.strength != 1) text += fmt::format(" -bm {}", static_cast<float>(texture.strength));
    if (texture.wrap[0] == Wrap::clamp && texture.wrap[1] == Wrap::clamp) text += " -clamp on";
    return text;
}

std::string mtl_of(const Material& material, const std::string& name, TextureFiles& files, Contents& lost) {
    const Phong phong = material.as_phong();
    std::string text = "newmtl " + name + "\n";
    for (const auto& [keyword, colour] : {std::pair{"Ka", phong.ambient},
                                          {"Kd", material.colour},
                                          {"Ks", phong.specular},
                                          {"Ke", material.emissive}})
        text += fmt::format("{} {} {} {}\n", keyword, colour.x(), colour.y(), colour.z());
    text += fmt::format("Ns {}\nd {}\n", phong.shininess, material.opacity);
    if (material.metallic) text += fmt::format("Pm {}\n", *material.metallic);
    if (material.roughness) text += fmt::format("Pr {}\n", *material.roughness);
    if (material.foreign_text.find("illum ") == std::string::npos) text += "illum 2\n";
    for (const auto& [slot, texture] : spelled_out_textures(material)) {
        if (!texture_keywords().contains(slot)) continue;
        const std::string& file = files.name_of(texture.image);
        text += fmt::format("{}{} {}{}\n", texture_keywords().at(slot), texture_options(texture, lost),
                            file.starts_with('-') ? "./" : "", file);
    }
    return text + material.foreign_text + "\n";
}

/// Writes each position, UV and normal of an object once, so that its faces stay joined across seams.
class ObjText {
public:
    std::string text;

    void start_object(const std::string& name) {
        text += "o " + name + "\n";
        for (Pool& pool : pools_) pool.numbers = {};
    }

    void add(const Part& part) {
        const Column* colours = part.vertices->find(Role::colour);
        const Column* uvs = part.shape == Shape::points ? nullptr : part.vertices->find(Role::uv);
        const Column* normals = part.vertices->find(Role::normal);
        std::vector<std::string> corners(part.vertices->size());
        for (std::size_t i = 0; i < corners.size(); ++i) {
            corners[i] =
                " " + number_of(pools_[0], part.vertices->positions().row(i),
                                colours != nullptr ? colours->row(i).first(3) : std::span<const double>{});
            if (uvs != nullptr || normals != nullptr) corners[i] += '/';
            if (uvs != nullptr)
                corners[i] += number_of(pools_[1], std::array{uvs->row(i)[0], 1 - uvs->row(i)[1]});
            if (normals != nullptr) corners[i] += "/" + number_of(pools_[2], normals->row(i));
        }
        const auto size = static_cast<std::size_t>(part.shape);
        for (std::size_t first = 0; first < part.indices->size(); first += size) {
            text += std::string_view("plf")[size - 1];
            for (const std::uint32_t index : std::span{*part.indices}.subspan(first, size))
                text += corners[index];
            text += '\n';
        }
    }

private:
    struct Pool {
        const char* keyword;
        std::size_t count = 0;
        std::unordered_map<std::string, std::size_t> numbers{};
    };

    std::string number_of(Pool& pool, std::span<const double> values, std::span<const double> more = {}) {
        std::string line = pool.keyword;
        append_floats(line, values);
        append_floats(line, more);
        const auto [known, is_new] = pool.numbers.try_emplace(std::move(line), pool.count + 1);
        if (is_new) {
            ++pool.count;
            text.append(known->first) += '\n';
        }
        return std::to_string(known->second);
    }

    std::array<Pool, 3> pools_{{{"v"}, {"vt"}, {"vn"}}};
};

}  // namespace

std::string write_obj(Scene scene, Output& output, Contents& lost) {
    Contents held{content::parts, content::lines,     content::normals,
                  content::uvs,   content::colours,   content::materials,
                  content::phong, content::metalness, content::foreign_text};
    for (const auto& [slot, keyword] : texture_keywords()) held.insert(textures_of(slot));
    note_losses(scene, held, lost);
    bake_mappings(scene);

    const std::string library = output.name_beside(".mtl");
    TextureFiles files(scene, output);
    UniqueNames unique_objects;
    UniqueNames unique_materials;
    std::vector<std::string> objects(scene.nodes.size());
    std::vector<std::string> materials(scene.materials.size());
    std::optional<std::size_t> node;
    std::string mtl;
    ObjText obj;
    obj.text = "mtllib " + library + "\n";
    for_each_placed(scene, [&](const Part& part) {
        std::string& object = objects[part.node];
        const std::string& node_name = scene.nodes[part.node].name;
        if (object.empty()) object = unique_objects.add(node_name.empty() ? part.name : node_name, "part");
        if (std::exchange(node, part.node) != part.node) obj.start_object(object);
        std::string& material = materials[part.material];
        if (material.empty()) {
            material = unique_materials.add(scene.materials[part.material].name, "material");
            mtl += mtl_of(scene.materials[part.material], material, files, lost);
        }
        obj.text += "g " + UniqueNames().add(part.name, object.c_str()) + "\nusemtl " + material + "\n";
        obj.add(part);
    });
    output.add_beside(library, std::move(mtl));
    return std::move(obj.text);
}

}  // namespace tool
