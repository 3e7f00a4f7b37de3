// A carving's lifetime, its update, and what it shows.
#include "src/base/fail.hpp"
#include "src/base/float_mode.hpp"
#include "src/base/hash.hpp"
#include "src/solid/carving/state.hpp"
#include "src/solid/own_space.hpp"
#include "src/solid/posing.hpp"
#include "src/solid/saved/setup.hpp"
#include "src/solid/work/workshop.hpp"

namespace mordant {

using detail::CarvingState;

namespace {

/// With no submeshes, it is of all.
Result<Batch> next_batch(CarvingState& state, std::span<const std::uint32_t> submeshes) {
    const std::uint64_t key = detail::hash_values(submeshes, 0);
    detail::Batcher* batcher = state.batchers.find(key);
    if (batcher == nullptr) {
        batcher = state.batchers.add(key, state.allocator());
        if (batcher == nullptr) return detail::out_of_memory();
        if (!batcher->set_group(submeshes, state.allocator())) {
            state.batchers.release(key);
            return detail::out_of_memory();
        }
    }
    return batcher->next(state.data(), state.shown.tiles, state.allocator());
}

/// With those that the update has just emptied, which the caller may have read since a load.
void list_all_tiles(const CarvingState& state, detail::Array<std::uint32_t>& tiles) {
    state.shown.tiles.for_each_tile(state.data(), [&](std::uint32_t tile, const detail::TileBlock& block) {
        if (block.index_count != 0) tiles.push_back(tile);
    });
}

}  // namespace

std::uint64_t CarvingState::hash() const noexcept {
    const std::array parts{std::bit_cast<std::uint64_t>(progress), damage.hash() + cuts_hash};
    return detail::hash_values(std::span{parts}, setup_hash);
}

Result<Carving> Carving::create(const Solid& solid, const Pattern& pattern,
                                const CarvingOptions& options) noexcept {
    const detail::DefaultFloatMode mode;
    const Resources& resources = options.resources;
    if (auto ok = detail::check(resources.allocator); !ok) return detail::pass(ok);
    auto frame = detail::frame_scores(detail::SolidAccess::data(solid), pattern);
    if (!frame) return detail::pass(frame);
    Buffer<std::byte> memory;
    if (!detail::allocate(memory, sizeof(CarvingState), resources.allocator)) return detail::out_of_memory();
    auto* state = new (memory.data()) CarvingState(solid, options);
    state->memory = std::move(memory);
    Carving carving{state};
    if (!detail::allocate(state->sources, pattern.sources.size(), state->allocator()))
        return detail::out_of_memory();
    std::ranges::uninitialized_copy(pattern.sources, state->sources);
    state->pattern = pattern;
    state->pattern.sources = state->sources;
    state->frame = *frame;
    state->setup_hash = detail::hash_setup(*state);
    return carving;
}

void detail::become_piece(CarvingState& state) noexcept {
    state.shown.damage.start(&state.extent->birth);
    state.shown.tiles.is_of_piece = true;
    state.shown.draws_source = false;
    state.report.lists_all = true;
    state.is_drawn = false;
    state.setup_hash = hash_setup(state);
}

Result<Carving> Debris::carving() const noexcept {
    using namespace detail;
    const DefaultFloatMode mode;
    if (from_ == nullptr) return fail(ErrorCode::wrong_state, "the debris is not that of an update");
    auto piece = Carving::create(from_->solid, from_->pattern,
                                 {from_->through_material, {from_->meter.host(), from_->jobs()}, true});
    if (!piece) return piece;
    CarvingState& state = SolidAccess::state(*piece);
    const DebrisList& list = from_->report.gone->debris;
    state.extent = Owned<Extent>::make(state.allocator(), state.allocator());
    if (const Loan shop(state.data());
        !shop || !state.extent ||
        !state.extent->assign(state.data(), list.extent_of(list.fall(number_).leaver), state.jobs(), *shop))
        return out_of_memory();
    const DebrisList::Fall& fall = list.fall(number_);
    if (fall.counted > 0 && fall.volume > 0) state.extent->weight = fall.counted / fall.volume;
    become_piece(state);
    if (auto ok = update_state(state, {}, false); !ok) return pass(ok);
    return piece;
}

Carving::~Carving() {
    if (state_ != nullptr) detail::destroy_with_memory(*state_);
}

const Solid& Carving::solid() const noexcept {
    return state_->solid;
}

Result<void> Carving::set_progress(double progress) noexcept {
    const detail::DefaultFloatMode mode;
    if (std::isnan(progress))
        return detail::fail(ErrorCode::not_finite, "the progress is not finite: it is NaN");
    if (progress > 0 && !state_->extent) {
        if (auto ok = state_->data().check_whole(); !ok) return ok;
    }
    state_->progress = std::clamp(progress, 0.0, 1.0) + 0.0;  // Never -0.
    return {};
}

double Carving::progress() const noexcept {
    return state_->progress;
}

Result<Update> Carving::update(const UpdateOptions& options) noexcept {
    const detail::DefaultFloatMode mode;
    if (std::isnan(options.crumb_volume))
        return detail::fail(ErrorCode::not_finite, "the crumb volume is not a number");
    if (options.crumb_volume < 0)
        return detail::fail(ErrorCode::invalid_argument,
                            "the crumb volume is negative: ", options.crumb_volume);
    if (auto ok = detail::check_matrices(options.pose); !ok) return detail::pass(ok);
    CarvingState& state = *state_;
    detail::Report& report = state.report;
    report.tiles.clear();
    if (!report.lists_all) state.shown.tiles.forget_owners(report.submeshes);
    if (auto ok = detail::update_state(state, options, true); !ok) return detail::pass(ok);
    if (std::exchange(report.lists_all, false)) list_all_tiles(state, report.tiles);
    detail::make_unique(report.tiles);
    std::ranges::sort(report.submeshes);
    if (!report.gone) return Update{};
    return detail::SolidAccess::update(report.tiles, report.submeshes, report.gone->debris.described(),
                                       report.gone->embers.describe(state.data()));
}

bool Carving::draws_source() const noexcept {
    return state_->shown.draws_source;
}

bool Carving::draws_source(std::uint32_t submesh) const noexcept {
    return submesh < state_->data().frames.size() && state_->shown.tiles.is_at_rest(submesh);
}

Tile Carving::tile(std::uint32_t index) const noexcept {
    return state_->shown.tiles.block(state_->data(), index).view(state_->data());
}

Result<Batch> Carving::batch() noexcept {
    return next_batch(*state_, {});
}

Result<Batch> Carving::batch(std::span<const std::uint32_t> submeshes) noexcept {
    using namespace detail;
    const DefaultFloatMode mode;
    CarvingState& state = *state_;
    const SolidData& solid = state.data();
    if (submeshes.empty()) return fail(ErrorCode::invalid_argument, "the group has no submeshes");
    for (const std::uint32_t submesh : submeshes) {
        if (submesh >= solid.frames.size())
            return fail(ErrorCode::index_out_of_range, "submesh ", submesh, " is not among the mesh's ",
                        solid.frames.size());
    }
    if (!OwnSpace::of(solid.frames[submeshes[0]]))
        return fail(ErrorCode::invalid_argument, "the transform of submesh ", submeshes[0],
                    " is flat, so it has no space of its own");
    return next_batch(state, submeshes);
}

double Carving::volume() const noexcept {
    const detail::DefaultFloatMode mode;
    const detail::SolidData& solid = state_->data();
    const detail::TileStore& tiles = state_->shown.tiles;
    if (state_->extent)
        return tiles.added_indices() == 0
                   ? 0
                   : tiles.added_volume() * solid.lattice.cell_volume() * state_->extent->weight;
    if (tiles.is_all_at_rest()) return solid.volume;
    if (state_->shown.progress == 1 || solid.rest_indices + tiles.added_indices() == 0)
        return solid.fixed_volume;
    return solid.volume + tiles.added_volume() * solid.lattice.cell_volume();
}

std::uint64_t Carving::hash() const noexcept {
    return state_->hash();
}

std::size_t Carving::memory() const noexcept {
    return state_->memory.size() + state_->meter.bytes();
}

}  // namespace mordant
