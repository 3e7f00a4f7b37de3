// Plays, and the step that advances them.
#include <algorithm>
#include <cmath>
#include <utility>

#include "src/catalog/access.hpp"
#include "src/kit/state.hpp"

namespace mordant {

using namespace detail;

namespace {

double ease(Easing easing, double t) {
    if (easing == Easing::linear) return t;
    if (easing == Easing::in) return t * t;
    return easing == Easing::out ? t * (2 - t) : t * t * (3 - 2 * t);
}

/// The time on the kit's clock, if it has one.
Result<std::optional<double>> read_clock(const std::function<double()>& clock) {
    if (!clock) return std::nullopt;
    double now = 0;
    if (Result<void> ok; !run_callback("the kit's clock", ok, [&] { now = clock(); })) return pass(ok);
    if (std::isfinite(now)) return now;
    return fail(ErrorCode::not_finite, "the kit's clock reads ", now);
}

/// Moves every playing surface, and lists those that changed or ended.
void advance(KitState& self, double dt, std::optional<double> now) {
    if (self.larger_events.capacity() > self.events.capacity()) {
        self.events = std::exchange(self.larger_events, {});
    }
    Plays& plays = self.plays;
    self.events.resize(plays.size());
    std::size_t count = 0;
    for (std::size_t i = 0; i < plays.entry.size(); ++i) {
        const double elapsed = now ? *now - plays.time[i] : plays.time[i] += dt;
        const double t = std::max(elapsed / plays.duration[i], 0.0);
        const bool is_done = t >= 1;
        const double progress =
            is_done ? plays.to[i] : plays.from[i] + (plays.to[i] - plays.from[i]) * ease(plays.easing[i], t);
        Entry& entry = self.entries[plays.entry[i]];
        // Whether a small mesh changes in a frame is a coin toss, so the event is written without a branch.
        // It is written in place, since copying one that was just made would wait for its stores.
        StepEvent& event = self.events[count];
        event.surface = {plays.entry[i], entry.generation};
        event.is_done = is_done;
        bool has_changed = false;
        if (entry.surface) [[likely]] {
            new (&event.change) Change(Access::move_to(*entry.surface, std::clamp(progress, 0.0, 1.0)));
            has_changed = !event.change.empty();
        } else {
            event.change = {};
            has_changed = entry.solid->move_to(std::clamp(progress, 0.0, 1.0));
        }
        count += static_cast<std::size_t>(has_changed) | static_cast<std::size_t>(is_done);
    }
    self.events.resize(count);
}

/// Tells the engine of the events, clears the plays that ended, and lists the callbacks that are due.
void settle(KitState& self) {
    for (std::uint32_t i = 0; const StepEvent& event : self.events) {
        Entry& entry = self.entries[event.surface.index];
        entry.event = i++;
        if (entry.binding && !event.change.empty()) self.engine->draw(entry.binding->drawn, *entry.surface);
        if (!event.is_done && !entry.listener) continue;
        OnDone* on_done = event.is_done ? self.drop_play(entry) : nullptr;
        if (on_done != nullptr || entry.listener) {
            self.notices.push_back({event.surface, entry.catalog(), event.change, on_done});
        }
    }
}

Change move_and_draw(const KitState& self, Entry& entry, double progress) {
    if (!entry.surface) {
        entry.solid->move_to(progress);
        return {};
    }
    const Change change = Access::move_to(*entry.surface, progress);
    if (entry.binding && !change.empty()) self.engine->draw(entry.binding->drawn, *entry.surface);
    return change;
}

/// Dispatches a notice, and returns what is then left of a living surface's change.
Result<Change> notify(KitState& state, SurfaceId surface, const Change& change, Notice notice) {
    // The game's code may destroy the surface or the kit, so hold on to both.
    const Shared self{&state};
    const std::optional<Catalog> held = self->entries[surface.index].catalog();
    Result<void> outcome;
    self->dispatch(std::move(notice), outcome);
    if (!outcome) return pass(outcome);
    return self->carry_over(change, surface);
}

}  // namespace

OnDone* KitState::drop_play(Entry& entry) noexcept {
    if (entry.play == none) return nullptr;
    const std::uint32_t row = entry.play;
    OnDone* on_done = plays.on_done[row];
    entries[plays.entry.back()].play = row;
    entry.play = none;
    plays.for_each_column([&](auto& column) {
        column[row] = column.back();
        column.pop_back();
    });
    return on_done;
}

void KitState::update_subscription() noexcept {
    // A step settles this after its callbacks, so that a chain of plays stays subscribed.
    if (frame_loop == nullptr || kit == nullptr || is_stepping || is_subscribed == (plays.size() != 0))
        return;
    is_subscribed = !is_subscribed;
    if (is_subscribed) {
        frame_loop->subscribe(*kit);
    } else {
        frame_loop->unsubscribe(*kit);
    }
}

Result<void> Kit::play(SurfaceId surface, double duration, PlayOptions options) noexcept {
    if (!std::isfinite(duration)) return fail(ErrorCode::not_finite, "the duration is ", duration);
    if (duration <= 0)
        return fail(ErrorCode::invalid_argument, "the duration is ", duration, ", and must be above 0");
    if (options.easing > Easing::in_out) return fail(ErrorCode::invalid_argument, "the easing is unknown");
    auto now = read_clock(options_.clock);
    if (!now) return pass(now);
    if (!is_alive(surface)) return dead_surface();

    const Shared self{state_};
    OnDone* on_done = nullptr;
    if (options.on_done) {
        on_done = self->on_done_pool.take(self->resources.allocator);
        if (on_done == nullptr) return out_of_memory();
        on_done->call = std::move(options.on_done);
    }
    Entry* entry = self->find(surface);
    if (entry == nullptr) {  // Moving the callback destroyed it.
        self->on_done_pool.give_back(on_done);
        return dead_surface();
    }

    OnDone* replaced = self->drop_play(*entry);
    const double to = options.reverse ? 0 : 1;
    Plays& plays = self->plays;
    entry->play = plays.size();
    plays.entry.push_back(surface.index);
    plays.time.push_back(now->value_or(0));
    plays.duration.push_back(duration);
    plays.from.push_back(options.from_current ? entry->progress() : 1 - to);
    plays.to.push_back(to);
    plays.easing.push_back(options.easing);
    plays.on_done.push_back(on_done);
    self->update_subscription();
    Result<void> outcome;
    self->dispatch({.on_done = replaced}, outcome);
    return outcome;
}

Result<Change> Kit::set_progress(SurfaceId surface, double progress) noexcept {
    if (!is_alive(surface)) return dead_surface();
    if (std::isnan(progress)) return fail(ErrorCode::not_finite, "progress is NaN");
    Entry& entry = state_->entries[surface.index];
    if (entry.listener && !state_->prepare_dispatch()) return out_of_memory();
    const Change change = move_and_draw(*state_, entry, std::clamp(progress, 0.0, 1.0));
    if (!entry.listener) return change;
    return notify(*state_, surface, change, {surface, entry.surface->catalog(), change});
}

Result<Change> Kit::set_gone_count(SurfaceId surface, std::uint32_t count) noexcept {
    const Surface* found = find(surface);
    if (found == nullptr) return is_alive(surface) ? has_no_catalog() : dead_surface();
    auto progress = Access::baked(found->catalog()).progress_at(count);
    return progress ? set_progress(surface, *progress) : pass(progress);
}

Result<Change> Kit::restore(SurfaceId surface) noexcept {
    if (!is_alive(surface)) return dead_surface();
    Entry& entry = state_->entries[surface.index];
    OnDone* dropped = state_->drop_play(entry);
    const Change change = move_and_draw(*state_, entry, 0);
    state_->update_subscription();
    return notify(*state_, surface, change, {.on_done = dropped});
}

Result<void> Kit::step(double dt) noexcept {
    if (!std::isfinite(dt)) return fail(ErrorCode::not_finite, "dt is ", dt);
    if (dt < 0) return fail(ErrorCode::invalid_argument, "dt is ", dt, ", and must not be negative");
    auto now = read_clock(options_.clock);
    if (!now) return pass(now);
    if (state_ == nullptr) return {};
    if (state_->is_stepping) return fail(ErrorCode::wrong_state, "step was called from inside a step");

    const Shared self{state_};
    self->is_stepping = true;
    advance(*self, dt, *now);
    settle(*self);
    Result<void> outcome;
    // NOLINTNEXTLINE(modernize-loop-convert): a callback that adds a surface moves the notices.
    for (std::size_t i = 0; i < self->notices.size(); ++i)
        self->dispatch(std::exchange(self->notices[i], {}), outcome);
    self->notices.resize(0);
    self->is_stepping = false;
    self->update_subscription();
    return outcome;
}

std::span<const StepEvent> Kit::events() const noexcept {
    return state_ != nullptr ? std::span<const StepEvent>{state_->events} : std::span<const StepEvent>{};
}

}  // namespace mordant
