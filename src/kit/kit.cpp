// A kit's surfaces: their handles, birth and death.
#include "mordant/kit.hpp"

#include <utility>

#include "src/catalog/access.hpp"
#include "src/kit/state.hpp"

namespace mordant {

using namespace detail;

KitState::KitState(Kit& owner, const KitOptions& options)
    : kit(&owner),
      engine(options.engine),
      frame_loop(options.frame_loop),
      budget(options.budget.value_or(std::numeric_limits<std::size_t>::max())),
      resources(options.resources),
      entries(resources.allocator),
      plays(resources.allocator),
      notices(resources.allocator),
      events(resources.allocator),
      larger_events(resources.allocator),
      entry_of_part(resources.allocator),
      catalog_users(resources.allocator) {}

Entry* KitState::find(SurfaceId id) noexcept {
    if (id.index >= entries.size()) return nullptr;
    Entry& entry = entries[id.index];
    return entry.generation == id.generation && entry.surface ? &entry : nullptr;
}

Result<SurfaceId> KitState::add(const Catalog& catalog, BindOptions& options) noexcept {
    std::shared_ptr<const BindOptions> listener;
    try {
        if (first_free == none) {
            const std::size_t count = entries.size() + 1;
            if (count == none)
                return fail(ErrorCode::too_large, "a kit holds at most ", none - 1, " surfaces");
            plays.for_each_column([&](auto& column) { make_room(column, count); });
            make_room(notices, count);
            if (count > std::max(events.capacity(), larger_events.capacity()))
                larger_events.reserve(2 * count);
            entries.emplace_back();
            first_free = static_cast<std::uint32_t>(count - 1);
        }
        if (options.on_face_gone) {
            listener = std::allocate_shared<BindOptions>(HookAllocator<BindOptions>(resources.allocator),
                                                         std::move(options));
        }
    } catch (const std::bad_alloc&) {
        return out_of_memory();
    }
    Entry& entry = entries[first_free];
    entry.surface.emplace(catalog);
    entry.listener = std::move(listener);
    return SurfaceId{std::exchange(first_free, entry.next_free), entry.generation};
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
    if (!entry.surface) return;
    const std::function<void()> on_done = drop_play(entry);
    const std::shared_ptr<const BindOptions> listener = std::move(entry.listener);
    if (entry.binding) unbind(*entry.binding, entry.surface->catalog(), dead_part);
    entry.binding.reset();
    entry.surface.reset();
    carry_event_over(index);
    // An entry that has used up its generations retires, so that no old handle comes back to life.
    if (++entry.generation != 0) entry.next_free = std::exchange(first_free, index);
    update_subscription();
}

Kit::Kit(KitOptions options) noexcept : options_(std::move(options)) {}

Kit::~Kit() {
    if (!state_) return;
    if (std::exchange(state_->is_subscribed, false)) state_->frame_loop->unsubscribe(*this);
    state_->kit = nullptr;
    for (std::uint32_t index = 0; index < state_->entries.size(); ++index) state_->destroy(index);
}

Result<KitState*> Kit::state() noexcept {
    if (state_) {
        if (state_->kit == nullptr) return fail(ErrorCode::wrong_state, "the kit is being destroyed");
        return state_.get();
    }
    const Allocator& allocator = options_.resources.allocator;
    if (auto ok = check(allocator); !ok) return pass(ok);
    try {
        state_ = std::allocate_shared<KitState>(HookAllocator<KitState>(allocator), *this, options_);
    } catch (const std::bad_alloc&) {
        return out_of_memory();
    }
    return state_.get();
}

Result<SurfaceId> Kit::add(const Catalog& catalog, BindOptions options) noexcept {
    auto self = state();
    if (!self) return pass(self);
    // The catalog may be that of another of the kit's surfaces, which move when there are more.
    return (*self)->add(Catalog{catalog}, options);
}

void Kit::destroy(SurfaceId surface) noexcept {
    if (find(surface) != nullptr) std::shared_ptr(state_)->destroy(surface.index);
}

void Kit::part_destroyed(PartId part) noexcept {
    if (!state_) return;
    const auto found = state_->entry_of_part.find(part);
    if (found != state_->entry_of_part.end()) std::shared_ptr(state_)->destroy(found->second, part);
}

const Surface* Kit::find(SurfaceId surface) const noexcept {
    const Entry* entry = state_ ? state_->find(surface) : nullptr;
    return entry != nullptr ? &*entry->surface : nullptr;
}

bool Kit::is_playing(SurfaceId surface) const noexcept {
    return find(surface) != nullptr && state_->entries[surface.index].play != none;
}

std::optional<PartId> Kit::part(SurfaceId surface) const noexcept {
    if (find(surface) == nullptr) return {};
    const std::optional<Binding>& binding = state_->entries[surface.index].binding;
    return binding ? std::optional{binding->drawn} : std::nullopt;
}

}  // namespace mordant
