#pragma once

#include <mordant/mordant.hpp>
#include <vector>

#include "gl.hpp"
#include "model.hpp"

namespace tool {

/// Draws a model as an engine would: the catalog's indices are uploaded once, and each frame only chooses
/// ranges of them.
class Renderer {
public:
    Renderer(const Model& model, const mordant::Catalog& catalog, int size, double turn_degrees);

    /// The faces that the next `glow` of progress takes are drawn again, lit like embers.
    std::vector<std::uint8_t> draw(const mordant::Surface& surface, double glow) const;

private:
    struct Material {
        Eigen::Vector3f colour;
        GLuint texture;
        bool is_mirrored;
    };

    void load_materials(const Model& model);
    void draw_ranges(const mordant::DrawRanges& ranges) const;

    Canvas canvas_;
    GLuint program_;
    std::vector<Material> materials_;  // One for each submesh.
};

}  // namespace tool
