#include "src/catalog/builder/workspace.hpp"

#include <algorithm>

namespace mordant::detail {
namespace {

/// The bytes for `count` values of each type.
template <class... Types>
std::uint64_t room_for(std::uint64_t count) {
    return (padded(count * sizeof(Types)) + ...);
}

/// A lean catalog keeps none of it, and its resistance is in the scores by now.
bool plan_topology(Baked& baked, Workspace& work, const Allocator& allocator) {
    if (!baked.is_lean) {
        work.topology = {baked.resistance, baked.areas, baked.is_anchor, baked.knots};
        return true;
    }
    const std::size_t weighed = baked.is_paced() ? baked.face_count : 0;
    const std::size_t connected = baked.has_anchors ? baked.face_count : 0;
    if (!allocate(work.own_topology, room_for<double>(weighed) + room_for<std::uint8_t, Triangle>(connected),
                  allocator))
        return false;
    std::span<std::byte> room = work.own_topology;
    work.topology = {{},
                     carve<double>(room, weighed),
                     carve<std::uint8_t>(room, connected),
                     carve<Triangle>(room, connected)};
    return true;
}

/// `unfilled` is free until the rows are filled.
bool plan_pieces(const Baked& baked, std::span<std::byte> unfilled, Workspace& work,
                 const Allocator& allocator) {
    const std::size_t count = baked.face_count;
    const std::uint64_t needed = std::max(room_for<std::uint32_t, Triangle, std::uint32_t, double>(count),
                                          room_for<Eigen::Vector3f, Eigen::Vector3f>(count));
    const bool borrows = !baked.is_lean && needed <= unfilled.size();
    if (!borrows && !allocate(work.own_scratch, needed, allocator)) return false;
    std::span<std::byte> room = borrows ? unfilled : std::span<std::byte>{work.own_scratch};
    work.pieces = {carve<std::uint32_t>(room, count), carve<Triangle>(room, count),
                   carve<std::uint32_t>(room, count), carve<double>(room, count)};
    work.anchor_faces = work.pieces.faces;
    if (baked.is_lean) {
        // The pieces' centres need centroids, by when their scratch is free again.
        room = work.own_scratch;
        work.rows.centroids = carve<Eigen::Vector3f>(room, count);
        work.rows.normals = carve<Eigen::Vector3f>(room, count);
    }
    return true;
}

}  // namespace

Result<Workspace> Workspace::plan(Baked& baked, const Allocator& allocator) noexcept {
    auto* const triangles = reinterpret_cast<std::byte*>(baked.triangles.data());
    Workspace work;
    work.rows = {baked.triangles, baked.centroids, baked.normals};

    // Nothing else is alive during the sort. Even a lean catalog has room for two sets of scores.
    const std::span unfilled{triangles, reinterpret_cast<std::byte*>(baked.slots.end())};
    work.sort = {reinterpret_cast<double*>(triangles), unfilled.subspan(baked.face_count * sizeof(double))};

    // The notes last until the rows are filled, so they take the one other column that is yet to be.
    work.notes = baked.slots;
    const std::span before_notes{triangles, reinterpret_cast<std::byte*>(baked.slots.begin())};

    if (!plan_topology(baked, work, allocator) ||
        (baked.has_anchors && !plan_pieces(baked, before_notes, work, allocator)))
        return out_of_memory();
    return work;
}

}  // namespace mordant::detail
