// The stages of an update, in their order.
#include "src/base/fail.hpp"
#include "src/solid/carving/redraw.hpp"
#include "src/solid/carving/state.hpp"
#include "src/solid/progress/survey.hpp"
#include "src/solid/work/workshop.hpp"

namespace mordant::detail {
namespace {

/// Nothing is cut for a brick that is quiet both before and after.
bool add_if_disturbed(const CarvingState& state, std::uint32_t key, const Damage& damage, Workshop& shop) {
    BrickField field = state.scores.field(key, state.progress);
    field.damage = damage.of(key);
    return (field.is_quiet() && state.shown_field(key).is_quiet()) ||
           shop.pending.bricks.claim(key, {}, shop.allocator) != nullptr;
}

Result<void> list_edited_bricks(CarvingState& state, Workshop& shop) {
    bool has_memory = true;
    const auto add = [&](std::uint32_t key) {
        has_memory = has_memory && add_if_disturbed(state, key, state.damage, shop);
    };
    if (state.progress != state.shown.progress) {
        auto survey = survey_of(state.data(), shop.crew, state.jobs());
        if (!survey) return pass(survey);
        const bool needs_scores = state.progress > 0 && state.progress < 1 && !state.scores.is_ready();
        if (needs_scores && !state.scores.prepare(state, **survey, shop.crew)) return out_of_memory();
        for (const std::uint32_t key : (*survey)->keys) {
            if (state.scores.differs(key, state.shown.progress, state.progress)) add(key);
        }
    }
    std::ranges::for_each(state.damage.keys(), add);
    if (!has_memory) return out_of_memory();
    return {};
}

/// It leaves their keys in the workshop, in ascending order.
bool cut_pending_bricks(const CarvingState& state, Workshop& shop) {
    const SolidData& solid = state.data();
    if (!shop.keys.assign(shop.pending.bricks.keys(), shop.allocator)) return false;
    std::ranges::sort(shop.keys);
    if (!solid.bricks.cut(solid, shop.keys, shop.crew, state.jobs())) return false;
    for (const std::uint32_t key : shop.keys) shop.pending.bricks.at(key).brick = solid.bricks.find(key);
    return true;
}

bool find_embers(CarvingState& state, std::uint32_t most, Workshop& shop) {
    const auto add_bricks = [&](std::size_t /*job*/, Lane& lane) {
        return std::ranges::all_of(shop.keys, [&](std::uint32_t key) {
            return state.report.embers.add_brick(state.data(), *shop.pending.bricks.at(key).brick,
                                                 {state.shown_field(key), state.edited_field(key)}, lane,
                                                 state.allocator());
        });
    };
    return most == 0 || (shop.crew.share(state.jobs(), 1, 1, add_bricks) &&
                         state.report.embers.scatter(state.data(), most, state.hash(), state.allocator()));
}

Result<void> let_go_what_is_loose(CarvingState& state, double crumb_volume, bool may_fall, Workshop& shop) {
    if (!find_loose_pieces(state, may_fall, shop)) return out_of_memory();
    if (auto ok = drop_falls(state, crumb_volume, shop, state.report.debris); !ok) return ok;
    Pending& pending = shop.pending;
    pending.damage.settle();
    const auto add = [&](std::uint32_t key) { return add_if_disturbed(state, key, pending.damage, shop); };
    if (!std::ranges::all_of(pending.damage.keys(), add) || !cut_pending_bricks(state, shop))
        return out_of_memory();
    return {};
}

/// So that taking the update in cannot fail.
bool make_room_to_commit(CarvingState& state, Workshop& shop) {
    Pending& pending = shop.pending;
    const SolidData& solid = state.data();
    const Allocator& allocator = state.allocator();
    const auto claim_pieces = [&](std::uint32_t key) {
        return state.shown.pieces.claim(key, pending.bricks.at(key).brick->footing[0].pieces, allocator) !=
               nullptr;
    };
    TileStore& tiles = state.shown.tiles;
    std::uint64_t bytes = 0;
    for (const Pool<PendingTile>* each : {&pending.bricks, &pending.bundles}) {
        for (const PendingTile& tile : each->values())
            bytes += tile.block ? TileStore::footprint(TileBlock::at(shop.crew.shelf.at(*tile.block))) : 0;
    }
    const bool may_list_all = state.shown.draws_source || state.report.lists_all;
    const std::size_t most_tiles = pending.bricks.keys().size() + pending.bundles.keys().size() +
                                   (may_list_all ? tiles.count() + solid.bundles.size() : 0);
    return state.damage.make_room_for(pending.damage) && state.shown.damage.make_room_for(state.damage) &&
           state.shown.damage.make_room_for(pending.damage) &&
           std::ranges::all_of(pending.pieces.keys(), claim_pieces) &&
           state.report.tiles.reserve(most_tiles, allocator) &&
           state.report.submeshes.reserve(solid.frames.size(), allocator) &&
           tiles.make_room(solid, bytes, allocator);
}

void commit(CarvingState& state, Workshop& shop) {
    Pending& pending = shop.pending;
    Shown& shown = state.shown;
    const SolidData& solid = state.data();
    state.damage.take(pending.damage);
    shown.damage.take(state.damage);
    shown.progress = state.progress;
    for (const std::uint32_t key : pending.pieces.keys()) shown.pieces.at(key) = pending.pieces.at(key);
    const auto put = [&](std::uint32_t number, const PendingTile& tile) {
        const TileBlock* block = tile.block ? &TileBlock::at(shop.crew.shelf.at(*tile.block)) : nullptr;
        if (shown.tiles.put(solid, number, block, state.report.submeshes))
            state.report.tiles.push_back(number);
    };
    for (const std::uint32_t number : pending.bundles.keys()) put(number, pending.bundles.at(number));
    for (const std::uint32_t key : shop.keys) put(solid.tile_of_brick(key), pending.bricks.at(key));
    if (!state.report.tiles.empty() && std::exchange(shown.draws_source, false))
        state.report.lists_all = true;
}

}  // namespace

Result<void> update_state(CarvingState& state, const UpdateOptions& options, bool may_fall) noexcept {
    state.report.debris.clear();
    state.report.embers.clear();
    if (state.progress == state.shown.progress && state.damage.keys().empty()) return {};
    const Loan loan(state.data());
    if (!loan) return out_of_memory();
    Workshop& shop = *loan;
    shop.pending.start(state.damage);

    if (auto ok = list_edited_bricks(state, shop); !ok) return ok;
    if (!cut_pending_bricks(state, shop) || !find_embers(state, options.max_embers, shop))
        return out_of_memory();
    if (state.data().has_anchors) {
        if (auto ok = let_go_what_is_loose(state, options.crumb_volume, may_fall, shop); !ok) return ok;
    }
    if (!redraw(state, shop) || !make_room_to_commit(state, shop)) return out_of_memory();
    commit(state, shop);
    return {};
}

Result<void> keep_edit(CarvingState& state, Workshop& shop) noexcept {
    shop.pending.damage.settle();
    if (!state.damage.make_room_for(shop.pending.damage)) return out_of_memory();
    state.damage.take(shop.pending.damage);
    return {};
}

}  // namespace mordant::detail
