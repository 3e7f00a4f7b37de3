// Random calls, from inside callbacks too, against a model that keeps a list of surfaces and walks it.
#include <cmath>

#include "tests/kit/fake_engine.hpp"

namespace {

using namespace mordant;
using namespace support;

class RandomGame {
public:
    explicit RandomGame(std::uint32_t seed) : random_(seed) {}

    std::size_t callbacks = 0;

    // NOLINTBEGIN(misc-no-recursion): callbacks act, to a bounded depth.
    void act() {
        const std::uint32_t choice = random_.below(12);
        if (choice < 2 || surfaces_.empty()) {
            create();
            return;
        }
        const std::size_t n =
            surfaces_.size() - 1 - random_.below(std::min<std::size_t>(surfaces_.size(), 12));
        if (choice < 6) play(n);
        if (choice == 6) set_progress(n);
        if (choice == 7) destroy(n);
        if (choice == 8) restore(n);
        if (choice > 8) step();
    }

    void compare() {
        bool any_plays = false;
        std::size_t overlays = 0;
        for (const Model& model : surfaces_) {
            const Surface* surface = kit_.find(model.id);
            ASSERT_EQ(surface != nullptr, model.is_alive);
            ASSERT_EQ(kit_.is_playing(model.id), model.play.has_value());
            if (surface == nullptr) continue;
            any_plays = any_plays || model.play;
            ASSERT_EQ(surface->progress(), model.progress);
            const std::optional<PartId> part = kit_.part(model.id);
            ASSERT_TRUE(!part || engine_.parts.at(*part).drawn == model.faces - gone(model));
            overlays += part != model.part ? 1U : 0U;
            if (depth_ != 0) continue;
            ASSERT_EQ(model.faces_owed, 0);
            ASSERT_TRUE(model.plays_owed.empty());
        }
        ASSERT_EQ(engine_.parts.size(), parts_ + overlays);
        ASSERT_TRUE(is_stepping_ || (engine_.subscriber != nullptr) == any_plays);
    }

private:
    struct Play {
        double start, duration, from, to;
        int number;
    };
    struct Model {
        SurfaceId id;
        std::optional<PartId> part;
        std::uint32_t faces;
        bool is_alive = true;
        double progress = 0;
        std::optional<Play> play{};
        std::int64_t faces_owed = 0;
        std::set<int> plays_owed{};
    };

    static std::uint32_t gone(const Model& model) {
        std::uint32_t count = 0;
        while (count < model.faces && (count + 0.5) / model.faces < model.progress) ++count;
        return count;
    }

    static void move(Model& model, double progress) {
        const std::int64_t before = gone(model);
        model.progress = progress;
        model.faces_owed += std::max<std::int64_t>(0, gone(model) - before);
    }

    void inside_callback(std::size_t n, double share) {
        ++callbacks;
        ASSERT_TRUE(surfaces_[n].is_alive);
        if (depth_ == 3 || !random_.chance(share)) return;
        ++depth_;
        compare();
        act();
        --depth_;
        if (random_.chance(0.2) && has_exceptions) raise("thrown");
    }

    void create() {
        const BindOptions options{.on_face_gone = [this, n = surfaces_.size()](const GoneFace&) {
            --surfaces_[n].faces_owed;
            inside_callback(n, 0.05);
        }};
        const std::uint32_t kind = random_.below(4);
        if (kind == 0) {
            surfaces_.push_back({must(kit_.add(catalog_, options)), {}, 8});
            return;
        }
        const PartId part = engine_.add({.mesh = grid(2, 2)});
        ++parts_;
        if (kind == 1) surfaces_.push_back({must(kit_.bind(part, {}, options)), part, 8});
        if (kind == 2) surfaces_.push_back({must(kit_.bind(part, catalog_, options)), part, 8});
        if (kind == 3) surfaces_.push_back({must(kit_.bind_box(part, {}, 1, options)), part, 12});
    }

    void play(std::size_t n) {
        Model& model = surfaces_[n];
        const double duration = random_.below(9) / 4.0;
        const PlayOptions options{.reverse = random_.chance(0.4),
                                  .from_current = random_.chance(0.4),
                                  .on_done = [this, n, number = ++plays_] {
                                      EXPECT_EQ(surfaces_[n].plays_owed.erase(number), 1U);
                                      inside_callback(n, 0.7);
                                  }};
        const bool is_legal = model.is_alive && duration > 0;
        ASSERT_EQ(kit_.play(model.id, duration, options).has_value(), is_legal);
        const double to = options.reverse ? 0 : 1;
        if (is_legal)
            model.play = {now_, duration, options.from_current ? model.progress : 1 - to, to, plays_};
    }

    void set_progress(std::size_t n) {
        const double progress = random_.between(-0.2, 1.2);
        const bool is_alive = surfaces_[n].is_alive;
        if (is_alive) move(surfaces_[n], std::clamp(progress, 0.0, 1.0));
        const auto result = kit_.set_progress(surfaces_[n].id, progress);
        ASSERT_EQ(!result && result.error().code == ErrorCode::dead_surface, !is_alive);
    }

    void restore(std::size_t n) {
        ASSERT_EQ(kit_.restore(surfaces_[n].id).has_value(), surfaces_[n].is_alive);
        surfaces_[n].progress = 0;
        surfaces_[n].play.reset();
    }

    void destroy(std::size_t n) {
        Model& model = surfaces_[n];
        const std::optional<PartId> drawn = kit_.part(model.id);
        if (drawn && random_.chance(0.6)) {
            const PartId victim = random_.chance(0.5) ? *drawn : model.part.value();
            if (victim == model.part) --parts_;
            engine_.remove(victim);
        } else {
            kit_.destroy(model.id);
        }
        model.is_alive = false;
        model.play.reset();
    }

    void step() {
        const double dt = random_.below(8) / 8.0;
        if (is_stepping_) {
            ASSERT_TRUE(fails(kit_.step(dt), ErrorCode::wrong_state, "inside"));
            return;
        }
        now_ += dt;
        for (Model& model : surfaces_) {
            if (!model.play) continue;
            const Play play = *model.play;
            const double t = (now_ - play.start) / play.duration;
            move(model, t >= 1 ? play.to : play.from + (play.to - play.from) * t);
            if (t < 1) continue;
            model.plays_owed.insert(play.number);
            model.play.reset();
        }
        is_stepping_ = true;
        const auto result = kit_.step(dt);
        is_stepping_ = false;
        ASSERT_TRUE(result || result.error().code == ErrorCode::callback_failed);
    }
    // NOLINTEND(misc-no-recursion)

    Random random_;
    std::vector<Model> surfaces_;
    FakeEngine engine_;
    Catalog catalog_ = must(Catalog::build(grid(2, 2).view()));
    Kit kit_{{.engine = &engine_, .frame_loop = &engine_}};
    std::size_t parts_ = 0;
    double now_ = 0;
    int plays_ = 0;
    int depth_ = 0;
    bool is_stepping_ = false;
};

TEST(RandomKit, AgreesWithASimpleModel) {
    for (std::uint32_t seed = 0; seed < 60; ++seed) {
        SCOPED_TRACE(seed);
        RandomGame game(seed);
        for (int i = 0; i < 400 && !HasFailure(); ++i) {
            game.act();
            game.compare();
        }
        ASSERT_GT(game.callbacks, 100U);
    }
}

}  // namespace
