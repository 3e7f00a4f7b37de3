// A carving's lifetime, and the checks on its edits.
#include "src/base/fail.hpp"
#include "src/base/float_mode.hpp"
#include "src/base/hash.hpp"
#include "src/solid/carving/brush.hpp"
#include "src/solid/carving/state.hpp"
#include "src/solid/saved/setup.hpp"

namespace mordant {

using detail::CarvingState;

namespace {

Result<void> use_brush(CarvingState& state, const Brush& brush, bool heals) {
    const detail::DefaultFloatMode mode;
    if (auto ok = detail::check(brush); !ok) return ok;
    const detail::SolidData& solid = state.data();
    if (brush.radius == 0 || brush.strength == 0 || solid.tiles.empty()) return {};
    if (!state.edited.start(solid.tiles.size(), state.allocator()) ||
        !(heals ? detail::heal_damage : detail::carve_damage)(state, brush))
        return detail::out_of_memory();
    return {};
}

}  // namespace

std::uint64_t CarvingState::hash() const noexcept {
    const std::array parts{std::bit_cast<std::uint64_t>(progress), damage.hash()};
    return detail::hash_values(std::span{parts}, setup_hash);
}

Result<Carving> Carving::create(const Solid& solid, const Pattern& pattern,
                                const CarvingOptions& options) noexcept {
    const detail::DefaultFloatMode mode;
    const Resources& resources = options.resources;
    if (auto ok = detail::check(resources.allocator); !ok) return detail::pass(ok);
    auto frame = detail::frame_scores(detail::SolidAccess::data(solid), pattern);
    if (!frame) return detail::pass(frame);
    Buffer<Source> sources;
    Buffer<std::byte> memory;
    if (!detail::allocate(sources, pattern.sources.size(), resources.allocator) ||
        !detail::allocate(memory, sizeof(CarvingState), resources.allocator))
        return detail::out_of_memory();
    std::uninitialized_copy_n(pattern.sources.begin(), sources.size(), sources.data());
    auto* state = new (memory.data()) CarvingState{solid, options, pattern, *frame, std::move(sources)};
    state->pattern.sources = state->sources;
    state->memory = std::move(memory);
    state->setup_hash = detail::hash_setup(state->data(), pattern, options.through_material);
    return Carving{state};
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
    state_->progress = std::clamp(progress, 0.0, 1.0) + 0.0;  // Never -0.
    return {};
}

double Carving::progress() const noexcept {
    return state_->progress;
}

Result<void> Carving::carve(const Brush& brush) noexcept {
    return use_brush(*state_, brush, false);
}

Result<void> Carving::heal(const Brush& brush) noexcept {
    return use_brush(*state_, brush, true);
}

Result<Update> Carving::update(const UpdateOptions& options) noexcept {
    const detail::DefaultFloatMode mode;
    if (std::isnan(options.crumb_volume))
        return detail::fail(ErrorCode::not_finite, "the crumb volume is not a number");
    if (options.crumb_volume < 0)
        return detail::fail(ErrorCode::invalid_argument,
                            "the crumb volume is negative: ", options.crumb_volume);
    CarvingState& state = *state_;
    if (auto ok = detail::update_state(state, options, true); !ok) return detail::pass(ok);
    const detail::SolidData& solid = state.data();
    if (std::exchange(state.owes_all_tiles, false)) {
        // With those that it has just emptied, which the caller may have read since a load.
        const std::size_t changed = state.changed.size();
        for (std::uint32_t tile = 0; tile < solid.tiles.size(); ++tile) {
            if (state.store.block(solid, tile).index_count != 0 &&
                !std::binary_search(state.changed.begin(), state.changed.begin() + changed, tile))
                state.changed.push_back(tile);
        }
        std::ranges::sort(state.changed);
    }
    return detail::SolidAccess::update(
        state.changed,
        state.shedding.empty() ? std::span<const Debris>{} : state.shedding[0].debris.describe(solid),
        state.embers.describe(solid));
}

bool Carving::draws_source() const noexcept {
    return state_->draws_source;
}

Tile Carving::tile(std::uint32_t index) const noexcept {
    return state_->store.block(state_->data(), index).view(state_->data());
}

Result<Batch> Carving::batch() noexcept {
    return state_->batcher.next(state_->data(), state_->store, state_->allocator());
}

double Carving::volume() const noexcept {
    const detail::DefaultFloatMode mode;
    const detail::SolidData& solid = state_->data();
    if (state_->store.is_all_at_rest()) return solid.volume;
    double volume = solid.fixed_volume;
    for (std::uint32_t tile = 0; tile < solid.tiles.size(); ++tile)
        volume += state_->store.block(solid, tile).volume;
    return volume;
}

std::uint64_t Carving::hash() const noexcept {
    return state_->hash();
}

std::size_t Carving::memory() const noexcept {
    const CarvingState& state = *state_;
    std::size_t bytes = state.memory.size() + state.sources.size() * sizeof(Source) + state.damage.memory() +
                        state.edited.memory() + state.scores.memory() + state.store.memory() +
                        state.changed.bytes() + state.lanes.bytes() + state.batcher.memory() +
                        state.shown_damage.memory() + state.shedding.bytes() + state.embers.memory() +
                        state.regrowth.bytes();
    for (const detail::Regrowth& regrowth : state.regrowth) bytes += regrowth.memory();
    for (const detail::Shedding& shedding : state.shedding) bytes += shedding.memory();
    for (const detail::Lane& lane : state.lanes)
        detail::Lane::for_each_list([&](auto list) { bytes += (lane.*list).bytes(); });
    return bytes;
}

}  // namespace mordant
