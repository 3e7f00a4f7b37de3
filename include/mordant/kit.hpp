#pragma once

#include <Eigen/Core>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <span>

#include "mordant/box.hpp"
#include "mordant/engine.hpp"
#include "mordant/export.h"
#include "mordant/surface.hpp"

namespace mordant {

class Carving;
class Flipbook;

namespace detail {
struct KitState;
}  // namespace detail

/// A handle to one of a kit's surfaces, which may be a catalog's, a carving or a flipbook's. It stays safe to
/// use after the surface dies. The default is dead.
struct SurfaceId {
    std::uint32_t index = 0;
    std::uint32_t generation = 0;

    bool operator==(const SurfaceId&) const = default;
};

/// Quadratic in and out, and smoothstep for both.
enum class Easing : std::uint8_t { linear, in, out, in_out };

struct PlayOptions {
    bool reverse = false;       ///< Knit, to progress 0.
    bool from_current = false;  ///< Start at the present progress. The play still takes its whole duration.
    Easing easing = Easing::linear;
    std::function<void()> on_done{};  ///< Runs once, unless the play is dropped or the surface dies first.
};

/// From a lean catalog, the centroid is the origin of mesh space and the normals are zero.
struct GoneFace {
    std::uint32_t number = 0;  ///< In the source mesh.
    Eigen::Vector3f world_centroid = Eigen::Vector3f::Zero();
    Eigen::Vector3f world_normal = Eigen::Vector3f::Zero();
    Eigen::Vector3f mesh_normal = Eigen::Vector3f::Zero();
};

struct BindOptions {
    /// Runs for each face that goes, in the order in which they do. A change that a callback makes is
    /// reported inside it, and so ahead of faces that still wait.
    std::function<void(const GoneFace&)> on_face_gone{};
    /// The most calls to it for one step or `set_progress`. They sample the faces evenly.
    std::uint32_t max_faces_per_step = UINT32_MAX;
    /// Where the surface is now. By default the engine says, or mesh space is the world.
    std::function<Transform()> world_transform{};
};

/// What one step did to one surface.
struct StepEvent {
    SurfaceId surface{};
    /// Becomes empty when the surface dies, or takes a catalog that has other faces in these slots, as a hit
    /// after a knit does. It is always empty for a carving or a flipbook.
    Change change{};
    bool is_done = false;  ///< Whether its play ended.
};

struct KitOptions {
    Engine* engine = nullptr;             ///< Needed to bind parts. Must outlive the kit.
    FrameLoop* frame_loop = nullptr;      ///< Without one, the game calls `step`. Must outlive the kit.
    std::function<double()> clock{};      ///< Seconds. Without one, time is the sum of the steps.
    std::optional<std::size_t> budget{};  ///< The most that `live_bytes` may reach.
    Resources resources{};
};

/// How many of a kit's callbacks may be running inside one another.
inline constexpr std::uint32_t max_callback_depth = 32;

/// Owns surfaces, plays them, and ties them to an engine's parts. One thread at a time may use a kit. Only
/// calls that bring in a surface or a catalog allocate. A call on a dead surface fails with `dead_surface`.
///
/// Callbacks run on the calling thread once all state is updated, and may do anything to the kit but step
/// it, even destroy it. If one throws, the rest still run, the state stands, and the call that ran them
/// returns `callback_failed`.
///
/// A callback that sets a progress starts further callbacks inside itself. Past `max_callback_depth` they
/// queue, as do all that follow, and run in order before the outermost call returns. There is room for a
/// queued change and a finished play's `on_done` for each surface. Callbacks that pile up more allocate.
class MORDANT_API Kit {
public:
    explicit Kit(KitOptions options = {}) noexcept;
    Kit(const Kit&) = delete;
    Kit& operator=(const Kit&) = delete;

    /// Stops stepping and destroys every surface.
    ~Kit();

    /// A surface with no part, which the game draws itself.
    [[nodiscard]] Result<SurfaceId> add(const Catalog& catalog, BindOptions options = {}) noexcept;

    /// Drives a carving's progress, and the game updates and draws it. The surface follows the carving when
    /// that is moved, and dies when it is destroyed or assigned to, which must be on the kit's thread. Fails
    /// with `already_bound` if a kit has it, and with `too_large` if it cannot take progress.
    [[nodiscard]] Result<SurfaceId> add(Carving& carving) noexcept;

