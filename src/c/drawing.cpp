// What a carving gives to draw and to collide with.
#include "src/c/solids.hpp"

using namespace mordant;
using namespace mordant::c;

namespace {

Result<void> put_batch(Result<Batch> made, mordant_carving* carving, mordant_batch* out) {
    held(carving).placed = made ? made->vertices : std::span<const CarvedVertices>{};
    return std::move(made).map([&](const Batch& batch) {
        mordant_batch value{};
        value.vertex_count = batch.vertex_count;
        value.index_count = static_cast<uint32_t>(lend(batch.indices, &value.indices));
        value.placed_count = static_cast<uint32_t>(lend(batch.placed, &value.placed));
        value.dirty_count = static_cast<uint32_t>(lend(batch.dirty, &value.dirty));
        value.draw_count = static_cast<uint32_t>(lend(batch.draws, &value.draws));
        fill(out, value);
    });
}

}  // namespace

mordant_status mordant_carving_tile(const mordant_carving* carving, uint32_t index, mordant_tile* out,
                                    mordant_error* error) {
    Call call(error);
    call.need(carving, "carving");
    call.read(out, "out");
    return call.run([&] {
        const Carving& own = held(carving).carving;
        return check_index("tile", index, own.solid().tile_count()).map([&] {
            fill(out, to_c(own.tile(index)));
        });
    });
}

mordant_status mordant_carving_batch(mordant_carving* carving, mordant_batch* out, mordant_error* error) {
    Call call(error);
    call.need(carving, "carving");
    call.read(out, "out");
    return call.run([&] { return put_batch(held(carving).carving.batch(), carving, out); });
}

mordant_status mordant_carving_batch_group(mordant_carving* carving, const uint32_t* submeshes,
                                           size_t submesh_count, mordant_batch* out, mordant_error* error) {
    Call call(error);
    call.need(carving, "carving");
    const auto group = call.array<const uint32_t>(submeshes, submesh_count, "submeshes");
    call.read(out, "out");
    return call.run([&] { return put_batch(held(carving).carving.batch(group), carving, out); });
}

uint32_t mordant_carving_placed_size(const mordant_carving* carving, uint32_t index) {
    if (carving == nullptr || index >= held(carving).placed.size()) return 0;
    return static_cast<uint32_t>(held(carving).placed[index].size());
}

mordant_status mordant_carving_write_placed(const mordant_carving* carving, uint32_t index,
                                            const mordant_channel* channels, size_t channel_count, void* out,
                                            size_t room, size_t stride, mordant_error* error) {
    Call call(error);
    call.need(carving, "carving");
    const std::span placed = carving != nullptr ? held(carving).placed : std::span<const CarvedVertices>{};
    if (auto ok = check_index("placement", index, placed.size()); !ok) call.refuse(pass(ok));
    return write_vertices(call, call.is_good() ? placed[index] : CarvedVertices{}, channels, channel_count,
                          out, room, stride);
}

mordant_status mordant_carving_to_mesh(const mordant_carving* carving, mordant_carved_mesh** out,
                                       mordant_tile* whole, mordant_error* error) {
    Call call(error);
    call.need(carving, "carving");
    call.need(static_cast<void*>(out), "out");
    call.read(whole, "whole");
    return call.run([&]() -> Result<void> {
        auto mesh = held(carving).carving.to_mesh();
        if (!mesh) return pass(mesh);
        const mordant_tile value = to_c(mesh->whole());
        return create<CarvedMesh>(out, held(carving).allocator, std::move(*mesh)).map([&] {
            fill(whole, value);
        });
    });
}

void mordant_carved_mesh_destroy(mordant_carved_mesh* mesh) {
    destroy(reinterpret_cast<CarvedMesh*>(mesh));
}

mordant_status mordant_carving_collider(const mordant_carving* carving, uint32_t tile, mordant_collider** out,
                                        mordant_mesh* mesh, mordant_error* error) {
    Call call(error);
    call.need(carving, "carving");
    call.need(static_cast<void*>(out), "out");
    call.read(mesh, "mesh");
    return call.run([&]() -> Result<void> {
        auto shape = held(carving).carving.collider(tile);
        if (!shape) return pass(shape);
        const MeshView view = shape->view();
        const mordant_mesh value{0,
                                 {view.positions.data, view.positions.count, view.positions.stride},
                                 view.indices.data,
                                 view.indices.count,
                                 sizeof(uint32_t),
                                 static_cast<uint32_t>(view.winding),
                                 nullptr,
                                 0};
        return create<Collider>(out, held(carving).allocator, std::move(*shape)).map([&] {
            fill(mesh, value);
        });
    });
}

void mordant_collider_destroy(mordant_collider* collider) {
    destroy(reinterpret_cast<Collider*>(collider));
}
