// Brushes and blades, at rest and in a pose.
#include "src/c/solids.hpp"

using namespace mordant;
using namespace mordant::c;

namespace {

static_assert(MORDANT_MAX_PLANES == max_planes && MORDANT_MAX_SHARDS == max_shards &&
              MORDANT_MAX_CUTS == max_cuts && sizeof(mordant_plane) == sizeof(Plane));

Only read_only(Call& call, const mordant_only& only) {
    return {call.array<const uint32_t>(only.parts, only.part_count, "parts"),
            call.array<const uint32_t>(only.submeshes, only.submesh_count, "submeshes")};
}

Brush read_form(Call& call, const mordant_brush* brush) {
    const mordant_brush given = call.read(brush, "brush");
    const auto [x, y, z, w] = given.rotation;
    return {point_at(given.from),
            point_at(given.to),
            given.radius,
            given.strength,
            given.roughness,
            to_enum<Brush::Shape>(given.shape),
            point_at(given.size),
            {std::ranges::count(given.rotation, 0.0F) == 4 ? 1 : w, x, y, z},
            call.array<const Plane>(given.planes, given.plane_count, "planes"),
            read_only(call, given.only)};
}

Blade read_form(Call& call, const mordant_blade* blade) {
    const mordant_blade given = call.read(blade, "blade");
    // As a float it may have been rounded down, and would then stop at matter of just that hardness.
    const double hardest = double{given.max_hardness} * (1 + 0x1p-24);
    return {point_at(given.point), point_at(given.normal), given.radius == 0 ? Blade{}.radius : given.radius,
            read_only(call, given.only), given.max_hardness == 0 ? Blade{}.max_hardness : hardest};
}

/// `edit(carving, the brush or blade)`.
template <class Given, class Edit>
mordant_status edit_with(mordant_carving* carving, const Given* given, mordant_error* error,
                         const Edit& edit) {
    Call call(error);
    call.need(carving, "carving");
    const auto form = read_form(call, given);
    return call.run([&] { return edit(to_change(carving), form); });
}

/// The same with the pose as well.
template <class Given, class Edit>
mordant_status edit_posed_with(mordant_carving* carving, const Given* given, const mordant_solid_pose* pose,
                               mordant_edit* out, mordant_error* error, const Edit& edit) {
    Call call(error);
    call.need(carving, "carving");
    const auto form = read_form(call, given);
    SkinReader skins;
    const SolidPose now = skins.pose(call, pose);
    return call.run([&] {
        return edit(to_change(carving), form, now).map([&](Buffer<std::byte> bytes) {
            if (out != nullptr) *out = {bytes.data(), bytes.size()};
            held(carving).edit = std::move(bytes);
        });
    });
}

constexpr auto carves = [](Carving& own, const auto&... with) { return own.carve(with...); };
constexpr auto heals = [](Carving& own, const auto&... with) { return own.heal(with...); };
constexpr auto slices = [](Carving& own, const auto&... with) { return own.slice(with...); };

auto shatters(uint32_t shards) {
    return [shards](Carving& own, const Brush& brush, const auto&... pose) {
        return own.shatter(brush, shards, pose...);
    };
}

}  // namespace

void mordant_brush_init(mordant_brush* brush, size_t struct_size, const float* centre, float radius) {
    mordant_brush ball{};
    ball.struct_size = struct_size;
    ball.radius = radius;
    ball.strength = Brush{}.strength;
    for (std::size_t axis = 0; axis < 3 && centre != nullptr; ++axis)
        ball.from[axis] = ball.to[axis] = centre[axis];
    if (brush != nullptr) put_sized(ball, brush, struct_size);
}

mordant_status mordant_carving_carve(mordant_carving* carving, const mordant_brush* brush,
                                     mordant_error* error) {
    return edit_with(carving, brush, error, carves);
}

mordant_status mordant_carving_carve_posed(mordant_carving* carving, const mordant_brush* brush,
                                           const mordant_solid_pose* pose, mordant_edit* out,
                                           mordant_error* error) {
    return edit_posed_with(carving, brush, pose, out, error, carves);
}

mordant_status mordant_carving_heal(mordant_carving* carving, const mordant_brush* brush,
                                    mordant_error* error) {
    return edit_with(carving, brush, error, heals);
}

mordant_status mordant_carving_heal_posed(mordant_carving* carving, const mordant_brush* brush,
                                          const mordant_solid_pose* pose, mordant_edit* out,
                                          mordant_error* error) {
    return edit_posed_with(carving, brush, pose, out, error, heals);
}

mordant_status mordant_carving_slice(mordant_carving* carving, const mordant_blade* blade,
                                     mordant_error* error) {
    return edit_with(carving, blade, error, slices);
}

mordant_status mordant_carving_slice_posed(mordant_carving* carving, const mordant_blade* blade,
                                           const mordant_solid_pose* pose, mordant_edit* out,
                                           mordant_error* error) {
    return edit_posed_with(carving, blade, pose, out, error, slices);
}

mordant_status mordant_carving_shatter(mordant_carving* carving, const mordant_brush* brush, uint32_t shards,
                                       mordant_error* error) {
    return edit_with(carving, brush, error, shatters(shards));
}

mordant_status mordant_carving_shatter_posed(mordant_carving* carving, const mordant_brush* brush,
                                             uint32_t shards, const mordant_solid_pose* pose,
                                             mordant_edit* out, mordant_error* error) {
    return edit_posed_with(carving, brush, pose, out, error, shatters(shards));
}

mordant_status mordant_carving_apply(mordant_carving* carving, const void* edit, size_t size,
                                     mordant_error* error) {
    Call call(error);
    call.need(carving, "carving");
    const auto bytes = call.array<const std::byte>(edit, size, "edit");
    return call.run([&] { return to_change(carving).apply(bytes); });
}
