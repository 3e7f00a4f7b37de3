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
    Buffer<std::byte> memory;
    if (!detail::allocate(memory, sizeof(CarvingState), resources.allocator)) return detail::out_of_memory();
    auto* state = new (memory.data()) CarvingState(solid, options);
    state->memory = std::move(memory);
    Carving carving{state};
    if (auto ok = carving.set_pattern(pattern, options.through_material); !ok) return detail::pass(ok);
    return carving;
}

Result<void> Carving::set_pattern(const Pattern& pattern, bool through_material) noexcept {
    const detail::DefaultFloatMode mode;
    CarvingState& state = *state_;
    if (state.progress != 0 || state.shown.progress != 0)
        return detail::fail(ErrorCode::wrong_state,
                            "the pattern can change only once an update has put the progress at 0");
    auto frame = detail::frame_scores(state.data(), pattern);
    if (!frame) return detail::pass(frame);
    Buffer<Source> sources;
    if (!detail::allocate(sources, pattern.sources.size(), state.allocator())) return detail::out_of_memory();
    std::ranges::uninitialized_copy(pattern.sources, sources);
    state.sources = std::move(sources);
    state.pattern = pattern;
    state.pattern.sources = state.sources;
    state.through_material = through_material;
    state.frame = *frame;
    state.scores = {};
    state.setup_hash = detail::hash_setup(state);
    return {};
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
    if (auto ok = update_state(state); !ok) return pass(ok);
    return piece;
}

Carving::~Carving() {
    if (state_ == nullptr) return;
    if (const detail::Player player = state_->player; player.forget != nullptr)
        player.forget(player.owner, player.index);
    detail::destroy_with_memory(*state_);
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
    Update update;
    return update_all(std::array{this}, {&update, 1}, {&options, 1}).map([&] { return update; });
}

Result<void> update_all(std::span<Carving* const> carvings, std::span<Update> updates,
                        std::span<const UpdateOptions> options) noexcept {
    using namespace detail;
    if (!updates.empty() && updates.size() != carvings.size())
        return fail(ErrorCode::invalid_argument, "there is room for ", updates.size(),
                    " updates, not one for each of ", carvings.size(), " carvings");
    if (options.size() > 1 && options.size() != carvings.size())
        return fail(ErrorCode::invalid_argument, "there are ", options.size(),
                    " options, not one for all or one for each of ", carvings.size(), " carvings");
    for (std::size_t i = 0; i < carvings.size(); ++i) {
        if (carvings[i] == nullptr || !SolidAccess::has_state(*carvings[i]))
            return fail(ErrorCode::invalid_argument, "carving ", i, " is null, or was moved from");
    }
    return update_many({carvings.size(),
                        [&](std::size_t i) -> CarvingState& { return SolidAccess::state(*carvings[i]); },
                        [&](std::size_t i) {
                            return options.empty() ? UpdateOptions{} : options[options.size() == 1 ? 0 : i];
                        },
                        [&](std::size_t i, const Update& update) {
                            if (!updates.empty()) updates[i] = update;
                        }});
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
