// A model's handle: reads, writes and the end of its life.
#include "src/procedural/state.hpp"

namespace mordant::procedural {

using namespace detail;

namespace {

Failure destroyed() {
    return fail(ErrorCode::wrong_state, "the model is destroyed");
}

/// Buffers clean values, and flushes if the window is open.
Result<void> buffer(Record& model, Parameters batch, const std::optional<Eigen::Vector3f>& size) {
    if (batch.empty() && !size) return {};
    ServiceState& service = *model.service;
    Parameters copy = batch;
    auto fresh =
        model.pending
            ? nullptr
            : std::make_unique<Pending>(Pending{Record::draft(EventKind::updated), model.parameters});
    auto is_open = service.cooldown.request(model.id, service.options.clock());
    if (!is_open) return pass(is_open);

    if (fresh) model.pending = std::move(fresh);
    for (auto& [name, value] : copy) model.pending->parameters.find(name)->second = std::move(value);
    Event& updated = model.pending->updated.front();
    batch.merge(updated.batch);  // Keeps the newer value.
    updated.batch = std::move(batch);
    if (size) updated.size = size;
    if (*is_open) service.apply(model);
    return {};
}

template <class T>
Failure send_rejection(Record& model, std::string_view name, Result<T>& failed) {
    if (failed.error().code == ErrorCode::out_of_memory) return pass(failed);
    Events rejected = Record::draft(EventKind::rejected);
    rejected.front().parameter = escaped(name);
    rejected.front().reason = failed.error().message;
    model.service->send(model, rejected);
    return pass(failed);
}

template <class Write>
Result<void> write_to(Record& model, const Write& write) {
    if (model.service == nullptr) return destroyed();
    if (model.service->is_stopped) return fail(ErrorCode::wrong_state, "the service is stopped");
    const Call call(*model.service);
    return or_out_of_memory(write);
}

}  // namespace

void ServiceState::apply(Record& model) noexcept {
    const std::unique_ptr<Pending> pending = std::move(model.pending);
    // Value by value, so that references into the parameters stay good.
    for (auto& [name, value] : pending->parameters) model.parameters.find(name)->second = std::move(value);
    model.size = pending->updated.front().size.value_or(model.size);
    send(model, pending->updated);
    schedule(model);
}

void ServiceState::destroy(Record& model) noexcept {
    send(model, model.removed);  // The event keeps the record alive.
    model.service = nullptr;
    models.erase(model.id);
    cooldown.forget(model.id);
    unschedule(model);
    model.pending.reset();
    model.geometry = Geometry{};
    const std::shared_ptr<Run> abandoned = std::move(model.run);
    if (!model.owner) return;
    const auto theirs = owned.find(*model.owner);
    theirs->second.erase(model.id);
    if (!theirs->second.empty()) return;
    owned.erase(theirs);
    if (options.host != nullptr) options.host->unwatch_owner(*model.owner);
}

ModelId Model::id() const noexcept {
    return record_->id;
}
bool Model::is_alive() const noexcept {
    return record_->service != nullptr;
}
const Archetype& Model::archetype() const noexcept {
    return *record_->archetype;
}
const Transform& Model::pose() const noexcept {
    return record_->pose;
}
std::optional<GameId> Model::owner() const noexcept {
    return record_->owner;
}
const Parameters& Model::parameters() const noexcept {
    return record_->parameters;
}
const Eigen::Vector3f& Model::size() const noexcept {
    return record_->size;
}
const Geometry& Model::geometry() const noexcept {
    return record_->geometry;
}

Result<void> Model::set(std::string_view name, const Value& value) const noexcept {
    return write_to(*record_, [&]() -> Result<void> {
        auto cleaned = clean(archetype(), name, value);
        if (!cleaned) return send_rejection(*record_, name, cleaned);
        Parameters batch;
        batch.emplace(name, std::move(*cleaned));
        return buffer(*record_, std::move(batch), {});
    });
}

Result<void> Model::patch(const Writes& writes) const noexcept {
    return write_to(*record_, [&]() -> Result<void> {
        Parameters batch;
        Result<void> verdict;
        for (auto write = writes.begin(); write != writes.end() && verdict; ++write) {
            if (auto cleaned = clean(archetype(), write->first, write->second)) {
                batch.insert_or_assign(write->first, std::move(*cleaned));
            } else {
                verdict = send_rejection(*record_, write->first, cleaned);
            }
        }
        if (auto ok = buffer(*record_, std::move(batch), {}); !ok) return ok;
        return verdict;
    });
}

Result<void> Model::resize(const Eigen::Vector3f& size) const noexcept {
    return write_to(*record_, [&]() -> Result<void> {
        if (auto ok = check_size(size); !ok) return send_rejection(*record_, "size", ok);
        return buffer(*record_, {}, size);
    });
}

Result<void> Model::regenerate() const noexcept {
    const std::shared_ptr<Record> model = record_;
    ServiceState* service = model->service;
    if (service == nullptr) return destroyed();
    if (service->is_generating)
        return fail(ErrorCode::wrong_state, "regenerate was called from inside a generator");
    const Call call(*service);
    service->schedule(*model);
    model->run.reset();
    return service->finish(*model);
}

Result<void> Model::wait_for_generation() const noexcept {
    const std::shared_ptr<Record> model = record_;
    if (model->service == nullptr) return destroyed();
    if (model->service->depth != 0) {
        return fail(ErrorCode::wrong_state,
                    "wait_for_generation was called from inside a handler or a generator");
    }
    const Call call(*model->service);
    return model->service->finish(*model);
}

void Model::destroy() const noexcept {
    if (!is_alive()) return;
    const Call call(*record_->service);
    record_->service->destroy(*record_);
}

}  // namespace mordant::procedural
