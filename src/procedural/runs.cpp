// Shares the frame's time among generators.
#include "src/procedural/state.hpp"

namespace mordant::procedural::detail {
namespace {

/// Returns whether the run is complete.
Result<bool> resume(const Archetype& archetype, Run& run) {
    if (!run.build) {
        const auto begin = [&] {
            run.build.emplace(archetype.generator.run(run.parameters, run.size, run.geometry));
        };
        if (Result<void> ok; !run_callback("the generator", ok, begin)) return pass(ok);
    }
    auto is_done = run.build->resume();
    if (run.geometry.size() > max_blocks)
        return fail(ErrorCode::too_large, "the generator made more than ", max_blocks, " blocks");
    for (std::size_t i = 0; is_done == true && i < run.geometry.size(); ++i) {
        if (auto ok = check_block(run.geometry[i], i); !ok) return pass(ok);
        run.geometry[i].colour = in_range(run.geometry[i].colour);
    }
    return is_done;
}

Result<void> start(Record& model) {
    return or_out_of_memory([&]() -> Result<void> {
        Parameters parameters = model.parameters;
        parameters.insert(model.archetype->generator.defaults.begin(),
                          model.archetype->generator.defaults.end());
        model.run =
            std::make_shared<Run>(Run{std::move(parameters), model.size, Record::draft(EventKind::built)});
        model.is_stale = false;
        return {};
    });
}

void end(ServiceState& service, Record& model, Result<void> outcome) {
    const std::shared_ptr<Run> run = std::move(model.run);
    if (outcome) {
        model.geometry = std::move(run->geometry);
    } else {
        run->ended.front().kind = EventKind::failed;
        run->ended.front().reason =
            std::move(fail(outcome.error().code, outcome.error().message).value().message);
    }
    model.outcome = std::move(outcome);
    service.send(model, run->ended);
    if (!model.is_stale) service.unschedule(model);
}

/// Runs the model's generator until it ends, or until a pause point at or after `deadline`. Fails only if
/// no run could start.
Result<void> work(ServiceState& service, Record& model, double deadline) {
    if (auto ok = model.run ? Result<void>{} : start(model); !ok) return ok;
    const std::shared_ptr<Run> run = model.run;  // The generator may destroy its own model.
    service.is_generating = true;
    Result<bool> is_done = resume(*model.archetype, *run);
    while (is_done == false && model.service != nullptr && service.options.stopwatch() < deadline) {
        is_done = resume(*model.archetype, *run);
    }
    service.is_generating = false;
    if (model.service != nullptr && is_done != false)
        end(service, model, is_done ? Result<void>{} : pass(is_done));
    return {};
}

}  // namespace

void ServiceState::schedule(Record& model) noexcept {
    model.is_stale = true;
    queue.splice(queue.end(), model.spare_turn);
}

void ServiceState::unschedule(Record& model) noexcept {
    if (model.spare_turn.empty()) model.spare_turn.splice(model.spare_turn.end(), queue, model.turn);
}

bool ServiceState::take_turn(bool is_owed) noexcept {
    if (queue.empty() || (!is_owed && spent >= options.frame_budget_seconds)) return false;
    // To the back first, so that a run without end cannot keep the others waiting.
    const std::shared_ptr<Record> model = queue.front()->weak_from_this().lock();
    queue.splice(queue.end(), queue, model->turn);
    const double began = options.stopwatch();
    const bool has_run = work(*this, *model, began + (options.frame_budget_seconds - spent)).has_value();
    spent = model->run ? options.frame_budget_seconds : spent + (options.stopwatch() - began);
    return has_run;
}

Result<void> ServiceState::finish(Record& model) noexcept {
    const double deadline = options.stopwatch() + options.time_limit_seconds;
    while (model.service != nullptr && (model.run || model.is_stale)) {
        if (auto ok = work(*this, model, deadline); !ok) return ok;
        if (!model.run && (!model.is_stale || options.stopwatch() < deadline)) continue;
        Failure late = fail(ErrorCode::callback_failed, "the generator ran past the time limit of ",
                            options.time_limit_seconds, " seconds");
        if (!model.run) return late;
        end(*this, model, std::move(late));
        break;
    }
    if (model.service == nullptr) return fail(ErrorCode::wrong_state, "the model is destroyed");
    if (model.outcome) return {};
    return fail(model.outcome.error().code, model.outcome.error().message);
}

}  // namespace mordant::procedural::detail
