// What leaves a carving, and what physics needs of it.
#include "src/c/solids.hpp"

using namespace mordant;
using namespace mordant::c;

namespace {

/// One that does not exist is refused.
Debris piece_of(Call& call, const mordant_carving* carving, uint32_t index) {
    call.need(carving, "carving");
    const std::span pieces = carving != nullptr ? held(carving).update.debris() : std::span<const Debris>{};
    if (auto ok = check_index("piece", index, pieces.size()); !ok) call.refuse(pass(ok));
    return call.is_good() ? pieces[index] : Debris{};
}

Result<void> put_shape(Result<RigidShape> made, const mordant_carving* carving, mordant_hulls** out,
                       mordant_rigid_shape* shape) {
    if (!made) return pass(made);
    mordant_rigid_shape value{0, made->hulls().size(), made->mass(), {}, {}, 0};
    std::copy_n(made->inertia().data(), 9, value.inertia);
    std::ranges::copy(made->centre(), value.centre);
    return create<RigidShape>(out, held(carving).allocator, std::move(*made)).map([&] {
        fill(shape, value);
    });
}

}  // namespace

mordant_status mordant_carving_debris(const mordant_carving* carving, uint32_t index, mordant_debris* out,
                                      mordant_tile* whole, mordant_error* error) {
    Call call(error);
    call.read_optional(out, "out");
    call.read_optional(whole, "whole");
    const Debris piece = piece_of(call, carving, index);
    return call.run([&] {
        mordant_debris value{0,
                             piece.volume(),
                             {},
                             reinterpret_cast<const float*>(piece.hull().data()),
                             static_cast<uint32_t>(piece.hull().size()),
                             {},
                             piece.mass()};
        std::copy_n(piece.inertia().data(), 9, value.inertia);
        std::ranges::copy(piece.centre(), value.centre);
        fill(out, value);
        mordant_tile tile = to_c(piece.whole());
        if (held(carving).is_posed) tile.vertices.solid = nullptr;
        fill(whole, tile);
        return Result<void>{};
    });
}

mordant_status mordant_carving_write_debris(const mordant_carving* carving, uint32_t index,
                                            const mordant_channel* channels, size_t channel_count, void* out,
                                            size_t room, size_t stride, mordant_error* error) {
    Call call(error);
    const Debris piece = piece_of(call, carving, index);
    return write_vertices(call, piece.whole().vertices, channels, channel_count, out, room, stride);
}

mordant_status mordant_carving_from_debris(const mordant_carving* carving, uint32_t index,
                                           mordant_carving** out, mordant_error* error) {
    Call call(error);
    const Debris piece = piece_of(call, carving, index);
    call.need(static_cast<void*>(out), "out");
    return call.run([&] { return hand_over(piece.carving(), held(carving).allocator, out); });
}

mordant_status mordant_carving_debris_shape(const mordant_carving* carving, uint32_t index,
                                            mordant_hulls** out, mordant_rigid_shape* shape,
                                            mordant_error* error) {
    Call call(error);
    const Debris piece = piece_of(call, carving, index);
    call.need(static_cast<void*>(out), "out");
    call.read(shape, "shape");
    return call.run([&] { return put_shape(piece.rigid_shape(), carving, out, shape); });
}

mordant_status mordant_carving_rigid_shape(const mordant_carving* carving, const mordant_solid_pose* pose,
                                           mordant_hulls** out, mordant_rigid_shape* shape,
                                           mordant_error* error) {
    Call call(error);
    call.need(carving, "carving");
    call.need(static_cast<void*>(out), "out");
    call.read(shape, "shape");
    SkinReader skins;
    const SolidPose now = skins.pose(call, pose);
    return call.run([&] { return put_shape(held(carving).carving.rigid_shape(now), carving, out, shape); });
}

size_t mordant_hulls_points(const mordant_hulls* hulls, size_t index, const float** out) {
    const auto* shape = reinterpret_cast<const RigidShape*>(hulls);
    const std::span points = shape != nullptr && index < shape->hulls().size()
                                 ? shape->hulls()[index]
                                 : std::span<const Eigen::Vector3f>{};
    if (out != nullptr) *out = reinterpret_cast<const float*>(points.data());
    return points.size();
}

void mordant_hulls_destroy(mordant_hulls* hulls) {
    destroy(reinterpret_cast<RigidShape*>(hulls));
}
