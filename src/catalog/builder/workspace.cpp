#include "src/catalog/builder/workspace.hpp"

namespace mordant::detail {

Result<Workspace> Workspace::plan(Baked& baked, const Allocator& allocator) noexcept {
    const std::size_t count = baked.face_count;
    auto* const first_unfilled = reinterpret_cast<std::byte*>(baked.triangles.data());
    auto* const slots = reinterpret_cast<std::byte*>(baked.slots.data());
    Workspace work;
    work.topology = {baked.resistance, baked.areas, baked.is_anchor, baked.knots};
    work.rows = {baked.triangles, baked.centroids, baked.normals};

    // Nothing else is alive during the sort.
    std::span unfilled{first_unfilled, slots + padded(count * sizeof(std::uint32_t))};
    work.sort.scores = carve<double>(unfilled, count).data();
    work.sort.spare = unfilled;

    // The notes must outlast the rows' filling, so they take the one column that is filled after those.
    work.notes = baked.slots;
    if (!baked.has_anchors) return work;

    std::span rest{first_unfilled, slots};
    const std::uint64_t piece_bytes = 2 * padded(count * 4) + padded(count * 12) + padded(count * 8);
    if (piece_bytes > rest.size()) {
        if (!allocate(work.own_scratch, piece_bytes, allocator)) return out_of_memory();
        rest = work.own_scratch;
    }
    work.pieces = {carve<std::uint32_t>(rest, count), carve<Triangle>(rest, count),
                   carve<std::uint32_t>(rest, count), carve<double>(rest, count)};
    work.anchor_faces = work.pieces.faces;
    return work;
}

}  // namespace mordant::detail
