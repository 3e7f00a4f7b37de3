// A tile's triangles in one run of bytes, which can be moved and compared as such.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>

#include "src/solid/access.hpp"

namespace mordant::detail {

/// The head of the block. Its columns follow it, in the order of `TileColumns`.
struct TileBlock {
    std::uint32_t vertex_count = 0;
    std::uint32_t cap_count = 0;  ///< Among those vertices.
    std::uint32_t index_count = 0;
    std::uint32_t draw_count = 0;
    Bounds bounds{};
    double volume = 0;  ///< What its faces add to the carving's.

    /// A multiple of 8.
    std::uint64_t size() const noexcept {
        const std::uint64_t bytes =
            sizeof(TileBlock) + std::uint64_t{vertex_count} * (sizeof(Float3) + 4 + sizeof(VertexOrigin)) +
            std::uint64_t{cap_count} * sizeof(Float3) + std::uint64_t{index_count} * 4 +
            std::uint64_t{draw_count} * sizeof(DrawRange);
        return (bytes + 7) / 8 * 8;
    }

    static const TileBlock& at(const std::byte* bytes) noexcept {
        return *reinterpret_cast<const TileBlock*>(bytes);
    }

    bool is_same(const TileBlock& other) const noexcept {
        return size() == other.size() &&
               std::memcmp(reinterpret_cast<const std::byte*>(this),
                           reinterpret_cast<const std::byte*>(&other), static_cast<std::size_t>(size())) == 0;
    }

    Tile view(const SolidData& solid) const noexcept {
        Tile tile{.low = to_eigen(bounds.low), .high = to_eigen(bounds.high)};
        const auto* next = reinterpret_cast<const std::byte*>(this + 1);
        const auto take = [&next]<class T>(std::span<const T>& column, std::uint32_t count) {
            column = {reinterpret_cast<const T*>(next), count};
            next += column.size_bytes();
        };
        take(tile.vertices.positions, vertex_count);
        take(tile.vertices.rim_distances, vertex_count);
        take(tile.vertices.origins, vertex_count);
        take(tile.vertices.cap_normals, cap_count);
        take(tile.indices, index_count);
        take(tile.draws, draw_count);
        SolidAccess::belong(tile.vertices, solid);
        return tile;
    }
};

/// Room for a block at the end of `blocks`. Null when there is no memory.
inline std::byte* add_block(const TileBlock& counts, Array<std::byte>& blocks,
                            const Allocator& allocator) noexcept {
    const std::size_t start = blocks.size();
    if (counts.size() > SIZE_MAX - start) return nullptr;
    const auto size = static_cast<std::size_t>(counts.size());
    if (!blocks.reserve_more(size, allocator)) return nullptr;
    blocks.resize(start + size);
    return blocks.data() + start;
}

inline std::uint32_t count_draws(std::span<const std::uint32_t> index_counts) noexcept {
    return static_cast<std::uint32_t>(
        std::ranges::count_if(index_counts, [](std::uint32_t count) { return count != 0; }));
}

/// A block that is being filled.
struct TileColumns {
    TileBlock* head;
    std::span<Float3> positions;
    std::span<float> rim_distances;
    std::span<VertexOrigin> origins;
    std::span<Float3> cap_normals;
    std::span<std::uint32_t> indices;
    std::span<DrawRange> draws;

    /// `bytes` has room for `counts.size()`.
    TileColumns(std::byte* bytes, const TileBlock& counts) noexcept {
        std::memset(bytes + counts.size() - 8, 0, 8);  // Any padding is compared with the rest.
        head = new (bytes) TileBlock(counts);
        bytes += sizeof(TileBlock);
        const auto take = [&bytes]<class T>(std::span<T>& column, std::uint32_t count) {
            column = {reinterpret_cast<T*>(bytes), count};
            bytes += column.size_bytes();
        };
        take(positions, counts.vertex_count);
        take(rim_distances, counts.vertex_count);
        take(origins, counts.vertex_count);
        take(cap_normals, counts.cap_count);
        take(indices, counts.index_count);
        take(draws, counts.draw_count);
    }

    /// Makes a draw of each index count that is not 0, and turns each count into its draw's first index.
    template <class SubmeshOf>
    void lay_draws(std::span<std::uint32_t> counts, const SubmeshOf& submesh_of) const noexcept {
        std::uint32_t first = 0;
        DrawRange* draw = draws.data();
        for (std::uint32_t i = 0; i < counts.size(); ++i) {
            const std::uint32_t count = std::exchange(counts[i], first);
            if (count != 0) *draw++ = {first, count, submesh_of(i), 0};
            first += count;
        }
    }

    /// `face` is counter-clockwise.
    void put_face(std::uint32_t& next_index, const Triangle& face, Winding winding) const noexcept {
        const bool turns = winding == Winding::clockwise;
        indices[next_index] = face[0];
        indices[next_index + 1] = face[turns ? 2 : 1];
        indices[next_index + 2] = face[turns ? 1 : 2];
        next_index += 3;
    }

    void measure_bounds() const noexcept {
        if (positions.empty()) return;
        Bounds bounds{positions[0], positions[0]};
        for (const Float3& position : positions) include(bounds, position);
        head->bounds = bounds;
    }
};

}  // namespace mordant::detail
