// The stages of an update, in their order.
#include "src/base/fail.hpp"
#include "src/base/float_mode.hpp"
#include "src/solid/carving/leaving.hpp"
#include "src/solid/carving/redraw.hpp"
#include "src/solid/carving/state.hpp"
#include "src/solid/posing.hpp"
#include "src/solid/progress/survey.hpp"
#include "src/solid/work/workshop.hpp"

namespace mordant::detail {
namespace {

Result<const Survey*> survey_for(CarvingState& state, Workshop& shop) {
    if (!state.extent) return survey_of(state.data(), shop.crew, state.jobs());
    if (state.own_survey) return state.own_survey.get();
    auto survey = Owned<Survey>::make(state.allocator());
    if (!survey || !state.data().bricks.make(state.data(), state.map().regions(), shop.crew, state.jobs()) ||
        !survey_piece(state.subject(state.extent->birth), *survey, state.allocator()))
        return out_of_memory();
    state.own_survey = std::move(survey);
    return state.own_survey.get();
}

bool start_loads(CarvingState& state, Workshop& shop) {
    if (state.loads() == nullptr) return true;
    if (!state.shown.loads) {
        state.shown.loads = Owned<Loads>::make(state.allocator());
        if (!state.shown.loads) return false;
        state.shown.loads->start(state.data().loads.get());
    }
    shop.pending.loads.start(state.loads());
    return true;
}

Result<void> list_edited_bricks(CarvingState& state, Workshop& shop) {
    bool has_memory = true;
    const auto add = [&](std::uint32_t key) {
        has_memory = has_memory && add_if_disturbed(state, key, shop);
    };
    if (state.progress != state.shown.progress) {
        auto survey = survey_for(state, shop);
        if (!survey) return pass(survey);
        const bool needs_scores = state.progress > 0 && state.progress < 1 && !state.scores.is_ready();
        if (needs_scores && !state.scores.prepare(state, **survey, shop.crew)) return out_of_memory();
        for (const std::uint32_t key : (*survey)->keys) {
            if (state.scores.differs(key, state.shown.progress, state.progress)) add(key);
        }
    }
    std::ranges::for_each(state.is_drawn ? state.damage.keys() : state.map().regions(), add);
    if (!has_memory) return out_of_memory();
    return {};
}

/// It leaves their keys in the workshop, in ascending order.
bool cut_pending_bricks(const CarvingState& state, Workshop& shop) {
    const SolidData& solid = state.data();
    if (!shop.keys.assign(shop.pending.bricks.keys(), shop.allocator)) return false;
    std::ranges::sort(shop.keys);
    if (!solid.bricks.make(solid, shop.keys, shop.crew, state.jobs())) return false;
    for (const std::uint32_t key : shop.keys) shop.pending.bricks.at(key).brick = solid.bricks.find(key);
    return true;
}

bool find_embers(CarvingState& state, std::uint32_t most, Workshop& shop) {
    const auto fields = [&](std::uint32_t key) {
        return std::array{state.shown_field(key), state.subject(state.damage).field(key)};
    };
    return most == 0 || state.report.gone->embers.find(state.data(), shop.keys, fields, most, state.hash(),
                                                       shop.crew, state.jobs(), state.allocator());
}

/// So that taking the update in cannot fail.
bool make_room_to_commit(CarvingState& state, Workshop& shop) {
    Pending& pending = shop.pending;
    const SolidData& solid = state.data();
    const Allocator& allocator = state.allocator();
    const auto claim_pieces = [&](std::uint32_t key) {
        return !state.heeds_anchors() || state.shown.pieces.make_room(*pending.pieces.find(key), allocator);
    };
    TileStore& tiles = state.shown.tiles;
    std::uint64_t bytes = 0;
    for (const Pool<PendingTile>* each : {&pending.bricks, &pending.bundles}) {
        for (const PendingTile& tile : each->values()) {
            if (!tile.block) continue;
            const TileBlock& block = TileBlock::at(pending.shelf->at(*tile.block));
            bytes += TileStore::footprint(block);
            if (!tiles.add_owners(block, allocator)) return false;
        }
    }
    const bool may_list_all = state.shown.draws_source || state.report.lists_all;
    const std::size_t most_tiles = pending.bricks.keys().size() + pending.bundles.keys().size();
    const std::size_t most_of_all = most_tiles + tiles.count() + (state.extent ? 0 : solid.bundles.size());
    return state.damage.make_room_for(pending.damage) && state.shown.damage.make_room_for(state.damage) &&
           state.shown.damage.make_room_for(pending.damage) &&
           std::ranges::all_of(pending.pieces.keys(), claim_pieces) &&
           (!state.shown.loads || state.shown.loads->make_room_for(pending.loads, allocator)) &&
           state.report.tiles.reserve(most_tiles, allocator) &&
           (!may_list_all || state.report.all_tiles.reserve(most_of_all, allocator)) &&
           state.report.submeshes.reserve(tiles.owner_count(), allocator) &&
           tiles.make_room(bytes, allocator);
}

void commit(CarvingState& state, Workshop& shop) {
    Pending& pending = shop.pending;
    Shown& shown = state.shown;
    state.damage.take(pending.damage);
    shown.damage.take(state.damage);
    if (shown.loads) shown.loads->take(pending.loads);
    shown.progress = state.progress;
    state.cuts.clear();
    state.cuts_hash = 0;
    state.is_drawn = true;
    for (const std::uint32_t key : pending.pieces.keys()) {
        if (state.heeds_anchors()) shown.pieces.put(*pending.pieces.find(key));
    }
}

/// It neither takes nor gives back memory, so a task may do it.
void commit_tiles(CarvingState& state, Workshop& shop) {
    Pending& pending = shop.pending;
    Shown& shown = state.shown;
    const SolidData& solid = state.data();
    const auto put = [&](std::uint32_t number, const PendingTile& tile) {
        const TileBlock* block = tile.block ? &TileBlock::at(pending.shelf->at(*tile.block)) : nullptr;
        if (shown.tiles.put(solid, number, block, state.report.submeshes))
            state.report.tiles.push_back(number);
    };
    for (const std::uint32_t number : pending.bundles.keys()) put(number, pending.bundles.at(number));
    for (const std::uint32_t key : shop.keys) put(solid.tile_of_brick(key), pending.bricks.at(key));
    if (!state.report.tiles.empty() && std::exchange(shown.draws_source, false))
        state.report.lists_all = true;
}

bool has_edits(const CarvingState& state) {
    return state.progress != state.shown.progress || !state.damage.keys().empty() || !state.cuts.empty() ||
           !state.is_drawn || state.is_collapsing();
}

/// Updates that are begun one by one, and then drawn and taken in together.
class Round {
public:
    Result<void> begin(CarvingState& state, const UpdateOptions& options, bool may_fall) {
        Owned<Gone>& gone = state.report.gone;
        if (gone) {
            gone->debris.clear();
            gone->embers.clear();
        }
        if (!has_edits(state)) return {};
        const Loan& loan = loans_[count_].emplace(state.data());
        if (!gone) gone = Owned<Gone>::make(state.allocator(), state.allocator());
        if (!loan || !gone) return out_of_memory();
        Workshop& shop = *loan;
        shop.pending.start(state.damage);
        if (!start_loads(state, shop)) return out_of_memory();

        if (auto ok = list_edited_bricks(state, shop); !ok) return ok;
        if (!cut_pending_bricks(state, shop) || !find_embers(state, options.max_embers, shop))
            return out_of_memory();
        if (state.heeds_anchors() || state.is_loose || !state.cuts.empty()) {
            if (auto ok = let_go(state, options.pose, may_fall, shop); !ok) return ok;
            if (!cut_pending_bricks(state, shop)) return out_of_memory();
        }
        bricks_ += shop.keys.size();
        crumb_volumes_[count_] = options.crumb_volume;
        turns_[count_++] = {&state, &shop};
        return {};
    }

