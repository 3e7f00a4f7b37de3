#include "src/tool/read/mtl.hpp"

#include <tiny_obj_loader.h>

#include <algorithm>
#include <sstream>

#include "src/tool/files/text.hpp"

namespace tool {
namespace {

/// A material's statements, which tinyobjloader is given alone, since it cannot say which were there.
struct Block {
    std::string name;
    std::string text = "newmtl m\n";
    std::set<std::string> keywords{};
    std::string foreign_text{};
};

/// MTL lets these options have one to three numbers, and tinyobjloader would take the file's name for the
/// rest.
std::string with_whole_vectors(std::string_view options) {
    std::string text;
    int missing = 0;
    const char* filler = "";
    for (std::string_view rest = options, word; !(word = take_word(rest)).empty(); options = rest) {
        if (missing > 0 && word.find_first_not_of("+-.0123456789eE") == std::string_view::npos) {
            --missing;
        } else {
            for (; missing > 0; --missing) text += filler;
            if (word == "-o" || word == "-s" || word == "-t") missing = 3;
            filler = word == "-s" ? " 1" : " 0";
        }
        text += options.substr(0, options.size() - rest.size());
    }
    return text;
}

void add_statement(Block& block, std::string keyword, std::string_view rest) {
    static const std::set<std::string> colours{"Ka", "Kd", "Ke", "Ks"};
    static const std::set<std::string> others{"Ns", "Pm", "Pr", "Tr", "d"};
    static const std::map<std::string, std::string> textures{
        {"map_ka", "map_Ka"}, {"map_kd", "map_Kd"},      {"map_ke", "map_Ke"}, {"map_ks", "map_Ks"},
        {"map_ns", "map_Ns"}, {"map_pm", "map_Pm"},      {"map_pr", "map_Pr"}, {"map_ps", "map_Ps"},
        {"map_d", "map_d"},   {"map_bump", "bump"},      {"bump", "bump"},     {"map_disp", "disp"},
        {"disp", "disp"},     {"map_refl", "refl"},      {"refl", "refl"},     {"map_kn", "norm"},
        {"norm", "norm"},     {"map_emissive", "map_Ke"}};
    std::string values(trimmed(rest));
    if (const auto texture = textures.find(in_lower_case(keyword)); texture != textures.end()) {
        keyword = texture->second;
        values = with_whole_vectors(values);
    } else if (colours.contains(keyword) || others.contains(keyword)) {
        std::ranges::replace(values, ',', '.');
        // One number is a grey.
        if (colours.contains(keyword)) values += " " + values + " " + values;
    } else {
        if (keyword != "illum" || values != "2")
            block.foreign_text += plain_text(keyword + " " + values) + "\n";
        return;
    }
    block.text += keyword + " " + values + "\n";
    block.keywords.insert(keyword);
}

std::vector<Block> blocks_of(std::string_view text) {
    std::vector<Block> blocks;
    while (!text.empty()) {
        std::string_view line = take_line(text);
        const std::string keyword(take_word(line));
        if (keyword == "newmtl") {
            blocks.push_back({std::string(trimmed(line))});
        } else if (!blocks.empty() && !keyword.empty() && !keyword.starts_with('#')) {
            add_statement(blocks.back(), keyword, line);
        }
    }
    return blocks;
}

template <class AddImage>
Material material_of(const Block& block, const AddImage& add_image) {
    std::map<std::string, int> names;
    std::vector<tinyobj::material_t> parsed;
    std::istringstream stream(block.text);
    tinyobj::LoadMtl(&names, &parsed, &stream, nullptr, nullptr);
    const tinyobj::material_t& source = parsed.at(0);

    const auto has = [&](const char* keyword) { return block.keywords.contains(keyword); };
    Material material = plain_material(as_utf8(block.name));
    if (has("map_Kd")) material.colour.setOnes();
    if (has("Kd")) material.colour = Eigen::Vector3f(source.diffuse);
    if (has("Pm")) material.metallic = source.metallic;
    if (has("Pr")) material.roughness = source.roughness;
    if (has("Ka") || has("Ks") || has("Ns"))
        material.phong = {Eigen::Vector3f(source.ambient), Eigen::Vector3f(source.specular),
                          source.shininess};
    material.emissive = Eigen::Vector3f(source.emission);
    material.opacity = source.dissolve;
    material.foreign_text = block.foreign_text;

    const auto add = [&](Slot slot, const std::string& file, const tinyobj::texture_option_t& options) {
        if (file.empty()) return;
        const Mapping mapping{
            0, {options.origin_offset[0], options.origin_offset[1]}, {options.scale[0], options.scale[1]}};
        const Wrap wrap = options.clamp ? Wrap::clamp : Wrap::repeat;
        material.textures[slot] = {
            add_image(file), mapping.flipped(), {wrap, wrap}, false, options.bump_multiplier};
    };
    add(Slot::colour, source.diffuse_texname, source.diffuse_texopt);
    add(Slot::normal, source.normal_texname, source.normal_texopt);
    add(Slot::emissive, source.emissive_texname, source.emissive_texopt);
    add(Slot::metallic, source.metallic_texname, source.metallic_texopt);
    add(Slot::roughness, source.roughness_texname, source.roughness_texopt);
    add(Slot::ambient, source.ambient_texname, source.ambient_texopt);
    add(Slot::specular, source.specular_texname, source.specular_texopt);
    add(Slot::shininess, source.specular_highlight_texname, source.specular_highlight_texopt);
    add(Slot::opacity, source.alpha_texname, source.alpha_texopt);
    add(Slot::bump, source.bump_texname, source.bump_texopt);
    add(Slot::displacement, source.displacement_texname, source.displacement_texopt);
    add(Slot::reflection, source.reflection_texname, source.reflection_texopt);
    add(Slot::sheen, source.sheen_texname, source.sheen_texopt);
    settle_textures(material);
    return material;
}

}  // namespace

void read_mtl(const std::filesystem::path& path, const std::filesystem::path& model_folder, Sources& sources,
              ImageFiles& images, std::map<std::string, Material>& materials) {
    const auto add_image = [&](std::string name) {
        if (name.size() > 2 && name.starts_with('"') && name.ends_with('"'))
            name = name.substr(1, name.size() - 2);
        return images.add(sources.locate(path.parent_path(), name) ? path.parent_path() : model_folder, name);
    };
    for (const Block& block : blocks_of(unmarked(sources.read(path))))
        materials[as_utf8(block.name)] = material_of(block, add_image);
}

}  // namespace tool
