// The materials of a solid's caps.
#pragma once

#include <mordant/carving.hpp>

#include "src/tool/effects/model.hpp"

namespace tool {

/// The caps of a tile that have one material.
struct CapGroup {
    std::size_t material;
    Indices corners;
    /// In a part's own material: UVs and colours, for all of the tile's vertices. It has no positions.
    std::vector<Attribute> paint;

    void put_paint(const Indices& rows, Vertices& vertices) const;
};

class Insides {
public:
    /// `looks` is by `Matter::inside`. Caps with none take their part's own material.
    Insides(const Scene& scene, const Model& model, std::vector<std::optional<Material>> looks);

    /// In the order of their materials, which are numbered as `add_materials` leaves them.
    std::vector<CapGroup> sort(const mordant::Tile& tile) const;

    /// After those that the scene had at first, unless they are there.
    void add_materials(Scene& scene) const;

private:
    /// One of the model's UV or colour sets.
    struct Paint {
        Role role;
        std::size_t set;
        std::uint32_t width;
        std::vector<float> values;
    };

    std::vector<Attribute> paint_of(const mordant::CarvedVertices& vertices) const;

    std::size_t first_material_;
    std::vector<std::size_t> own_materials_;             // By submesh.
    std::vector<std::optional<std::size_t>> materials_;  // By inside.
    std::vector<Material> added_;
    std::vector<Paint> paints_;
};

}  // namespace tool
