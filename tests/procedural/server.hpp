// A service on clocks that the test moves, with a log of its events.
#pragma once

#include <mordant/procedural/procedural.hpp>

#include "tests/support/checks.hpp"

namespace support {

namespace procedural = mordant::procedural;

struct WithServer : testing::Test, procedural::Host {
    double now = 0;
    double worked = 0;
    std::vector<procedural::Event> events;
    std::vector<std::string> told;  ///< What the host heard.
    std::function<void()> inside_run;
    procedural::Service service = make({});

    /// "Slow" makes a block a second, as many as Steps. Mode makes it misbehave.
    procedural::Build slow(const procedural::Parameters& parameters, procedural::Geometry& out) {
        const auto& mode = parameters.at("Mode").as<std::string>();
        for (int i = 0; i < parameters.at("Steps").as<double>(); ++i) {
            out.emplace_back();
            worked += 1;
            if (inside_run) inside_run();
            co_await procedural::Pause{};
        }
        if (mode == "fail") co_await procedural::Fail{"no timber"};
        if (mode == "throw") raise("boom");
        if (mode == "flood") out.resize(procedural::max_blocks + 1);
    }

    procedural::Service make(procedural::ServiceOptions options) {
        const procedural::Archetype lazy{
            .name = "Slow",
            .generator = {.defaults = {{"Mode", ""}},
                          .run = [this](auto& parameters, auto& /*size*/,
                                        auto& out) { return slow(parameters, out); }},
            .defaults = {{"Steps", 1}, {"Mode", ""}}};
        options.frame_budget_seconds = 3;
        options.time_limit_seconds = 50;
        options.clock = [this] { return now; };
        options.stopwatch = [this] { return worked; };
        options.host = this;
        auto made = must(procedural::Service::create({procedural::crate(), lazy}, options));
        must(made.subscribe([this](const procedural::Event& event) { events.push_back(event); }));
        return made;
    }

    void tick(double seconds = 0) {
        now += seconds;
        must(service.tick());
    }

    /// The events since the last call, a letter each: Spawned, Updated, Rejected, Built, Failed, X for
    /// removed.
    std::string heard() {
        std::string letters;
        for (; read_ < events.size(); ++read_) letters += "SURBFX"[static_cast<int>(events[read_].kind)];
        return letters;
    }

    void attach(const procedural::Model& model, procedural::GameId parent) noexcept override {
        told.push_back("attach " + std::to_string(parent) + " size " +
                       std::to_string(static_cast<int>(model.size().x())));
    }
    void watch_owner(procedural::GameId owner) noexcept override {
        told.push_back("watch " + std::to_string(owner));
    }
    void unwatch_owner(procedural::GameId owner) noexcept override {
        told.push_back("unwatch " + std::to_string(owner));
    }

private:
    std::size_t read_ = 0;
};

}  // namespace support
