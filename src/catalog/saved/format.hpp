// The body of a saved catalog, as docs/saved-data.md lays it out. Users have stored such files, so nothing
// here may change: a new version gets its own structs, and this one's reader stays.
#pragma once

#include <array>
#include <cstdint>

#include "src/base/envelope.hpp"
#include "src/catalog/data.hpp"

namespace mordant::detail {

inline constexpr Format catalog_format{{'M', 'R', 'D', 'N', 'T', 'C', 'A', 'T'}, 1, "catalog"};

struct SavedHead {
    std::uint32_t face_count;
    std::uint32_t erodible_count;
    std::uint32_t submesh_count;
    std::uint32_t group_count;
    std::uint32_t knot_count;
    std::uint32_t piece_count;
    std::uint32_t unreached_count;
    std::uint32_t flags;
    double seed;
    double noise_scale;
    std::array<double, 3> noise_offset;
    Float3 through;
    std::uint32_t octaves;

    static constexpr std::uint32_t banded = 1;
    static constexpr std::uint32_t area_pace = 2;
    static constexpr std::uint32_t resistance = 4;
    static constexpr std::uint32_t anchors = 8;
    static constexpr std::uint32_t lean = 16;
    static constexpr std::uint32_t stepped = 32;
    static constexpr std::uint32_t known_flags = 63;

    bool has(std::uint32_t flag) const noexcept { return (flags & flag) != 0; }
};

struct SavedGroup {
    std::uint32_t first_face;
    std::uint32_t face_count;
    std::uint32_t submesh;
    std::int32_t base_vertex;
    std::uint32_t has_own_vertices;
};

static_assert(sizeof(SavedHead) == 88 && sizeof(SavedGroup) == 20 && sizeof(Piece) == 24, "none has padding");

inline constexpr std::size_t saved_column_count = 10;

/// Calls `visit(member, count)` for each column that follows the groups. The pieces and the unreached faces
/// follow those.
template <class Visit>
void for_each_saved_column(const SavedHead& head, const Visit& visit) {
    const bool is_paced = head.has(SavedHead::area_pace | SavedHead::anchors);
    const std::uint32_t full_count = head.has(SavedHead::lean) ? 0 : head.face_count;
    visit(&Baked::faces, head.face_count);
    visit(&Baked::slots, head.face_count);
    visit(&Baked::triangles, head.face_count);
    visit(&Baked::centroids, full_count);
    visit(&Baked::normals, full_count);
    visit(&Baked::ranks, is_paced ? head.erodible_count : 0);
    visit(&Baked::resistance, head.has(SavedHead::resistance) ? full_count : 0);
    visit(&Baked::areas, is_paced ? full_count : 0);
    visit(&Baked::knots, head.has(SavedHead::anchors) ? full_count : 0);
    visit(&Baked::is_anchor, head.has(SavedHead::anchors) ? full_count : 0);
}

inline std::uint64_t body_size(const SavedHead& head) noexcept {
    std::uint64_t size = sizeof head + std::uint64_t{head.group_count} * sizeof(SavedGroup) +
                         std::uint64_t{head.piece_count} * sizeof(Piece) +
                         std::uint64_t{head.unreached_count} * sizeof(std::uint32_t);
    for_each_saved_column(head, [&]<class T>(Column<T> Baked::* /*member*/, std::uint64_t count) {
        size += count * sizeof(T);
    });
    return size;
}

}  // namespace mordant::detail
