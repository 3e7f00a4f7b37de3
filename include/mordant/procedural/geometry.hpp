#pragma once

#include <Eigen/Core>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "mordant/error.hpp"
#include "mordant/mesh.hpp"
#include "mordant/procedural/value.hpp"

namespace mordant::procedural {

struct Block {
    Transform pose = Transform::Identity();  ///< Of its centre, relative to the model's.
    Eigen::Vector3f size = Eigen::Vector3f::Ones();
    Colour colour{};
};

using Geometry = std::vector<Block>;

struct Mesh {
    std::vector<Eigen::Vector3f> positions{};
    std::vector<Eigen::Vector3f> normals{};
    std::vector<Colour> colours{};
    std::vector<std::uint32_t> indices{};

    MeshView view() const noexcept { return {.positions = positions, .indices = indices}; }
};

/// The blocks as one mesh in the model's space, each cut into cells no longer than `cell_size`. A mesh past
/// `max_faces` is refused before anything is allocated. Linear time. Any thread.
[[nodiscard]] Result<Mesh> to_mesh(std::span<const Block> blocks,
                                   float cell_size = std::numeric_limits<float>::infinity()) noexcept;

}  // namespace mordant::procedural
