// Rebuilds tiles in parallel.
#include <numeric>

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
    if (!state.edited.start(solid.tiles.size(), state.resources.allocator) ||
        (needs_scores && !state.scores.prepare(solid, state.pattern, state.frame, state.resources)))
        return false;
    for (std::uint32_t tile = 0; tile < solid.tiles.size(); ++tile) {
        const NodeScores::Effect effect = state.scores.effect(tile, state.progress);
        if (effect == NodeScores::Effect::some || effect != state.scores.effect(tile, state.shown_progress))
            state.edited.add(tile);
    }
    return true;
}

/// Returns the bytes that the store lacked for it, if any.
std::uint64_t stage_tile(CarvingState& state, std::uint32_t tile, Lane& lane) {
    const SolidData& solid = state.data();
    TileField field = state.scores.field(tile, state.progress);
    field.damage = state.damage.of(tile);
    if (field.scores == nullptr && field.damage == nullptr) {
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
    const Allocator& allocator = state.resources.allocator;
    const auto lane_count = std::clamp(static_cast<std::uint32_t>(tiles.size()) / tiles_per_lane, 1U,
                                       worker_count(state.resources.jobs));
    if (!state.lanes.reserve(lane_count, allocator)) return false;
    state.lanes.resize(std::max<std::size_t>(state.lanes.size(), lane_count));

    std::uint64_t needed = 0;  // A first guess.
    for (const std::uint32_t tile : tiles)
        needed += TileStore::footprint(state.store.block(state.data(), tile)) / 4 * 5;
    while (!std::ranges::all_of(tiles, [&](std::uint32_t tile) { return state.store.is_staged(tile); })) {
        if (!Lane::grow_alike(state.lanes, allocator) || !state.store.make_room(needed, allocator))
            return false;
        std::atomic<std::size_t> next = 0;
        std::array<std::uint64_t, max_tasks> lacked{};
        run_tasks(state.resources.jobs, lane_count, [&](std::uint32_t lane) {
            for (std::size_t i = next++; i < tiles.size(); i = next++) {
                if (!state.store.is_staged(tiles[i]))
                    lacked[lane] += stage_tile(state, tiles[i], state.lanes[lane]);
            }
        });
        needed = std::accumulate(lacked.begin(), lacked.end(), std::uint64_t{0});
    }
    return true;
}

}  // namespace

bool update_tiles(CarvingState& state) noexcept {
    const SolidData& solid = state.data();
    if (!mark_progress(state)) return false;
    const std::span tiles = state.edited.sorted();
    if (!tiles.empty()) {
        if (!state.store.start(solid, state.resources.allocator) ||
            !state.changed.reserve(solid.tiles.size(), state.resources.allocator))
            return false;
        if (!stage_tiles(state, tiles)) {
            for (const std::uint32_t tile : tiles) state.store.unstage(tile);
            return false;
        }
    }

    state.changed.clear();
    for (const std::uint32_t tile : tiles) {
        if (!state.store.commit(tile)) continue;
        state.changed.push_back(tile);
        state.batcher.note_change(tile);
    }
    state.edited.clear();
    state.shown_progress = state.progress;
    if (state.draws_source && !state.changed.empty()) {
        state.draws_source = false;
        state.changed.clear();
        for (std::uint32_t tile = 0; tile < solid.tiles.size(); ++tile) {
            if (state.store.block(solid, tile).index_count != 0) state.changed.push_back(tile);
        }
    }
    return true;
}

}  // namespace mordant::detail
