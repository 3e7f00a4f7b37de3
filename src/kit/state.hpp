// What a kit holds. Game code can run in a callback, and wherever one is moved or destroyed. So a method
// moves a callback to its lasting place before it reads the state, and calls or drops one only when the state
// is whole.
#pragma once

#include <cstdint>
#include <limits>
#include <optional>

#include "mordant/carving.hpp"
#include "mordant/flipbook.hpp"
#include "mordant/kit.hpp"
#include "src/base/fail.hpp"
#include "src/base/key_map.hpp"
#include "src/base/shared.hpp"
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

struct Listener : Counted {
    explicit Listener(BindOptions&& given) noexcept : options(std::move(given)) {}

    BindOptions options;
};

/// What a kit plays in place of a catalog's surface: a carving, or a flipbook and a progress.
class SolidPlay : public Counted {
public:
    explicit SolidPlay(CarvingState& carving) noexcept : carving_(&carving) {}
    explicit SolidPlay(const Flipbook& book) noexcept : book_(book) {}
    SolidPlay(const SolidPlay&) = delete;
    SolidPlay& operator=(const SolidPlay&) = delete;
    ~SolidPlay();

    double progress() const noexcept;
    /// From 0 to 1. Returns whether there is anything new to draw.
    bool move_to(double progress) noexcept;

private:
    CarvingState* carving_ = nullptr;
    std::optional<Flipbook> book_;
    double progress_ = 0;
};

/// A place for a surface, reused under a new generation.
struct Entry {
    std::optional<Surface> surface;
    std::uint32_t generation = 1;
    std::uint32_t play = none;
    std::uint32_t event = none;  ///< Where it last had an event, perhaps in an earlier step.
    std::uint32_t next_free = none;
    Shared<Listener> listener;  ///< Null without `on_face_gone`.
    Shared<SolidPlay> solid;    ///< In place of the surface. Only a pointer, since a step walks the entries.
    std::optional<Binding> binding;

    bool is_alive() const noexcept { return surface || solid; }
    double progress() const noexcept { return surface ? surface->progress() : solid->progress(); }
    std::optional<Catalog> catalog() const noexcept {
        return surface ? std::optional{surface->catalog()} : std::nullopt;
    }
};

/// Game code that is due: the callbacks that a change has earned, while its surface lives, and then the
/// destructors of those that it holds.
struct Notice {
    SurfaceId surface{};
    std::optional<Catalog> catalog{};  ///< Keeps the change readable.
    Change change{};
    OnDone* on_done = nullptr;
    Shared<Listener> dropped{};
};

struct KitState : Counted {
    KitState(Kit& owner, const KitOptions& options) noexcept;

    Kit* kit;  ///< Null once it is being destroyed.
    Engine* engine;
    FrameLoop* frame_loop;
    std::size_t budget;
    Resources resources;

    Array<Entry> entries;
    std::uint32_t first_free = none;

    Plays plays;
    Array<Notice> notices;
    Array<StepEvent> events;
    Array<StepEvent> larger_events;  ///< Takes over at the next step, so that `events` never moves.
    bool is_stepping = false;
    bool is_subscribed = false;

    OnDonePool on_done_pool;
    std::uint32_t depth = 0;  ///< Of notices being delivered inside one another.
    Array<Notice> queue;      ///< Those that were too deep, from `queue_start` on.
    std::size_t queue_start = 0;

    KeyMap entry_of_part;
    KeyMap catalog_users;  ///< By the address of the catalog's data.
    std::size_t live_bytes = 0;
    std::optional<bool> is_supported;

    // ---- kit.cpp

    Entry* find(SurfaceId id) noexcept;

    /// Takes an entry for the caller to fill at once, with room for all that playing it needs.
    Result<SurfaceId> add() noexcept;

    /// A surface with no part.
    Result<SurfaceId> add(const Catalog& catalog, Shared<Listener>& listener) noexcept;

    /// `dead_part` is one that the engine must not hear of again.
    void destroy(std::uint32_t index, std::optional<PartId> dead_part = {}) noexcept;

    /// The same faces in the catalog that a surface has now, or no change where that does not have them. The
    /// change's own catalog must still be alive.
    Change carry_over(const Change& change, SurfaceId surface) noexcept;

    /// Does that for the entry's event.
    void carry_event_over(std::uint32_t index) noexcept;

    // ---- playback.cpp

    /// Returns the play's `on_done`.
    OnDone* drop_play(Entry& entry) noexcept;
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

    /// Delivers a notice now, or queues it. `outcome` keeps the first failure. The caller keeps this alive.
    void dispatch(Notice notice, Result<void>& outcome) noexcept;

    /// Lets go of all the game code that waits, at any depth. Every surface must be dead.
    void drop_notices() noexcept;

    /// Whether the next `dispatch` can keep to the depth. False only when there is no memory.
    [[nodiscard]] bool prepare_dispatch() noexcept;
};

/// The start of each call that brings in a surface.
struct Arrival {
    Shared<KitState> kit;
    Shared<Listener> listener;  ///< Null without `on_face_gone`.

    static Result<Arrival> begin(Result<KitState*> state, BindOptions& options) noexcept;
};

inline Failure has_no_catalog() noexcept {
    return fail(ErrorCode::wrong_state, "the surface is a carving or a flipbook's, and has no catalog");
}

inline Failure dead_surface() noexcept {
    return fail(ErrorCode::dead_surface, "the surface is dead");
}

}  // namespace mordant::detail
