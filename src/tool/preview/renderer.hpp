#pragma once

#include <map>
#include <mordant/mordant.hpp>
#include <set>
#include <string>
#include <vector>

#include "src/tool/preview/framing.hpp"
#include "src/tool/preview/gl.hpp"

namespace tool {

/// Draws a scene. A catalog's indices are uploaded once, as an engine would, and each frame only chooses
/// ranges of them.
class Renderer {
public:
    Renderer(const Scene& scene, Framing framing, int size);

    /// Takes the vertices of a scene that has moved.
    void show(const Scene& scene);

    /// Call it before drawing a surface of that catalog.
    void use(const mordant::Catalog& catalog) const;

    /// The names of the images that are drawn white, since they could not be decoded.
    const std::set<std::string>& unreadable_images() const { return unreadable_; }

    /// The faces that the next `glow` of progress takes are drawn again, lit like embers.
    std::vector<std::uint8_t> draw(const mordant::Surface& surface, double glow) const;

    /// What has become of the first scene, framed as that was. Its rims glow, half a cell wide for each 0.1.
    std::vector<std::uint8_t> draw(const Scene& scene, double glow);

private:
    struct Look {
        Eigen::Vector3f colour;
        GLuint texture;
        GLuint sampler;
        bool is_mirrored;
    };

    GLuint texture_of(const Scene& scene, std::size_t number);
    void draw_range(const mordant::DrawRange& range) const;

    Canvas canvas_;
    GLuint program_;
    Framing framing_;
    GLuint ranks_ = 0;
    GLuint white_ = 0;
    std::map<std::size_t, GLuint> textures_;  // By image.
    std::map<std::size_t, GLuint> samplers_;  // By material.
    std::vector<Look> looks_;                 // One for each part that has triangles.
    std::set<std::string> unreadable_;
};

}  // namespace tool
