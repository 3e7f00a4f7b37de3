#include <malloc.h>

#include <chrono>
#include <mordant/procedural/procedural.hpp>

#include "bench/workload.hpp"

namespace {

using namespace mordant::procedural;
using bench::must;

/// Crates on a clock that the benchmark moves, with no frame budget to put work off.
struct Server {
    double now = 0;
    double rebuilds = 0;
    Service service =
        must(Service::create({crate()}, {.frame_budget_seconds = 1e9, .clock = [this] { return now; }}));
    std::vector<Model> models;

    explicit Server(std::int64_t count) {
        for (std::int64_t i = 0; i < count; ++i) models.push_back(must(service.spawn("Crate")));
        must(service.subscribe(
            [this](const Event& event) { rebuilds += event.kind == EventKind::built ? 1 : 0; }));
    }

    void next_window() {
        now += 0.25;
        must(service.tick());
    }
};

void tick_idle(benchmark::State& state) {
    Server server(state.range(0));
    while (state.KeepRunning()) server.next_window();
}

/// One tick with `range(0)` timers due, among 100,000 models.
void tick_due(benchmark::State& state) {
    Server server(100'000);
    const auto due = std::span{server.models}.first(static_cast<std::size_t>(state.range(0)));
    for (const Model& model : due) must(model.set("Seed", 1));
    while (state.KeepRunning()) {
        for (const Model& model : due) must(model.set("Seed", 2));
        const auto start = std::chrono::steady_clock::now();
        server.next_window();
        state.SetIterationTime(
            std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
    }
}

void write_flood(benchmark::State& state) {
    Server server(1);
    must(server.models[0].set("Seed", 0));
    server.rebuilds = 0;
    while (state.KeepRunning()) {
        const std::size_t before = mallinfo2().uordblks;
        for (std::int64_t i = 0; i < state.range(0); ++i) must(server.models[0].set("Seed", i));
        const double held = static_cast<double>(mallinfo2().uordblks) - static_cast<double>(before);
        state.counters["bytes"] = std::max<double>(state.counters["bytes"], held);
        server.next_window();
    }
    state.counters["rebuilds"] = {server.rebuilds, benchmark::Counter::kAvgIterations};
}

BENCHMARK(tick_idle)->Name("tick/idle")->Arg(0)->Arg(100'000)->UseRealTime();
BENCHMARK(tick_due)->Name("tick/due")->Arg(100)->Arg(1'000)->Arg(10'000)->UseManualTime();
BENCHMARK(write_flood)->Name("writes/flood")->Arg(1'000)->Arg(1'000'000)->UseRealTime();

}  // namespace
