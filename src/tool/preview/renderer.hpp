#pragma once

#include <mordant/mordant.hpp>
#include <set>
#include <string>
#include <vector>

#include "src/tool/effects/model.hpp"
#include "src/tool/preview/gl.hpp"

namespace tool {

/// Draws a model as an engine would: the catalog's indices are uploaded once, and each frame only chooses
/// ranges of them.
class Renderer {
public:
    /// `view` turns the scene to stand on y and face z.
    Renderer(const Scene& scene, const Model& model, const Eigen::Affine3d& view, int size);

    /// Call it before drawing a surface of that catalog.
    void use(const mordant::Catalog& catalog) const;

    /// The names of the images that are drawn white, since they could not be decoded.
    const std::set<std::string>& unreadable_images() const { return unreadable_; }

    /// The faces that the next `glow` of progress takes are drawn again, lit like embers.
    std::vector<std::uint8_t> draw(const mordant::Surface& surface, double glow) const;

private:
    struct Look {
        Eigen::Vector3f colour;
        GLuint texture;
        GLuint sampler;
        bool is_mirrored;
    };

    void load_looks(const Scene& scene, const Model& model, const std::vector<bool>& is_mirrored);
    void draw_ranges(const mordant::DrawRanges& ranges) const;

    Canvas canvas_;
    GLuint program_;
    std::vector<Look> looks_;  // One for each submesh.
    std::set<std::string> unreadable_;
};

}  // namespace tool
