#include "src/solid/carving/brush.hpp"

#include "src/base/fail.hpp"
#include "src/solid/carving/holes.hpp"

namespace mordant::detail {

Result<void> check(const Brush& brush) noexcept {
    for (const auto& [name, end] : {std::pair{"from", brush.from}, {"to", brush.end()}}) {
        if (!is_finite(to_float3(end)))
            return fail(ErrorCode::not_finite, "the brush's `", name, "` is not finite");
    }
    for (const auto& [name, value] :
         {std::pair{"radius", brush.radius}, {"strength", brush.strength}, {"roughness", brush.roughness}}) {
        if (!std::isfinite(value)) return fail(ErrorCode::not_finite, "the brush's ", name, " is not finite");
        if (value < 0)
            return fail(ErrorCode::invalid_argument, "the brush's ", name, " is negative: ", value);
    }
    for (const auto& [name, value] :
         {std::pair{"strength", brush.strength}, {"roughness", brush.roughness}}) {
        if (value > 1) return fail(ErrorCode::invalid_argument, "the brush's ", name, " is above 1: ", value);
    }
    return {};
}

bool carve_damage(CarvingState& state, const Brush& brush) noexcept {
    const SolidData& solid = state.data();
    const Stroke stroke(solid, state.pattern, brush);
    if (stroke.is_near_miss()) return true;
    std::size_t fresh = 0;
    stroke.for_each_tile([&](std::uint32_t tile) { fresh += state.damage.of(tile) == nullptr ? 1U : 0U; });
    if (!state.damage.make_room(solid, fresh, state.allocator())) return false;
    stroke.for_each_tile([&](std::uint32_t tile) {
        if (state.damage.edit(tile,
                              [&](std::int16_t* nodes) { return stroke.carve(solid.tiles[tile], nodes); }))
            state.edited.add(tile);
    });
    return true;
}

bool heal_damage(CarvingState& state, const Brush& brush) noexcept {
    const SolidData& solid = state.data();
    Damage& damage = state.damage;
    const Stroke stroke(solid, state.pattern, brush);
    const auto pass_over = [&](const auto& change) {
        stroke.for_each_tile([&](std::uint32_t tile) {
            if (damage.of(tile) != nullptr &&
                damage.edit(tile, [&](std::int16_t* nodes) { return change(tile, nodes); }))
                state.edited.add(tile);
        });
    };
    if (brush.strength < 1) {
        if (!state.regrowth.reserve(1, state.allocator())) return false;
        state.regrowth.resize(1);
        if (!state.regrowth[0].heal(solid, stroke, damage, state.edited, state.allocator())) return false;
    } else if (stroke.covers_all()) {
        for (const std::uint32_t tile : damage.tiles()) state.edited.add(tile);
        damage.clear();
    } else {
        pass_over([&](std::uint32_t tile, std::int16_t* nodes) {
            return stroke.heal_fully(solid.tiles[tile], nodes);
        });
    }
    // This pass changes no node's sign, so the order of the tiles does not matter.
    pass_over([&](std::uint32_t tile, std::int16_t* nodes) {
        return stroke.fade_scars(solid.tiles[tile], near_holes(solid, damage, tile),
                                 brush.strength < 1 ? Regrowth::scar : no_damage, nodes);
    });
    return true;
}

}  // namespace mordant::detail