    /// One object that draws `book.draws(*kit.progress(surface))`. It keeps the flipbook alive.
    [[nodiscard]] Result<SurfaceId> add(const Flipbook& book) noexcept;

    /// Reads and ranks the part's mesh, and makes the part draw its present faces. Fails with
    /// `already_bound`, `no_mesh`, `mesh_unreadable`, `budget_spent` or `live_mesh_failed`, in that order.
    [[nodiscard]] Result<SurfaceId> bind(PartId part, const Pattern& pattern = {},
                                         BindOptions options = {}) noexcept;

    /// The same with a catalog of the part's mesh. It reads and ranks nothing, so it can refuse a catalog of
    /// another mesh only by what `PartInfo` says.
    [[nodiscard]] Result<SurfaceId> bind(PartId part, const Catalog& catalog,
                                         BindOptions options = {}) noexcept;

    /// Hides the part behind an eroding box of its bounds, named `<part>Surface`. It reads no mesh, so it
    /// serves where `bind` is denied. Subdivisions clamp to 1..24.
    [[nodiscard]] Result<SurfaceId> bind_box(PartId part, const Pattern& pattern = {},
                                             Subdivisions subdivisions = {},
                                             BindOptions options = {}) noexcept;

    /// Whether the engine can draw a triangle and remove it. The first verdict is remembered. A spent budget
    /// or a lack of memory is an error and no verdict.
    [[nodiscard]] Result<bool> supported() noexcept;

    /// Gives the part its own look back, and frees the surface's bytes. A carving stays as it is. Does
    /// nothing to a dead surface.
    void destroy(SurfaceId surface) noexcept;

    /// For the engine to call when a claimed part is destroyed. The kit will not name that part again.
    void part_destroyed(PartId part) noexcept;

    /// Moves progress to 1, or to 0 in reverse, over `duration` seconds. Replaces any play.
    [[nodiscard]] Result<void> play(SurfaceId surface, double duration, PlayOptions options = {}) noexcept;

    /// As `Surface::set_progress`, with `on_face_gone`. A play goes on, and overrides it at the next step.
    [[nodiscard]] Result<Change> set_progress(SurfaceId surface, double progress) noexcept;

    /// The same for `Surface::set_gone_count`. It and the next fail with `wrong_state` unless the surface is
    /// a catalog's.
    [[nodiscard]] Result<Change> set_gone_count(SurfaceId surface, std::uint32_t count) noexcept;

    /// As `Surface::set_catalog`, with one upload for a bound part. A play goes on.
    [[nodiscard]] Result<void> set_catalog(SurfaceId surface, const Catalog& catalog) noexcept;

    /// Drops any play and sets progress to 0. A carving keeps its damage.
    [[nodiscard]] Result<Change> restore(SurfaceId surface) noexcept;

    /// Advances every play by `dt` seconds, or to the time on the kit's clock. Idle surfaces cost nothing.
    [[nodiscard]] Result<void> step(double dt = 0) noexcept;

    /// One for each surface whose play ended in the last step, or that changed in it: a catalog's faces, a
    /// carving's progress or a flipbook's step. Valid until the next.
    std::span<const StepEvent> events() const noexcept;

    /// Null if the surface is dead, or not a catalog's. Valid until the next add, bind or destroy.
    const Surface* find(SurfaceId surface) const noexcept;

    /// Nothing, if the surface is dead.
    std::optional<double> progress(SurfaceId surface) const noexcept;

    bool is_playing(SurfaceId surface) const noexcept;

    /// The part that draws a surface: its overlay, after `bind_box`.
    std::optional<PartId> part(SurfaceId surface) const noexcept;

    /// 4 bytes for each index of each distinct catalog that is bound, and 32 for each overlay vertex.
    std::size_t live_bytes() const noexcept;

private:
    [[nodiscard]] Result<detail::KitState*> state() noexcept;
    bool is_alive(SurfaceId surface) const noexcept;

    KitOptions options_;
    detail::KitState* state_ = nullptr;  // Made on first use. Callbacks in flight keep it alive.
};

}  // namespace mordant
