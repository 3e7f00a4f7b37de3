// What a service holds. Events and turns are list nodes made ahead of need, so that once a change has begun,
// nothing in it can fail for lack of memory.
#pragma once

#include <list>
#include <map>
#include <memory>
#include <set>
#include <unordered_map>

#include "mordant/procedural/cooldown.hpp"
#include "mordant/procedural/service.hpp"
#include "src/procedural/validation.hpp"

namespace mordant::procedural::detail {

using Events = std::list<Event>;

/// Writes that wait for the window to open.
struct Pending {
    Events updated;         ///< The event that will announce them, which holds the batch.
    Parameters parameters;  ///< The model's, with the batch applied.
};

struct Run {
    Parameters parameters;
    Eigen::Vector3f size;
    Events ended;
    Geometry geometry{};
    std::optional<Build> build{};
};

struct Record : std::enable_shared_from_this<Record> {
    ServiceState* service = nullptr;  ///< Null once the model is destroyed.
    ModelId id = 0;
    std::shared_ptr<const Archetype> archetype;
    Transform pose;
    std::optional<GameId> owner;
    Parameters parameters;
    Eigen::Vector3f size;
    Geometry geometry;

    std::unique_ptr<Pending> pending;
    Events removed;

    std::shared_ptr<Run> run;
    bool is_stale = false;  ///< Whether a run must start from the present values.
    Result<void> outcome;
    std::list<Record*> spare_turn{this};  ///< Empty while the node is in the service's queue.
    std::list<Record*>::iterator turn = spare_turn.begin();

    Model handle() noexcept { return Model{shared_from_this()}; }

    /// One event, whose model is set when it is sent.
    static Events draft(EventKind kind) { return {Event{kind, Model{nullptr}}}; }
};

struct ServiceState : std::enable_shared_from_this<ServiceState> {
    explicit ServiceState(ServiceOptions chosen)
        : options(std::move(chosen)), cooldown(options.regen_seconds_per_model) {}

    ServiceOptions options;
    std::map<std::string, std::shared_ptr<const Archetype>, std::less<>> archetypes;
    std::unordered_map<ModelId, std::shared_ptr<Record>> models;
    std::map<GameId, std::set<ModelId>> owned;
    ModelId last_id = 0;
    Cooldown cooldown;
    bool is_stopped = false;

    std::list<Record*> queue;  ///< Models with a run to start or resume.
    double spent = 0;          ///< Of this frame's budget.
    bool is_generating = false;

    Events events;
    std::map<Service::Subscription, std::shared_ptr<const std::function<void(const Event&)>>> handlers;
    Service::Subscription last_subscription = 0;
    Result<void> handler_outcome;
    int depth = 0;  ///< Of calls into the service.

    // ---- events.cpp
    void send(Record& model, Events& event) noexcept;
    void deliver() noexcept;

    // ---- model.cpp
    void apply(Record& model) noexcept;
    void destroy(Record& model) noexcept;

    // ---- runs.cpp
    void schedule(Record& model) noexcept;
    void unschedule(Record& model) noexcept;

    /// Gives the first in the queue its turn, if the frame has time left or `is_owed`. Returns whether it
    /// did.
    bool take_turn(bool is_owed) noexcept;

    /// Finishes the model's runs under the time limit.
    Result<void> finish(Record& model) noexcept;
};

/// Brackets a call into the service. As the outermost ends, handlers and generators run.
class Call {
public:
    explicit Call(ServiceState& service) noexcept : service_(service.weak_from_this().lock()) {
        ++service.depth;
    }
    Call(const Call&) = delete;
    Call& operator=(const Call&) = delete;
    ~Call();

private:
    std::shared_ptr<ServiceState> service_;
};

}  // namespace mordant::procedural::detail
