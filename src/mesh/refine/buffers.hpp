// Where the vertex buffers of a refined mesh lie. Buffer 0 is the mesh's own, and s + 1 is submesh s's.
#pragma once

#include <cstddef>
#include <cstdint>

#include "src/mesh/reader.hpp"

namespace mordant::detail {

struct VertexBuffer {
    /// The buffer whose copy holds this one's vertices, from `offset` on, and then its new ones.
    std::uint32_t store = 0;
    std::size_t offset = 0;
    /// The buffer whose list of new vertices it shares, having exactly the same source.
    std::uint32_t twin = 0;
    /// What is copied for it. Empty unless it is a store.
    Positions copied{};
};

/// Each buffer is its own store and twin, unless their copies would far outweigh the mesh. Then submeshes
/// whose vertices overlap in memory share one copy. Returns false when there is no memory.
[[nodiscard]] bool plan_buffers(const MeshView& mesh, Buffer<VertexBuffer>& buffers,
                                const Allocator& allocator) noexcept;

}  // namespace mordant::detail
