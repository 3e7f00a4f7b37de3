// Turns what has come loose into debris, and into the damage that it leaves.
#include "src/base/fail.hpp"
#include "src/solid/carving/state.hpp"

namespace mordant::detail {
namespace {

/// The damage that takes the falling pieces of a tile, which is their field turned over. The nodes just
/// outside get theirs turned over too. That changes nothing now, and keeps the piece's shape if progress
/// falls. Of the two fields it takes the one nearer to 0, so that it moves no rim of the other.
DamageNodes imprint_of(const TileField& field) {
    alignas(64) ByStuff<std::array<float, simd::tile_nodes>> values;
    for (const Stuff stuff : all_stuff) field.mix(stuff, values[stuff].data());
    DamageNodes imprint;
    imprint.fill(no_damage);
    const auto is_left = [&](std::size_t node, Stuff stuff) { return values[stuff][node] > 0; };
    const auto steps_at = [&](std::size_t node) {
        const float nearer =
            std::min(std::abs(values[Stuff::volumes][node]), std::abs(values[Stuff::sheets][node]));
        const float slack = is_left(node, Stuff::volumes) == is_left(node, Stuff::sheets) ? 0 : 0.5F;
        return static_cast<std::int16_t>(std::min(nearer * simd::damage_steps - slack, float{no_damage}));
    };
    for (std::uint16_t node = 0; node < simd::tile_nodes; ++node) {
        if (field.leaves_out(node)) continue;
        imprint[node] = static_cast<std::int16_t>(-1 - steps_at(node));
        for (std::uint32_t line = 1; line < 8; ++line) {
            const std::size_t step = node_along(0, line);
            for (const std::size_t other : {node - step, node + step}) {
                if (!is_left(other, Stuff::volumes) && !is_left(other, Stuff::sheets))
                    imprint[other] = steps_at(other);
            }
        }
    }
    return imprint;
}

bool leave_imprint(CarvingState& state, std::uint32_t tile, const DamageNodes& imprint) {
    const SolidData& solid = state.data();
    Damage& fallen = state.shedding[0].damage;
    if (!fallen.make_room(solid, 27, state.allocator())) return false;
    solid.for_each_tile_round(tile, [&](std::uint32_t other, const Int3& offset) {
        const bool is_first = fallen.of(other) == nullptr;
        if (is_first) fallen.copy(other, state.damage);
        const bool changes = fallen.edit(other, [&](std::int16_t* nodes) {
            bool lowers = false;
            for_each_shared_node(offset, 1, [&](std::uint16_t ours, std::uint16_t theirs) {
                lowers = lowers || imprint[ours] < nodes[theirs];
                nodes[theirs] = std::min(nodes[theirs], imprint[ours]);
            });
            pad_nodes(nodes);
            return lowers;
        });
        if (changes) state.edited.add(other);
    });
    return true;
}

}  // namespace

Result<void> drop_falls(CarvingState& state, double crumb_volume) noexcept {
    const SolidData& solid = state.data();
    SupportGraph& support = state.shedding[0].support;
    DebrisList& debris = state.shedding[0].debris;
    for (std::size_t number = 0; number < support.fall_count(); ++number) {
        const std::span pieces = support.fall(number);
        support.let_go(number);
        debris.begin(solid, pieces[0].tile);
        for (std::size_t i = 0; i < pieces.size(); ++i) {
            const std::uint32_t tile = pieces[i].tile;
            if (i != 0 && tile == pieces[i - 1].tile) continue;
            TileField field = state.edited_field(tile);
            field.pieces = &support.next(solid, tile);
            field.is_fall = true;
            if (!debris.add_tile(solid, tile, field, state.lanes, state.allocator()) ||
                !leave_imprint(state, tile, imprint_of(field)))
                return out_of_memory();
        }
        if (auto ok = debris.end(solid, crumb_volume, state.allocator()); !ok) return ok;
        support.forget(number);
    }
    return {};
}

}  // namespace mordant::detail
