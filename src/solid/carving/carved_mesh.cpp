// A carving's tiles as one mesh.
#include "src/base/fail.hpp"
#include "src/base/float_mode.hpp"
#include "src/solid/carving/state.hpp"

namespace mordant {
namespace detail {
namespace {

Result<void> write_whole(const CarvingState& state, Buffer<std::byte>& memory) {
    const SolidData& solid = state.data();
    const auto blocks = [&](FunctionRef<void(const TileBlock&)> visit) {
        for (std::uint32_t tile = 0; tile < solid.tiles.size(); ++tile) visit(state.store.block(solid, tile));
    };
    Array<std::uint32_t> index_counts;
    auto counts = count_joined(solid, blocks, index_counts, state.allocator());
    if (!counts) return pass(counts);
    if (!allocate(memory, counts->size(), state.allocator())) return out_of_memory();
    write_joined(solid, blocks, *counts, index_counts, memory.data());
    return {};
}

}  // namespace
}  // namespace detail

Result<CarvedMesh> Carving::to_mesh() const noexcept {
    using namespace detail;
    const DefaultFloatMode mode;
    const SolidData& solid = state_->data();
    Buffer<std::byte> memory;
    if (!state_->is_source()) {
        if (auto ok = write_whole(*state_, memory); !ok) return pass(ok);
    }
    const Tile whole = TileBlock::at(state_->is_source() ? solid.blocks.data() : memory.data()).view(solid);
    Buffer<Submesh> submeshes;
    if (!allocate(submeshes, solid.frames.size() + 1, state_->allocator())) return out_of_memory();
    list_submeshes(whole.draws, submeshes);
    return SolidAccess::mesh(state_->solid, whole, std::move(memory), std::move(submeshes));
}

MeshView CarvedMesh::view() const noexcept {
    return {whole_.vertices.positions, whole_.indices, submeshes_, detail::SolidAccess::data(solid_).winding};
}

}  // namespace mordant
