// Draws the level in OpenGL. Objects that are whole take one instanced draw for each module, and each that is
// damaged has buffers of its own.
#pragma once

#include <map>

#include "level.hpp"
#include "src/tool/files/bitmap.hpp"
#include "src/tool/preview/gl.hpp"

namespace level {

class View {
public:
    struct Buffers {
        GLuint vertices = 0;
        GLuint indices = 0;
        std::size_t vertex_count = 0;
        std::size_t index_count = 0;
        std::vector<mordant::DrawRange> draws{};
    };

    /// Buffers that are drawn once, with a transform.
    struct Placed {
        const Buffers* buffers;
        mordant::Transform transform;
    };

    View(const tool::Scene& scene, const Level& level);

    void take(mordant::Carving& carving, const mordant::Update& update);
    Buffers upload(const mordant::Debris& piece) const;

    std::size_t damaged_count() const { return damaged_.size(); }

    tool::Bitmap draw(const Eigen::Vector3f& eye, const Eigen::Vector3f& target,
                      std::span<const Placed> pieces) const;

private:
    struct Look {
        Eigen::Vector3f colour;
        GLuint texture;
    };

    void take(const mordant::Batch& batch, Buffers& buffers) const;
    void write(const mordant::CarvedVertices& vertices, std::size_t first_vertex) const;
    void draw(const Buffers& buffers, std::span<const mordant::Transform> instances) const;

    const Level& level_;
    tool::Canvas canvas_;
    GLuint program_;
    GLuint instances_;
    std::vector<Look> looks_;  // By submesh, with the caps' last.
    std::vector<Buffers> modules_;
    std::map<std::uint32_t, Buffers> batches_;  // By object, as is the next.
    std::set<std::uint32_t> damaged_;
};

}  // namespace level
