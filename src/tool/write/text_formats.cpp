#include "src/tool/write/text_formats.hpp"

#include <fmt/compile.h>

#include <algorithm>

#include "src/tool/files/bitmap.hpp"
#include "src/tool/files/text.hpp"

namespace tool {

void append_floats(std::string& text, std::span<const double> values) {
    for (const double value : values) {
        std::array<char, 32> digits{};
        // Adding 0 takes the sign from a zero.
        text.append(digits.data(),
                    fmt::format_to(digits.data(), FMT_COMPILE(" {}"), static_cast<float>(value) + 0.0F));
    }
}

std::string UniqueNames::add(const std::string& name, const char* if_empty) {
    std::string plain(trimmed(plain_text(name)));
    std::ranges::replace(plain, '"', '_');
    if (plain.ends_with('\\')) plain.back() = '_';
    if (plain.empty()) plain = if_empty;
    std::string unique = plain;
    while (!uses_.try_emplace(unique, 1).second) unique = plain + "." + std::to_string(++uses_[plain]);
    return unique;
}

const std::string& TextureFiles::name_of(std::size_t image) {
    const auto [known, is_new] = names_.try_emplace(image);
    if (!is_new) return known->second;
    const auto& [name, bytes] = scene_.images[image];
    if (bytes.empty()) return known->second = plain_text(name);
    std::string suffix(image_kind(bytes));
    if (suffix == "jpeg") suffix = "jpg";
    if (suffix.empty()) suffix = extension_of(name);
    std::erase_if(suffix, [](unsigned char c) { return std::isalnum(c) == 0; });
    known->second = output_.name_beside("_" + std::to_string(names_.size() - 1) + "." + suffix.substr(0, 8));
    output_.add_beside(known->second, bytes);
    return known->second;
}

std::map<Slot, Texture> spelled_out_textures(const Material& material) {
    std::map<Slot, Texture> textures = material.textures;
    if (material.uses_texture_alpha && textures.contains(Slot::colour))
        textures.try_emplace(Slot::opacity, textures[Slot::colour]);
    return textures;
}

}  // namespace tool
