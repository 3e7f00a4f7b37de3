// Draws any number of skinned figures from one flipbook, with OpenGL. It uploads that once.
#pragma once

#include "examples/studio/asset.hpp"
#include "src/tool/preview/gl.hpp"

namespace crowd {

class View {
public:
    static constexpr int size = 640;

    /// `skins` are the asset's.
    View(const studio::Asset& asset, std::span<const mordant::SkinWeights> skins,
         const mordant::Flipbook& book);

    /// The figures stand within `reach` of the origin.
    void start(float reach) const;
    /// For those that are drawn next.
    static void set_pose(std::span<const mordant::Transform> matrices);
    void draw(const Eigen::Vector3f& place, std::span<const mordant::DrawRange> draws) const;
    std::vector<std::uint8_t> finish() const { return canvas_.read(); }

private:
    struct Look {
        Eigen::Vector3f colour;
        GLuint texture;
    };

    tool::Canvas canvas_{size, 4};
    GLuint program_;
    std::vector<Look> looks_;  // By submesh, and then that of all caps.
};

}  // namespace crowd
