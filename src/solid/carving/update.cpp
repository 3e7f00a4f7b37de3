// The stages of an update. Each works on copies, which take their places together once none can fail.
#include <numeric>

#include "src/base/fail.hpp"
#include "src/base/parallel.hpp"
#include "src/solid/carving/state.hpp"

namespace mordant::detail {
namespace {

/// Fewer do not repay waking a thread.
constexpr std::uint32_t tiles_per_lane = 2;

bool mark_progress(CarvingState& state) {
    const SolidData& solid = state.data();
    if (state.progress == state.shown_progress) return true;
    const bool needs_scores = state.progress > 0 && state.progress < 1 && !state.scores.is_ready();
    if (!state.edited.start(solid.tiles.size(), state.allocator()) ||
        (needs_scores && !state.scores.prepare(solid, state.pattern, state.frame, state.options)))
        return false;
    for (std::uint32_t tile = 0; tile < solid.tiles.size(); ++tile) {
        const NodeScores::Effect effect = state.scores.effect(tile, state.progress);
        if (effect == NodeScores::Effect::some || effect != state.scores.effect(tile, state.shown_progress))
            state.edited.add(tile);
    }
    return true;
}

std::uint32_t lane_count(const CarvingState& state, std::size_t tiles) {
    return std::clamp(static_cast<std::uint32_t>(tiles) / tiles_per_lane, 1U,
                      worker_count(state.options.resources.jobs));
}

/// With room for these tiles' fields.
bool ready_lanes(CarvingState& state, std::span<const std::uint32_t> tiles) {
    const std::size_t count = std::max<std::size_t>(state.lanes.size(), lane_count(state, tiles.size()));
    if (!state.lanes.reserve(count, state.allocator())) return false;
    state.lanes.resize(count);
    for (const std::uint32_t tile : tiles) ask_room_for_field(state.data().tiles[tile], state.lanes[0]);
    return Lane::grow_alike(state.lanes, state.allocator());
}

/// Calls `body(tile, lane)` for each, in parallel.
template <class Body>
void share_tiles(const CarvingState& state, std::span<const std::uint32_t> tiles, const Body& body) {
    std::atomic<std::size_t> next = 0;
    run_tasks(state.options.resources.jobs, lane_count(state, tiles.size()), [&](std::uint32_t lane) {
        for (std::size_t i = next++; i < tiles.size(); i = next++) body(tiles[i], lane);
    });
}

bool find_embers(CarvingState& state, std::uint32_t most) {
    const SolidData& solid = state.data();
    if (most == 0) return true;
    for (const std::uint32_t tile : state.edited.sorted()) {
        if (!state.embers.add_tile(solid, solid.tiles[tile], state.shown_field(tile),
                                   state.edited_field(tile), state.allocator()))
            return false;
    }
    return state.embers.scatter(solid, most, state.hash(), state.allocator());
}

bool find_falls(CarvingState& state, bool may_fall) {
    const SolidData& solid = state.data();
    const std::span tiles = state.edited.sorted();
    if (!ready_lanes(state, tiles) || !state.shedding.reserve(1, state.allocator())) return false;
    state.shedding.resize(1);
    SupportGraph& support = state.shedding[0].support;
    if (!support.begin(solid, tiles, state.allocator())) return false;
    share_tiles(state, tiles, [&](std::uint32_t tile, std::uint32_t lane) {
        read_field(solid, solid.tiles[tile], state.edited_field(tile), state.lanes[lane]);
        support.refind(solid, tile, state.lanes[lane]);
    });
    return support.search(solid, may_fall, state.edited, state.allocator()) &&
           support.ready_commit(solid, state.allocator());
}

const Damage& next_damage(const CarvingState& state, std::uint32_t tile) {
    return state.has_anchors() && state.shedding[0].damage.of(tile) != nullptr ? state.shedding[0].damage
                                                                               : state.damage;
}

/// Returns the bytes that the store lacked for it, if any.
std::uint64_t stage_tile(CarvingState& state, std::uint32_t tile, Lane& lane) {
    const SolidData& solid = state.data();
    TileField field = state.edited_field(tile);
    field.damage = next_damage(state, tile).of(tile);
    if (state.has_anchors()) field.hide(state.shedding[0].support.next(solid, tile));
    if (field.is_at_rest()) {
        state.store.stage_rest(tile);
        return 0;
    }
    const std::optional<TileBlock> counts = mesh_tile(solid, solid.tiles[tile], field, lane);
    if (!counts) return 0;
    std::byte* bytes = state.store.stage(tile, *counts);
    if (bytes == nullptr) return TileStore::footprint(*counts);
    write_tile(solid, solid.tiles[tile], lane, *counts, bytes);
    state.store.settle(solid, tile);
    return 0;
}

bool stage_tiles(CarvingState& state, std::span<const std::uint32_t> tiles) {
    std::uint64_t needed = 0;  // A first guess.
    for (const std::uint32_t tile : tiles)
        needed += TileStore::footprint(state.store.block(state.data(), tile)) / 4 * 5;
    while (!std::ranges::all_of(tiles, [&](std::uint32_t tile) { return state.store.is_staged(tile); })) {
        if (!ready_lanes(state, tiles) || !state.store.make_room(needed, state.allocator())) return false;
        std::array<std::uint64_t, max_tasks> lacked{};
        share_tiles(state, tiles, [&](std::uint32_t tile, std::uint32_t lane) {
            if (!state.store.is_staged(tile)) lacked[lane] += stage_tile(state, tile, state.lanes[lane]);
        });
        needed = std::accumulate(lacked.begin(), lacked.end(), std::uint64_t{0});
    }
    return true;
}

Result<void> stage_all(CarvingState& state, const UpdateOptions& options, bool may_fall) {
    const SolidData& solid = state.data();
    if (!find_embers(state, options.max_embers)) return out_of_memory();
    if (state.has_anchors()) {
        if (!find_falls(state, may_fall)) return out_of_memory();
        if (auto ok = drop_falls(state, options.crumb_volume); !ok) return ok;
    }
    const std::span tiles = state.edited.sorted();
    const auto fresh_in = [&](const Damage& damage) {
        return static_cast<std::size_t>(std::ranges::count_if(tiles, [&](std::uint32_t tile) {
            return damage.of(tile) == nullptr && next_damage(state, tile).of(tile) != nullptr;
        }));
    };
    if (!state.damage.make_room(solid, fresh_in(state.damage), state.allocator()) ||
        !state.shown_damage.make_room(solid, fresh_in(state.shown_damage), state.allocator()) ||
        !stage_tiles(state, tiles))
        return out_of_memory();
    return {};
}

void commit_all(CarvingState& state) {
    for (const std::uint32_t tile : state.edited.sorted()) {
        if (const Damage& next = next_damage(state, tile); &next != &state.damage)
            state.damage.copy(tile, next);
        state.shown_damage.copy(tile, state.damage);
        if (!state.store.commit(tile)) continue;
        state.changed.push_back(tile);
        state.batcher.note_change(tile);
    }
    for (Shedding& shedding : state.shedding) shedding.support.commit(state.edited);
    state.edited.clear();
    if (state.changed.empty() || !std::exchange(state.draws_source, false)) return;
    state.owes_all_tiles = true;
    state.changed.clear();
}

}  // namespace

Result<void> update_state(CarvingState& state, const UpdateOptions& options, bool may_fall) noexcept {
    const SolidData& solid = state.data();
    state.changed.clear();
    for (Shedding& shedding : state.shedding) shedding.debris.clear();
    state.embers.clear();
    if (!mark_progress(state)) return out_of_memory();
    if (!state.edited.empty()) {
        if (!state.store.start(solid, state.allocator()) ||
            !state.changed.reserve(solid.tiles.size(), state.allocator()))
            return out_of_memory();
        Result<void> staged = stage_all(state, options, may_fall);
        if (staged) commit_all(state);
        for (Shedding& shedding : state.shedding) {
            shedding.damage.clear();
            shedding.support.end();
        }
        if (!staged) {
            for (const std::uint32_t tile : state.edited.sorted()) state.store.unstage(tile);
            return staged;
        }
    }
    state.shown_progress = state.progress;
    return {};
}

}  // namespace mordant::detail
