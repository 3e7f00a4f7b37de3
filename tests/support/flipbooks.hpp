// What a flipbook draws, for comparing.
#pragma once

#include "tests/support/checks.hpp"
#include "tests/support/meshes.hpp"

namespace support {

/// A position, a normal, a blend, a paint and a depth, all from the mesh's positions.
using Attributes = std::array<float, 13>;

inline std::vector<Attributes> attributes_of(const mordant::CarvedVertices& vertices, const Mesh& mesh) {
    using mordant::Channel;
    std::vector<Attributes> all(vertices.size());
    must(vertices.write(std::array{Channel::position(0), Channel::normal(12, mesh.positions),
                                   Channel::blend(24, 3, mesh.positions),
                                   Channel::paint(36, 3, mesh.positions), Channel::depth(48)},
                        std::as_writable_bytes(std::span{all}), sizeof(Attributes)));
    return all;
}

/// With the submesh of each.
inline auto corners_of(std::span<const Attributes> vertices, std::span<const std::uint32_t> indices,
                       std::span<const mordant::DrawRange> draws) {
    std::vector<std::pair<std::uint32_t, Attributes>> corners;
    for (const mordant::DrawRange& draw : draws) {
        for (const std::uint32_t index : indices.subspan(draw.first_index, draw.index_count))
            corners.emplace_back(draw.submesh, vertices[index]);
    }
    return corners;
}

inline std::vector<std::uint32_t> indices_of(const mordant::Flipbook& book,
                                             std::span<const mordant::DrawRange> draws) {
    std::vector<std::uint32_t> indices;
    for (const mordant::DrawRange& draw : draws)
        std::ranges::copy(book.indices().subspan(draw.first_index, draw.index_count),
                          std::back_inserter(indices));
    return indices;
}

}  // namespace support
