#include <chrono>
#include <cmath>

#include "src/procedural/state.hpp"

namespace mordant::procedural {

using namespace detail;

namespace {

double steady_seconds() {
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

Result<void> check_times(const ServiceOptions& options) {
    for (const auto& [name, seconds] : {std::pair{"regen_seconds_per_model", options.regen_seconds_per_model},
                                        {"frame_budget_seconds", options.frame_budget_seconds},
                                        {"time_limit_seconds", options.time_limit_seconds}}) {
        if (std::isfinite(seconds) && seconds >= 0) continue;
        return fail(ErrorCode::invalid_argument, name, " is ", seconds,
                    ", and must be finite and not negative");
    }
    return {};
}

Result<std::shared_ptr<const Archetype>> find_archetype(const ServiceState& service, std::string_view name) {
    const auto found = service.archetypes.find(name);
    if (found != service.archetypes.end()) return found->second;
    return fail(ErrorCode::invalid_argument, "archetype \"", escaped(name), "\" is unknown");
}

Result<std::shared_ptr<Record>> configure(const ServiceState& service, std::string_view name,
                                          const SpawnOptions& options) {
    auto archetype = find_archetype(service, name);
    if (!archetype) return pass(archetype);
    auto parameters = validate(**archetype, options.params);
    if (!parameters) return pass(parameters);
    const Eigen::Vector3f size = options.size.value_or((*archetype)->size);
    if (auto ok = check_size(size); !ok) return pass(ok);
    if (!options.pose.matrix().allFinite()) return fail(ErrorCode::not_finite, "the pose is not finite");

    auto model = std::make_shared<Record>();
    model->id = service.last_id + 1;
    model->archetype = *archetype;
    model->pose = options.pose;
    model->owner = options.owner;
    model->parameters = std::move(*parameters);
    model->parameters.insert(model->archetype->defaults.begin(), model->archetype->defaults.end());
    model->size = size;
    model->removed = Record::draft(EventKind::removed);
    return model;
}

}  // namespace

Result<Service> Service::create(std::vector<Archetype> archetypes, ServiceOptions options) noexcept {
    if (auto ok = check_times(options); !ok) return pass(ok);
    return or_out_of_memory([&]() -> Result<Service> {
        if (!options.clock) options.clock = steady_seconds;
        if (!options.stopwatch) options.stopwatch = steady_seconds;
        auto state = std::make_shared<ServiceState>(std::move(options));
        for (Archetype& archetype : archetypes) {
            if (auto ok = check(archetype); !ok) return pass(ok);
            auto& place = state->archetypes[archetype.name];
            if (place || !archetype.generator.run) {
                return fail(ErrorCode::invalid_argument, "archetype \"", escaped(archetype.name),
                            place ? "\" is given twice" : "\" has no generator");
            }
            place = std::make_shared<Archetype>(std::move(archetype));
        }
        return Service{std::move(state)};
    });
}

Service& Service::operator=(Service&& other) noexcept {
    Service old = std::move(other);
    std::swap(state_, old.state_);
    return *this;
}

Service::~Service() {
    if (!state_) return;
    const Call call(*state_);
    state_->is_stopped = true;
    const auto dropped = std::exchange(state_->handlers, {});
    while (!state_->models.empty()) state_->destroy(*state_->models.begin()->second);
}

Result<Model> Service::spawn(std::string_view archetype, const SpawnOptions& options) noexcept {
    ServiceState& service = *state_;
    if (service.is_stopped) return fail(ErrorCode::wrong_state, "the service is stopped");
    const Call call(service);
    return or_out_of_memory([&]() -> Result<Model> {
        auto configured = configure(service, archetype, options);
        if (!configured) return pass(configured);
        Record& model = **configured;
        Events spawned = Record::draft(EventKind::spawned);
        decltype(service.owned) ownership;
        if (model.owner) ownership[*model.owner] = {model.id};
        service.models.emplace(model.id, *configured);

        service.last_id = model.id;
        model.service = &service;
        service.owned.merge(ownership);
        const bool is_first = ownership.empty();
        if (!is_first) service.owned.at(*model.owner).merge(ownership.begin()->second);
        service.send(model, spawned);
        service.schedule(model);
        if (Host* host = service.options.host) {
            if (model.owner && is_first) host->watch_owner(*model.owner);
            if (options.parent && model.service != nullptr) host->attach(model.handle(), *options.parent);
        }
        return model.handle();
    });
}

Result<Parameters> Service::validate(std::string_view archetype, const Writes& writes) const noexcept {
    return or_out_of_memory([&]() -> Result<Parameters> {
        auto found = find_archetype(*state_, archetype);
        return found ? procedural::validate(**found, writes) : pass(found);
    });
}

Result<void> Service::tick() noexcept {
    const std::shared_ptr<ServiceState> service = state_;
    if (service->depth != 0)
        return fail(ErrorCode::wrong_state, "tick was called from inside a handler or a generator");
    {
        const Call call(*service);
        service->spent = 0;
        if (service->options.use_timers) flush();
        service->deliver();
        service->take_turn(true);
    }
    return std::exchange(service->handler_outcome, {});
}

void Service::flush() noexcept {
    if (state_->cooldown.timer_count() == 0) return;
    const Call call(*state_);
    const double now = state_->options.clock();
    while (const auto due = state_->cooldown.pop_due(now)) state_->apply(*state_->models.find(*due)->second);
}

void Service::stop() noexcept {
    state_->is_stopped = true;
    for (const auto& [id, model] : state_->models) {
        state_->cooldown.forget(id);
        model->pending.reset();
    }
}

void Service::owner_left(GameId owner) noexcept {
    ServiceState& service = *state_;
    const Call call(service);
    for (auto theirs = service.owned.find(owner); theirs != service.owned.end();
         theirs = service.owned.find(owner)) {
        service.destroy(*service.models.find(*theirs->second.begin())->second);
    }
}

void Service::model_destroyed(ModelId model) noexcept {  // NOLINT(readability-make-member-function-const)
    if (const std::optional<Model> found = find(model)) found->destroy();
}

std::optional<Model> Service::find(ModelId model) const noexcept {
    const auto found = state_->models.find(model);
    return found == state_->models.end() ? std::nullopt : std::optional{found->second->handle()};
}

std::size_t Service::count() const noexcept {
    return state_->models.size();
}

}  // namespace mordant::procedural