    /// Each holds a workshop, so it takes no more than keep the threads busy.
    bool is_full() const {
        return count_ == most_turns ||
               (count_ != 0 && bricks_ >= std::size_t{16} * worker_count(turns_[0].state->jobs()));
    }

    Result<void> finish() {
        if (count_ == 0) return {};
        const std::span turns = std::span{turns_}.first(count_);
        if (!redraw(turns)) return out_of_memory();
        for (std::size_t i = 0; i < count_; ++i) {
            const auto [state, shop] = turns[i];
            if (!state->report.gone->debris.finish(*state, volume_lost(*state, *shop), crumb_volumes_[i],
                                                   shop->hull, shop->allocator) ||
                !make_room_to_commit(*state, *shop))
                return out_of_memory();
        }
        for (const auto [state, shop] : turns) commit(*state, *shop);
        run_tasks(turns[0].state->jobs(), static_cast<std::uint32_t>(count_),
                  [&](std::uint32_t i) { commit_tiles(*turns[i].state, *turns[i].shop); });
        return {};
    }

private:
    // They go back in the opposite order, so the next round gets the same ones in the same places.
    std::array<std::optional<Loan>, most_turns> loans_;
    std::array<Turn, most_turns> turns_;
    std::array<double, most_turns> crumb_volumes_;
    std::size_t count_ = 0;
    std::size_t bricks_ = 0;
};

Result<void> check_update_options(const UpdateOptions& options) {
    if (std::isnan(options.crumb_volume))
        return fail(ErrorCode::not_finite, "the crumb volume is not a number");
    if (options.crumb_volume < 0)
        return fail(ErrorCode::invalid_argument, "the crumb volume is negative: ", options.crumb_volume);
    return check_matrices(options.pose);
}

Result<void> check_all(const ManyUpdates& all) {
    Result<void> ok;
    std::size_t marked = 0;
    for (; ok && marked < all.count; ++marked) {
        ok = check_update_options(all.options(marked));
        if (!ok && all.count > 1)
            ok = fail(ok.error().code, "for carving ", marked, ", ", ok.error().message.c_str());
        if (std::exchange(all.state(marked).is_listed, true))
            ok = fail(ErrorCode::invalid_argument, "carving ", marked, " is in the list twice");
    }
    while (marked != 0) all.state(--marked).is_listed = false;
    return ok;
}

Update report_update(CarvingState& state) {
    Report& report = state.report;
    make_unique(report.tiles);
    const bool lists_all = std::exchange(report.lists_all, false);
    if (lists_all) {
        report.all_tiles.clear();
        // With those that the update has just emptied, which the caller may have read since a load.
        for (const std::uint32_t tile : report.tiles) report.all_tiles.push_back(tile);
        state.shown.tiles.for_each_tile(state.data(), [&](std::uint32_t tile, const TileBlock& block) {
            if (block.index_count != 0) report.all_tiles.push_back(tile);
        });
        make_unique(report.all_tiles);
    }
    std::ranges::sort(report.submeshes);
    if (!report.gone) return {};
    return SolidAccess::update(lists_all ? report.all_tiles : report.tiles, report.tiles, report.submeshes,
                               report.gone->debris.described(), report.gone->embers.describe(state.data()));
}

}  // namespace

Result<void> update_state(CarvingState& state) noexcept {
    Round round;
    return round.begin(state, {}, false).and_then([&] { return round.finish(); });
}

Result<void> update_many(const ManyUpdates& all) noexcept {
    const DefaultFloatMode mode;
    if (auto ok = check_all(all); !ok) return ok;
    for (std::size_t i = 0; i < all.count; ++i) all.report(i, {});
    for (std::size_t done = 0, next = 0; done < all.count;) {
        Round round;
        Result<void> begun;
        for (; next < all.count && !round.is_full(); ++next) {
            CarvingState& state = all.state(next);
            state.report.tiles.clear();
            if (!state.report.lists_all) state.shown.tiles.forget_owners(state.report.submeshes);
            begun = round.begin(state, all.options(next), true);
            if (!begun) break;
        }
        if (auto ok = round.finish(); !ok) return ok;
        for (; done < next; ++done) all.report(done, report_update(all.state(done)));
        if (!begun) return begun;
    }
    return {};
}

}  // namespace mordant::detail
