// A carving's lifetime, and the checks on its edits.
#include "src/base/fail.hpp"
#include "src/base/float_mode.hpp"
#include "src/solid/carving/state.hpp"

namespace mordant {

using detail::CarvingState;

namespace {

Result<void> use_brush(CarvingState& state, const Brush& brush, bool heals) {
    const detail::DefaultFloatMode mode;
    if (auto ok = detail::check(brush); !ok) return ok;
    const detail::SolidData& solid = state.data();
    if (brush.radius == 0 || brush.strength == 0 || solid.tiles.empty()) return {};
    const Allocator& allocator = state.resources.allocator;
    const auto mark = [&](std::uint32_t tile) { state.edited.add(tile); };
    if (!state.edited.start(solid.tiles.size(), allocator)) return detail::out_of_memory();
    if (heals)
        state.damage.heal(solid, state.pattern, brush, mark);
    else if (!state.damage.carve(solid, state.pattern, brush, mark, allocator))
        return detail::out_of_memory();
    return {};
}

}  // namespace

Result<Carving> Carving::create(const Solid& solid, const Pattern& pattern,
                                const Resources& resources) noexcept {
    const detail::DefaultFloatMode mode;
    if (auto ok = detail::check(resources.allocator); !ok) return detail::pass(ok);
    auto frame = detail::frame_scores(detail::SolidAccess::data(solid), pattern);
    if (!frame) return detail::pass(frame);
    Buffer<Source> sources;
    Buffer<std::byte> memory;
    if (!detail::allocate(sources, pattern.sources.size(), resources.allocator) ||
        !detail::allocate(memory, sizeof(CarvingState), resources.allocator))
        return detail::out_of_memory();
    std::uninitialized_copy_n(pattern.sources.begin(), sources.size(), sources.data());
    auto* state = new (memory.data()) CarvingState{solid, resources, pattern, *frame, std::move(sources)};
    state->pattern.sources = state->sources;
    state->memory = std::move(memory);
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
    if (!std::isfinite(progress)) return detail::fail(ErrorCode::not_finite, "the progress is not finite");
    if (progress < 0)
        return detail::fail(ErrorCode::invalid_argument, "the progress is negative: ", progress);
    state_->progress = std::min(progress, 1.0);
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

Result<Update> Carving::update() noexcept {
    const detail::DefaultFloatMode mode;
    if (!detail::update_tiles(*state_)) return detail::out_of_memory();
    return detail::SolidAccess::update(state_->changed);
}

bool Carving::draws_source() const noexcept {
    return state_->draws_source;
}

Tile Carving::tile(std::uint32_t index) const noexcept {
    return state_->store.block(state_->data(), index).view(state_->data());
}

Result<Batch> Carving::batch() noexcept {
    return state_->batcher.next(state_->data(), state_->store, state_->resources.allocator);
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

Result<CarvedMesh> Carving::to_mesh() const noexcept {
    const detail::DefaultFloatMode mode;
    return detail::join_tiles(*state_);
}

std::size_t Carving::memory() const noexcept {
    const CarvingState& state = *state_;
    std::size_t bytes = state.memory.size() + state.sources.size() * sizeof(Source) + state.damage.memory() +
                        state.edited.memory() + state.scores.memory() + state.store.memory() +
                        state.changed.bytes() + state.lanes.bytes() + state.batcher.memory();
    for (const detail::Lane& lane : state.lanes)
        detail::Lane::for_each_list([&](auto list) { bytes += (lane.*list).bytes(); });
    return bytes;
}

}  // namespace mordant
