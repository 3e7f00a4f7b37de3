// A carving's tiles as one mesh.
#include "src/base/fail.hpp"
#include "src/base/float_mode.hpp"
#include "src/solid/carving/join.hpp"
#include "src/solid/carving/state.hpp"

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

Result<void> write_tiles(const SolidData& solid, const TileStore& store, Buffer<std::byte>& memory,
                         const Allocator& allocator) {
    Array<std::uint32_t> changed;
    if (!changed.assign(store.numbers(), allocator)) return out_of_memory();
    std::ranges::sort(changed);
    const auto blocks = [&](FunctionRef<void(const TileBlock&)> visit) {
        for (std::uint32_t tile = 0; tile < solid.bundles.size(); ++tile) visit(store.block(solid, tile));
        for (const std::uint32_t tile : changed) {
            if (tile >= solid.bundles.size()) visit(store.block(solid, tile));
        }
    };
    Array<std::uint32_t> index_counts;
    auto counts = count_joined(solid, blocks, index_counts, allocator);
    if (!counts) return pass(counts);
    if (!allocate(memory, counts->size(), allocator)) return out_of_memory();
    write_joined(solid, blocks, *counts, index_counts, memory.data());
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
    if (!allocate(submeshes, solid.frames.size() + 1, allocator)) return out_of_memory();
    list_submeshes(whole.draws, submeshes);
    return SolidAccess::mesh(state_->solid, whole, std::move(memory), std::move(submeshes));
}

MeshView CarvedMesh::view() const noexcept {
    return {whole_.vertices.positions, whole_.indices, submeshes_, detail::SolidAccess::data(solid_).winding};
}

}  // namespace mordant
