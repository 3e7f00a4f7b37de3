#pragma once

#include <mordant/mordant.hpp>
#include <vector>

#include "src/tool/scene/scene.hpp"

namespace tool {

/// A scene's triangles as one Mordant mesh, with a submesh for each part that has any. It is a copy, which
/// later changes to the scene do not reach.
class Model {
public:
    /// A catalog ranks faces without their morphs, so that no weight changes its order. A solid is carved in
    /// the shape that its nodes' weights give it.
    enum class Morphs : std::uint8_t { ignored, applied };

    explicit Model(const Scene& scene, Morphs morphs = Morphs::ignored);

    /// Of only the parts that `chosen` marks.
    Model(const Scene& scene, const std::vector<bool>& chosen, Morphs morphs = Morphs::ignored);

    mordant::MeshView view() const {
        return {.positions = positions_, .indices = indices_, .submeshes = submeshes_};
    }

    /// The scene's part behind each submesh.
    std::span<const std::size_t> parts() const { return parts_; }

    std::uint32_t first_vertex(std::size_t submesh) const {
        return static_cast<std::uint32_t>(submeshes_[submesh].base_vertex);
    }

    /// Whether a submesh's positions are those that joints give, and so not its part's own.
    bool is_skinned(std::size_t submesh) const { return is_skinned_[submesh]; }

    std::vector<std::uint32_t> faces_reaching_down_to(float height) const;

    /// Takes the faces that are gone from `surface` out of the scene.
    void erode(Scene& scene, const mordant::Surface& surface) const;

private:
    std::vector<std::size_t> parts_;
    std::vector<bool> is_skinned_;
    std::vector<Eigen::Vector3f> positions_;
    Indices indices_;
    std::vector<mordant::Submesh> submeshes_;
};

}  // namespace tool
