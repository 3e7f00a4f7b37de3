// A kit's surfaces: their handles, birth and death.
#include "mordant/kit.hpp"

#include <bit>
#include <utility>

#include "src/catalog/access.hpp"
#include "src/kit/state.hpp"

namespace mordant {

using namespace detail;

namespace {

Failure being_destroyed() {
    return fail(ErrorCode::wrong_state, "the kit is being destroyed");
}

}  // namespace

KitState::KitState(Kit& owner, const KitOptions& options) noexcept
    : kit(&owner),
      engine(options.engine),
      frame_loop(options.frame_loop),
      budget(options.budget.value_or(std::numeric_limits<std::size_t>::max())),
      resources(options.resources) {}

Entry* KitState::find(SurfaceId id) noexcept {
    if (id.index >= entries.size()) return nullptr;
    Entry& entry = entries[id.index];
    return entry.generation == id.generation && entry.is_alive() ? &entry : nullptr;
}

Result<SurfaceId> KitState::add() noexcept {
    if (first_free == none) {
        const std::size_t count = entries.size() + 1;
        if (count == none) return fail(ErrorCode::too_large, "a kit holds at most ", none - 1, " surfaces");
        const Allocator& allocator = resources.allocator;
        // A surface can have an `on_done` running and another waiting, and one more is held while it replaces
        // that.
        bool has_room =
            notices.reserve(count, allocator) && on_done_pool.reserve(2 * count + 1, allocator) &&
            queue.reserve(2 * count, allocator) &&
            (count <= events.capacity() || larger_events.reserve(std::bit_ceil(count), allocator));
        plays.for_each_column([&](auto& column) { has_room = has_room && column.reserve(count, allocator); });
        if (!has_room || !entries.reserve(count, allocator)) return out_of_memory();
        entries.push_back({});
        first_free = static_cast<std::uint32_t>(count - 1);
    }
    const Entry& entry = entries[first_free];
    return SurfaceId{std::exchange(first_free, entry.next_free), entry.generation};
}

Result<SurfaceId> KitState::add(const Catalog& catalog, Shared<Listener>& listener) noexcept {
    return add().map([&](SurfaceId id) {
        entries[id.index].surface.emplace(catalog);
        entries[id.index].listener = std::move(listener);
        return id;
    });
}

Change KitState::carry_over(const Change& change, SurfaceId surface) noexcept {
    const Entry* entry = find(surface);
    if (entry == nullptr || change.empty()) return {};
    const CatalogData& was = Access::data(change);
    const CatalogData& now = Access::data(entry->surface->catalog());
    const std::uint32_t first = change.first_slot();
    const std::uint32_t end = first + change.size();
    if (&was != &now &&
        !std::equal(&was.baked.faces[first], was.baked.faces.data() + end, &now.baked.faces[first]))
        return {};
    return Access::change_of_slots(now, first, change.size(), change.is_knit());
}

void KitState::carry_event_over(std::uint32_t index) noexcept {
    const std::uint32_t at = entries[index].event;
    if (at < events.size() && events[at].surface.index == index)
        events[at].change = carry_over(events[at].change, events[at].surface);
}

void KitState::destroy(std::uint32_t index, std::optional<PartId> dead_part) noexcept {
    Entry& entry = entries[index];
    if (!entry.is_alive()) return;
    Notice dropped{.on_done = drop_play(entry), .dropped = std::move(entry.listener)};
    if (entry.binding) unbind(*entry.binding, entry.surface->catalog(), dead_part);
    entry.binding.reset();
    entry.surface.reset();
    entry.solid = {};
    carry_event_over(index);
    // An entry that has used up its generations retires, so that no old handle comes back to life.
    if (++entry.generation != 0) entry.next_free = std::exchange(first_free, index);
    update_subscription();
    Result<void> unheard;
    dispatch(std::move(dropped), unheard);
}

Result<Arrival> Arrival::begin(Result<KitState*> state, BindOptions& options) noexcept {
    if (!state) return pass(state);
    Arrival arrival{Shared{*state}, {}};
    if (options.on_face_gone) {
        arrival.listener = Shared<Listener>::make(arrival.kit->resources.allocator, std::move(options));
        if (!arrival.listener) return out_of_memory();
    }
    if (arrival.kit->kit == nullptr) return being_destroyed();
    return arrival;
}

Kit::Kit(KitOptions options) noexcept : options_(std::move(options)) {}

Kit::~Kit() {
    options_.clock = nullptr;  // While the kit can still answer its captures.
    if (state_ == nullptr) return;
    const Shared self{state_};
    --self->owners;  // The kit's own share.
    if (std::exchange(self->is_subscribed, false)) self->frame_loop->unsubscribe(*this);
    self->kit = nullptr;
    for (std::uint32_t index = 0; index < self->entries.size(); ++index) self->destroy(index);
    self->drop_notices();  // Their captures too may call the kit.
}

Result<KitState*> Kit::state() noexcept {
    if (state_ == nullptr) {
        const Allocator& allocator = options_.resources.allocator;
        if (auto ok = check(allocator); !ok) return pass(ok);
        const auto made = Shared<KitState>::make(allocator, *this, options_);
        if (!made) return out_of_memory();
        state_ = &*made;
        ++state_->owners;
    }
    if (state_->kit == nullptr) return being_destroyed();
    return state_;
}

Result<SurfaceId> Kit::add(const Catalog& catalog, BindOptions options) noexcept {
    // The catalog may be that of another of the kit's surfaces, which move when there are more.
    const Surface held{catalog};
    auto arrival = Arrival::begin(state(), options);
    if (!arrival) return pass(arrival);
    return arrival->kit->add(held.catalog(), arrival->listener);
}

void Kit::destroy(SurfaceId surface) noexcept {
    if (is_alive(surface)) Shared(state_)->destroy(surface.index);
}

void Kit::part_destroyed(PartId part) noexcept {
    if (state_ == nullptr) return;
    if (const std::uint32_t* index = state_->entry_of_part.find(part)) Shared(state_)->destroy(*index, part);
}

const Surface* Kit::find(SurfaceId surface) const noexcept {
    const Entry* entry = state_ != nullptr ? state_->find(surface) : nullptr;
    return entry != nullptr && entry->surface ? &*entry->surface : nullptr;
}

bool Kit::is_alive(SurfaceId surface) const noexcept {
    return state_ != nullptr && state_->find(surface) != nullptr;
}

std::optional<double> Kit::progress(SurfaceId surface) const noexcept {
    return is_alive(surface) ? std::optional{state_->entries[surface.index].progress()} : std::nullopt;
}

bool Kit::is_playing(SurfaceId surface) const noexcept {
    return is_alive(surface) && state_->entries[surface.index].play != none;
}

std::optional<PartId> Kit::part(SurfaceId surface) const noexcept {
    if (find(surface) == nullptr) return {};
    const std::optional<Binding>& binding = state_->entries[surface.index].binding;
    return binding ? std::optional{binding->drawn} : std::nullopt;
}

}  // namespace mordant
