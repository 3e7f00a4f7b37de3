#include "src/tool/read/images.hpp"

#include "src/tool/files/text.hpp"

namespace tool {

std::size_t ImageFiles::add(const std::filesystem::path& folder, const std::string& name) {
    const std::optional<std::filesystem::path> path = sources_.find(folder, name);
    const auto [known, is_new] = known_.try_emplace(path.value_or(name), scene_.images.size());
    if (is_new) scene_.images.push_back({as_utf8(name), path ? sources_.read(*path) : ""});
    return known->second;
}

void settle_textures(Material& material) {
    if (material.textures.contains(Slot::colour) && material.colour.isZero(0)) material.colour.setOnes();
    if (material.textures.contains(Slot::emissive) && material.emissive.isZero(0))
        material.emissive.setOnes();
    const std::optional<Texture> colour = material.colour_texture();
    const auto opacity = material.textures.find(Slot::opacity);
    if (!colour || opacity == material.textures.end() || colour->image != opacity->second.image) return;
    material.uses_texture_alpha = true;
    material.textures.erase(opacity);
}

}  // namespace tool
