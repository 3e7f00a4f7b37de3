// What a kit holds. Game code can run in a callback and in a callback's destructor, so a method moves
// callbacks out, makes the state whole, and only then calls or drops them.
#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <optional>

#include "mordant/kit.hpp"
#include "src/base/fail.hpp"
#include "src/base/hook_allocator.hpp"
#include "src/kit/plays.hpp"

namespace mordant::detail {

inline constexpr std::uint32_t none = std::numeric_limits<std::uint32_t>::max();

/// How a surface is tied to the engine.
struct Binding {
    PartId original = 0;
    PartId drawn = 0;  ///< The original, or its overlay.
    std::size_t overlay_bytes = 0;
    bool was_visible = true;

    bool has_overlay() const noexcept { return drawn != original; }
};

/// A place for a surface, reused under a new generation.
struct Entry {
    std::optional<Surface> surface;
    std::uint32_t generation = 1;
    std::uint32_t play = none;
    std::uint32_t event = none;  ///< Where it last had an event, perhaps in an earlier step.
    std::uint32_t next_free = none;
    std::shared_ptr<const BindOptions> listener;  ///< Null without `on_face_gone`.
    std::optional<Binding> binding;
};

/// The callbacks that a change has earned.
struct Notice {
    SurfaceId surface;
    Catalog catalog;  ///< Keeps the change readable.
    Change change;
    std::function<void()> on_done;
};

struct KitState {
    KitState(Kit& owner, const KitOptions& options);

    Kit* kit;  ///< Null once it is being destroyed.
    Engine* engine;
    FrameLoop* frame_loop;
    std::size_t budget;
    Resources resources;

    HookVector<Entry> entries;
    std::uint32_t first_free = none;

    Plays plays;
    HookVector<Notice> notices;
    HookVector<StepEvent> events;
    HookVector<StepEvent> larger_events;  ///< Takes over at the next step, so that `events` never moves.
    bool is_stepping = false;
    bool is_subscribed = false;

    HookMap<PartId, std::uint32_t> entry_of_part;
    HookMap<const CatalogData*, std::uint32_t> catalog_users;
    std::size_t live_bytes = 0;
    std::optional<bool> is_supported;

    // ---- kit.cpp

    Entry* find(SurfaceId id) noexcept;

    /// Adds a surface with no part, with room for all that playing it needs.
    Result<SurfaceId> add(const Catalog& catalog, BindOptions& options) noexcept;

    /// `dead_part` is one that the engine must not hear of again.
    void destroy(std::uint32_t index, std::optional<PartId> dead_part = {}) noexcept;

    /// The same faces in the catalog that a surface has now, or no change where that does not have them. The
    /// change's own catalog must still be alive.
    Change carry_over(const Change& change, SurfaceId surface) noexcept;

    /// Does that for the entry's event.
    void carry_event_over(std::uint32_t index) noexcept;

    // ---- playback.cpp

    /// Returns the play's `on_done`.
    std::function<void()> drop_play(Entry& entry) noexcept;
    void update_subscription() noexcept;

    // ---- binding.cpp

    void unbind(const Binding& binding, const Catalog& catalog, std::optional<PartId> dead_part) noexcept;

    // ---- budget.cpp

    Result<void> check_budget(std::size_t bytes) const noexcept;

    /// Counts one more part that draws the catalog, or one fewer. The bytes that refunding `leaving` will
    /// free count as free already.
    Result<void> charge(const Catalog& catalog, std::size_t overlay_bytes,
                        const Catalog* leaving = nullptr) noexcept;
    void refund(const Catalog& catalog, std::size_t overlay_bytes) noexcept;

    // ---- callbacks.cpp

    /// Runs a notice's callbacks while its surface lives. `outcome` keeps the first failure.
    void deliver(const Notice& notice, Result<void>& outcome) noexcept;
};

inline Failure dead_surface() noexcept {
    return fail(ErrorCode::dead_surface, "the surface is dead");
}

}  // namespace mordant::detail
