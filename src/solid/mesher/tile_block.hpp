// A tile's triangles in one run of bytes, which can be moved and compared as such.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>

#include "src/solid/access.hpp"

namespace mordant::detail {

/// The triangles that belong to one submesh: its own faces, or the caps of one inside that are nearest to
/// them. No other run uses its vertices. They are in the order of what they are drawn as, and then of owners.
struct TileRun {
    std::uint32_t owner;
    std::uint32_t drawn_as;  ///< The owner, or one of the caps' submeshes.
    Stretch vertices;
    Stretch indices;
    std::uint32_t enclosing = 0;  ///< How many of those, from the first, close round a volume.
};

/// What a brick's tile has done with one of its patches, which tells the face's bundle what is left to draw.
struct PatchMark {
    static constexpr std::uint16_t taken_bit = 0x8000;

    /// And one for each side.
    std::uint16_t bits = 0;

    /// Whether the brick's tile draws whatever is left of it.
    bool is_taken() const noexcept { return (bits & taken_bit) != 0; }
    /// Of one that is taken: no rim is near that side, so the remainder may go on beyond it.
    bool is_far(std::size_t side) const noexcept { return is_taken() && (bits >> side & 1) != 0; }
    /// Of one that is not: that side is on a seam, and a taken patch across it has corners at its ends.
    bool has_new_corners(std::size_t side) const noexcept { return !is_taken() && (bits >> side & 1) != 0; }
    bool leaves_the_same(const PatchMark& other) const noexcept {
        return bits == other.bits || (is_taken() && other.is_taken());
    }
};

/// The head of the block. Its columns follow it, in the order of `TileColumns`.
struct TileBlock {
    double volume = 0;  ///< What it adds to its carving's, in cubic cells.
    std::uint32_t mark_count = 0;
    std::uint32_t vertex_count = 0;
    std::uint32_t cap_count = 0;  ///< Among those vertices.
    std::uint32_t index_count = 0;
    std::uint32_t draw_count = 0;
    std::uint32_t run_count = 0;
    /// 1 for a bundle of which damage has reached a face that only the source mesh draws.
    std::uint64_t hides_damage = 0;
    Bounds bounds{};

    /// A multiple of 8.
    std::uint64_t size() const noexcept {
        return (drawn_size() + std::uint64_t{mark_count} * sizeof(PatchMark) + 7) / 8 * 8;
    }

    static const TileBlock& at(const std::byte* bytes) noexcept {
        return *reinterpret_cast<const TileBlock*>(bytes);
    }

    bool draws_the_same(const TileBlock& other) const noexcept {
        constexpr std::size_t start = offsetof(TileBlock, vertex_count);
        return drawn_size() == other.drawn_size() &&
               std::memcmp(bytes() + start, other.bytes() + start,
                           static_cast<std::size_t>(drawn_size()) - start) == 0;
    }

    std::span<const Float3> positions() const noexcept {
        return {reinterpret_cast<const Float3*>(bytes() + sizeof(TileBlock)), vertex_count};
    }
    std::span<const PatchMark> marks() const noexcept {
        return {reinterpret_cast<const PatchMark*>(bytes() + drawn_size()), mark_count};
    }
    std::span<const TileRun> runs() const noexcept {
        return {reinterpret_cast<const TileRun*>(bytes() + drawn_size()) - run_count, run_count};
    }

    Tile view(const SolidData& solid) const noexcept {
        Tile tile{.low = to_eigen(bounds.low), .high = to_eigen(bounds.high)};
        const std::byte* next = bytes() + sizeof(TileBlock);
        const auto take = [&next]<class T>(std::span<const T>& column, std::uint32_t count) {
            column = {reinterpret_cast<const T*>(next), count};
            next += column.size_bytes();
        };
        take(tile.vertices.positions, vertex_count);
        take(tile.vertices.rim_distances, vertex_count);
        take(tile.vertices.origins, vertex_count);
        take(tile.vertices.cap_normals, cap_count);
        SolidAccess::find_caps(tile.vertices);
        next += cap_count * sizeof(CapPoint);
        take(tile.indices, index_count);
        take(tile.draws, draw_count);
        SolidAccess::belong(tile.vertices, solid);
        return tile;
    }

    const std::byte* bytes() const noexcept { return reinterpret_cast<const std::byte*>(this); }

    /// Up to the marks.
    std::uint64_t drawn_size() const noexcept {
        return sizeof(TileBlock) + std::uint64_t{vertex_count} * (sizeof(Float3) + 4 + sizeof(VertexOrigin)) +
               std::uint64_t{cap_count} * (sizeof(Float3) + sizeof(CapPoint)) +
               std::uint64_t{index_count} * 4 + std::uint64_t{draw_count} * sizeof(DrawRange) +
               std::uint64_t{run_count} * sizeof(TileRun);
    }
};

static_assert(sizeof(TileBlock) == 64, "padding would be compared with the rest");

/// Of a brick at rest.
inline constexpr TileBlock empty_block{};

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
    std::span<CapPoint> caps;
    std::span<std::uint32_t> indices;
    std::span<DrawRange> draws;
    std::span<TileRun> runs;
    std::span<PatchMark> marks;

    /// `bytes` has room for `counts.size()`.
    TileColumns(std::byte* bytes, const TileBlock& counts) noexcept {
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
        take(caps, counts.cap_count);
        take(indices, counts.index_count);
        take(draws, counts.draw_count);
        take(runs, counts.run_count);
        take(marks, counts.mark_count);
    }

    /// Makes a draw of each index count that is not 0, and turns each count into its draw's first index.
    void lay_draws(std::span<std::uint32_t> counts) const noexcept {
        std::uint32_t first = 0;
        DrawRange* draw = draws.data();
        for (std::uint32_t i = 0; i < counts.size(); ++i) {
            const std::uint32_t count = std::exchange(counts[i], first);
            if (count != 0) *draw++ = {first, count, i, 0};
            first += count;
        }
    }

    void measure_bounds() const noexcept {
        if (positions.empty()) return;
        Bounds bounds{positions[0], positions[0]};
        for (const Float3& position : positions) include(bounds, position);
        head->bounds = bounds;
    }
};

}  // namespace mordant::detail
