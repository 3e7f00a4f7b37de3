#include "src/tool/effects/insides.hpp"

#include <map>

#include "src/tool/terminal.hpp"

namespace tool {

void CapGroup::put_paint(const Indices& rows, Vertices& vertices) const {
    for (const Attribute& attribute : gathered({paint}, rows).attributes)
        vertices.attributes.push_back(attribute);
}

Insides::Insides(const Scene& scene, const Model& model, std::vector<std::optional<Material>> looks)
    : first_material_(scene.materials.size()) {
    for (std::optional<Material>& look : looks) {
        materials_.push_back(look ? std::optional{first_material_ + added_.size()} : std::nullopt);
        if (look) added_.push_back(std::move(*look));
    }
    for (std::size_t submesh = 0; submesh < model.parts().size(); ++submesh) {
        const Part& part = scene.parts[model.parts()[submesh]];
        own_materials_.push_back(part.material);
        for (const Attribute& attribute : part.vertices->attributes) {
            if (added_.size() == looks.size() || attribute.morph ||
                (attribute.role != Role::uv && attribute.role != Role::colour))
                continue;
            auto paint = std::ranges::find_if(paints_, [&](const Paint& own) {
                return own.role == attribute.role && own.set == attribute.set;
            });
            if (paint == paints_.end()) {
                const std::uint32_t width = attribute.role == Role::uv ? 2 : 4;
                paint = paints_.insert(paint, {attribute.role, attribute.set, width,
                                               std::vector<float>(width * model.view().positions.count, 1)});
            }
            const Column& column = *attribute.column;
            for (std::size_t i = 0; i < column.size(); ++i) {
                std::ranges::transform(
                    column.row(i), &paint->values[(model.first_vertex(submesh) + i) * paint->width],
                    [&](double value) { return static_cast<float>(value / column.unit()); });
            }
        }
    }
}

std::vector<Attribute> Insides::paint_of(const mordant::CarvedVertices& vertices) const {
    std::vector<Attribute> attributes;
    for (const auto& [role, set, width, values] : paints_) {
        const std::size_t stride = width * sizeof(float);
        std::vector<float> painted(width * vertices.size());
        must(vertices.write(
            std::array{mordant::Channel::paint(0, width, {values.data(), values.size() / width, stride})},
            std::as_writable_bytes(std::span{painted}), stride));
        if (role == Role::colour)
            std::ranges::transform(painted, painted.begin(),
                                   [](float value) { return std::clamp(value, 0.0F, 1.0F); });
        attributes.push_back({role, share({width, {painted.begin(), painted.end()}}), set});
    }
    return attributes;
}

std::vector<CapGroup> Insides::sort(const mordant::Tile& tile) const {
    std::map<std::size_t, Indices> corners;
    for (const mordant::DrawRange& draw : tile.draws) {
        for (std::uint32_t i = 0; draw.submesh >= own_materials_.size() && i < draw.index_count; i += 3) {
            const std::span face = tile.indices.subspan(draw.first_index + i, 3);
            const auto submesh = [&](std::size_t corner) {
                return tile.vertices.origins[face[corner]].submesh;
            };
            const std::size_t own = own_materials_[submesh(submesh(1) == submesh(2) ? 1 : 0)];
            Indices& group = corners[materials_.at(draw.submesh - own_materials_.size()).value_or(own)];
            group.insert(group.end(), face.begin(), face.end());
        }
    }
    const std::vector paint = corners.empty() ? std::vector<Attribute>{} : paint_of(tile.vertices);
    std::vector<CapGroup> groups;
    groups.reserve(corners.size());
    for (auto& [material, own] : corners)
        groups.push_back(
            {material, std::move(own), material < first_material_ ? paint : std::vector<Attribute>{}});
    return groups;
}

void Insides::add_materials(Scene& scene) const {
    if (scene.materials.size() == first_material_)
        scene.materials.insert(scene.materials.end(), added_.begin(), added_.end());
}

}  // namespace tool
