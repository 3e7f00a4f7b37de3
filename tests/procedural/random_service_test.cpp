// Random writes, time and destruction, with handlers that call back in.
#include "tests/procedural/server.hpp"
#include "tests/support/meshes.hpp"

namespace {

using namespace mordant::procedural;
using support::must;

class RandomServer {
public:
    explicit RandomServer(std::uint32_t seed) : random_(seed) {
        must(service_.subscribe([this](const Event& event) { hear(event); }));
    }

    void act() {
        const std::uint32_t choice = random_.below(40);
        if (choice < 2 || models_.empty()) {
            const auto tag = static_cast<double>(truths_.size());
            truths_.emplace_back();
            const SpawnOptions options{.params = {{"Tag", tag}}, .owner = random_.below(6)};
            models_.push_back(must(service_.spawn("Thing", options)));
            return;
        }
        const Model model =
            models_[models_.size() - 1 - random_.below(std::min<std::size_t>(models_.size(), 5))];
        if (choice < 24) write(model);
        if (choice == 24) random_.chance(0.7) ? model.destroy() : service_.owner_left(random_.below(6));
        if (choice == 25 && model.is_alive()) {
            truth(model).is_regenerating = true;
            std::ignore = model.regenerate();
        }
        if (choice == 26) std::ignore = model.wait_for_generation();
        if (choice > 26 && !is_handling_) {
            now_ += random_.below(5) / 32.0;
            must(service_.tick());
        }
    }

    /// Returns how many models lived to the end.
    std::size_t settle_and_check() {
        is_calm_ = true;
        now_ += 1;
        must(service_.tick());
        for (const Model& model : models_) {
            EXPECT_EQ(truth(model).removals, model.is_alive() ? 0 : 1);
            if (!model.is_alive()) continue;
            const double level = truth(model).level;
            EXPECT_EQ(model.wait_for_generation().has_value(), level != 3);
            EXPECT_TRUE(model.parameters().at("Level") == level);
            EXPECT_TRUE(level == 3 || static_cast<double>(model.geometry().size()) == level);
        }
        return service_.count();
    }

private:
    struct Truth {
        double level = 1;
        double last_flush = -1;
        std::optional<double> rebuilt_for;  ///< The flush under which a run last started.
        bool is_regenerating = false;
        int removals = 0;
    };

    Truth& truth(const Parameters& parameters) {
        return truths_.at(static_cast<std::size_t>(parameters.at("Tag").as<double>()));
    }
    Truth& truth(const Model& model) { return truth(model.parameters()); }

    void write(const Model& model) {
        const std::array<Value, 5> bad{support::not_a_number, support::infinity, "7", true, Colour{}};
        if (random_.chance(0.3)) {
            EXPECT_FALSE(random_.chance(0.2) ? model.set("level", 1)
                                             : model.set("Level", bad[random_.below(5)]));
            return;
        }
        const double level = random_.below(14) - 2.0;
        const bool is_alive = model.is_alive();
        truth(model).level = std::clamp(level, 1.0, 8.0);
        const bool is_patch = random_.chance(0.3);
        EXPECT_EQ((is_patch ? model.patch({{"Level", level}, {"Junk", 1}, {"Level", 5}})
                            : model.set("Level", level))
                      .has_value(),
                  is_alive && !is_patch);
    }

    void hear(const Event& event) {
        Truth& known = truth(event.model);
        EXPECT_EQ(known.removals, 0);
        known.removals += event.kind == EventKind::removed ? 1 : 0;
        if (event.kind == EventKind::updated) {
            EXPECT_GE(now_ - known.last_flush, 0.25);
            known.last_flush = now_;
        }
        is_handling_ = true;
        if (!is_calm_ && random_.chance(0.3)) act();
        is_handling_ = false;
    }

    Build generate(const Parameters& parameters, Geometry& out) {
        const double level = parameters.at("Level").as<double>();
        EXPECT_TRUE(level >= 1 && level <= 8 && parameters.size() == 2);
        if (Truth& known = truth(parameters); !std::exchange(known.is_regenerating, false)) {
            EXPECT_NE(std::exchange(known.rebuilt_for, known.last_flush), known.last_flush);
        }
        for (; static_cast<double>(out.size()) < level; out.emplace_back()) {
            worked_ += 1;
            co_await Pause{};
        }
        if (level != 3) co_return;
        if (support::has_exceptions) support::raise("unlucky");
        co_await Fail{"unlucky"};
    }

    support::Random random_;
    double now_ = 0;
    double worked_ = 0;
    bool is_handling_ = false;
    bool is_calm_ = false;
    std::vector<Truth> truths_;
    std::vector<Model> models_;
    Service service_ =
        must(Service::create({{.name = "Thing",
                               .generator = {.run = [this](auto& parameters, auto& /*size*/,
                                                           auto& out) { return generate(parameters, out); }},
                               .defaults = {{"Level", 1}, {"Tag", 0}},
                               .rules = {{"Level", {1, 8}}}}},
                             {.frame_budget_seconds = 6,
                              .time_limit_seconds = 100,
                              .clock = [this] { return now_; },
                              .stopwatch = [this] { return worked_; }}));
};

TEST(RandomService, KeepsItsThreePromises) {
    std::size_t survivors = 0;
    for (std::uint32_t seed = 0; seed < 100 && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        RandomServer server(seed);
        for (int i = 0; i < 500; ++i) server.act();
        survivors += server.settle_and_check();
    }
    EXPECT_GT(survivors, 500U);
}

}  // namespace
