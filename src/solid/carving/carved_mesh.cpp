// A carving's tiles as one mesh, and as one rigid shape.
#include "src/base/fail.hpp"
#include "src/base/float_mode.hpp"
#include "src/solid/carving/join.hpp"
#include "src/solid/carving/state.hpp"
#include "src/solid/posing.hpp"
#include "src/solid/rigid/shape.hpp"

namespace mordant {
namespace detail {
namespace {

/// In their own order, and with those that the tiles leave out.
Result<void> write_source(const SolidData& solid, Buffer<std::byte>& memory, const Allocator& allocator) {
    const Shell& shell = solid.shell;
    const auto faces = std::span{shell.faces}.first(shell.source_faces);
    Array<std::uint32_t> next_index;  // By submesh.
    if (!next_index.assign(solid.frames.size(), 0, allocator)) return out_of_memory();
    for (const ShellFace& face : faces) next_index[shell.submesh(face)] += 3;
    const TileBlock counts{.vertex_count = shell.source_wedges,
                           .index_count = 3 * shell.source_faces,
                           .draw_count = count_draws(next_index)};
    if (!allocate(memory, counts.size(), allocator)) return out_of_memory();

    const TileColumns block(memory.data(), counts);
    for (std::size_t i = 0; i < shell.source_wedges; ++i) {
        const auto& [submesh, vertex, knot] = shell.wedges[i];
        block.positions[i] = shell.points[knot];
        block.rim_distances[i] = solid.rim_limit();
        block.origins[i] = {submesh, {vertex, vertex, vertex}, {1, 0, 0}};
    }
    block.lay_draws(next_index);
    for (const ShellFace& face : faces) {
        const bool turns = solid.winding == Winding::clockwise;
        for (const std::size_t corner : {0U, turns ? 2U : 1U, turns ? 1U : 2U})
            block.indices[next_index[shell.submesh(face)]++] = face.wedges[corner];
    }
    block.measure_bounds();
    return {};
}

/// In ascending order, so that what is made of them does not depend on the order in which they changed.
bool list_tiles(const SolidData& solid, const TileStore& store, Array<std::uint32_t>& tiles,
                const Allocator& allocator) {
    bool ok = true;
    store.for_each_tile(solid, [&](std::uint32_t tile, const TileBlock& block) {
        ok = ok && (block.index_count == 0 || tiles.append(tile, allocator));
    });
    make_unique(tiles);
    return ok;
}

Result<void> write_tiles(const SolidData& solid, const TileStore& store, Buffer<std::byte>& memory,
                         const Allocator& allocator) {
    Array<std::uint32_t> tiles;
    if (!list_tiles(solid, store, tiles, allocator)) return out_of_memory();
    const auto blocks = [&](FunctionRef<void(const TileBlock&)> visit) {
        for (const std::uint32_t tile : tiles) visit(store.block(solid, tile));
    };
    Array<DrawRange> draws;
    auto counts = count_joined(solid, blocks, draws, allocator);
    if (!counts) return pass(counts);
    if (!allocate(memory, counts->size(), allocator)) return out_of_memory();
    write_joined(solid, blocks, *counts, draws, memory.data());
    return {};
}

}  // namespace
}  // namespace detail

Result<CarvedMesh> Carving::to_mesh() const noexcept {
    using namespace detail;
    const DefaultFloatMode mode;
    const SolidData& solid = state_->data();
    const Shown& shown = state_->shown;
    const Allocator& allocator = state_->meter.host();
    Buffer<std::byte> memory;
    auto written = shown.tiles.is_all_at_rest() && shown.progress < 1
                       ? write_source(solid, memory, allocator)
                       : write_tiles(solid, shown.tiles, memory, allocator);
    if (!written) return pass(written);
    const Tile whole = TileBlock::at(memory.data()).view(solid);
    Buffer<Submesh> submeshes;
    if (!allocate(submeshes, solid.submesh_count(), allocator)) return out_of_memory();
    list_submeshes(whole.draws, submeshes);
    return SolidAccess::mesh(state_->solid, whole, std::move(memory), std::move(submeshes));
}

Result<RigidShape> Carving::rigid_shape(const SolidPose& pose) const noexcept {
    using namespace detail;
    const DefaultFloatMode mode;
    const SolidData& solid = state_->data();
    const TileStore& store = state_->shown.tiles;
    const Allocator& allocator = state_->meter.host();
    if (auto ok = check_matrices(pose); !ok) return pass(ok);
    Array<std::uint32_t> tiles;
    Array<Float3> corners;
    if (!list_tiles(solid, store, tiles, allocator)) return out_of_memory();
    for (const std::uint32_t number : tiles) {
        const Tile tile = store.block(solid, number).view(solid);
        if (auto ok = check_joints(solid, pose, tile.vertices.origins); !ok) return pass(ok);
        if (!append_corners(tile, pose, solid.winding, corners, allocator)) return out_of_memory();
    }
    const Bounds bounds = corners.empty() ? Bounds{} : bounds_of_all(corners);
    MassSums sums((widen(bounds.low) + widen(bounds.high)) * 0.5);
    for (const std::uint32_t number : tiles) sums.add(solid, store.block(solid, number), pose);
    return make_rigid_shape(corners, sums.finish(volume(), solid.lattice.cell), solid.lattice.cell,
                            allocator);
}

MeshView CarvedMesh::view() const noexcept {
    return {whole_.vertices.positions, whole_.indices, submeshes_, detail::SolidAccess::data(solid_).winding};
}

}  // namespace mordant
