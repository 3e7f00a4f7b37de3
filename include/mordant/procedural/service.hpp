#pragma once

#include <Eigen/Core>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "mordant/procedural/model.hpp"

namespace mordant::procedural {

namespace detail {
struct ServiceState;
}  // namespace detail

/// The most blocks that a run may make.
inline constexpr std::size_t max_blocks = std::size_t{1} << 20U;

enum class EventKind : std::uint8_t { spawned, updated, rejected, built, failed, removed };

struct Event {
    EventKind kind = EventKind::spawned;
    Model model;                            ///< Also gives the archetype.
    Parameters batch{};                     ///< `updated`: what was applied, after clamping.
    std::optional<Eigen::Vector3f> size{};  ///< `updated`: the size, if one was applied.
    std::string parameter{};                ///< `rejected`: its name, cut short and escaped.
    std::string reason{};                   ///< `rejected` and `failed`.
};

/// The game's world. Its methods may call back into the service.
class Host {
public:
    virtual ~Host() = default;

    /// The last step of a spawn that names a parent.
    virtual void attach(const Model& model, GameId parent) noexcept = 0;

    /// From an owner's first model to their last, call `Service::owner_left` if they leave.
    virtual void watch_owner(GameId owner) noexcept = 0;
    virtual void unwatch_owner(GameId owner) noexcept = 0;
};

struct ServiceOptions {
    double regen_seconds_per_model = 0.25;
    double frame_budget_seconds = 0.002;  ///< For all generators together, from one tick to the next.
    double time_limit_seconds = 1;        ///< For one `regenerate` or `wait_for_generation`.
    bool use_timers = true;               ///< If not, a waiting buffer stays until `flush` or a later write.

    /// Seconds, for the cooldown and for the budget and limit. Both default to the steady clock, and must
    /// not throw. They are separate because a game's clock usually stands still during a frame.
    std::function<double()> clock{};
    std::function<double()> stopwatch{};

    Host* host = nullptr;  ///< Must outlive the service.
};

struct SpawnOptions {
    Transform pose = Transform::Identity();
    std::optional<Eigen::Vector3f> size{};  ///< The archetype's by default.
    Writes params{};
    std::optional<GameId> parent{};
    std::optional<GameId> owner{};
};

/// Spawns models and rebuilds them, at most once in a window each. One thread at a time.
///
/// Handlers hear events in order, before the outermost call returns, and may call back in.
class Service {
public:
    using Subscription = std::uint64_t;

    [[nodiscard]] static Result<Service> create(std::vector<Archetype> archetypes,
                                                ServiceOptions options = {}) noexcept;

    /// A service that was moved from may only be destroyed or assigned to.
    Service(Service&&) noexcept = default;
    Service& operator=(Service&& other) noexcept;

    /// Destroys the models, and sends no events.
    ~Service();

    /// Validates everything, then makes a model and starts its first build. A failure sends no event.
    [[nodiscard]] Result<Model> spawn(std::string_view archetype, const SpawnOptions& options = {}) noexcept;

    [[nodiscard]] Result<Parameters> validate(std::string_view archetype,
                                              const Writes& writes) const noexcept;

    /// Call once a frame: fires due timers and resumes generators. Idle models cost nothing. Fails inside a
    /// handler or generator, and with `callback_failed` if a handler has thrown since the last tick.
    [[nodiscard]] Result<void> tick() noexcept;

    /// Applies every buffer whose window has opened, as timers would.
    void flush() noexcept;

    /// Cancels the timers and drops buffered writes. Models stay; spawns and writes fail from now on.
    void stop() noexcept;

    /// For the engine to report these. Ids that it does not know are ignored.
    void owner_left(GameId owner) noexcept;
    void model_destroyed(ModelId model) noexcept;

    std::optional<Model> find(ModelId model) const noexcept;
    std::size_t count() const noexcept;

    [[nodiscard]] Result<Subscription> subscribe(std::function<void(const Event&)> handler) noexcept;
    void unsubscribe(Subscription subscription) noexcept;

private:
    explicit Service(std::shared_ptr<detail::ServiceState> state) noexcept : state_(std::move(state)) {}

    std::shared_ptr<detail::ServiceState> state_;
};

}  // namespace mordant::procedural
