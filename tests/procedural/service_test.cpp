#include "tests/procedural/server.hpp"
#include "tests/support/global_heap.hpp"

namespace {

using namespace mordant::procedural;
using mordant::ErrorCode;
using support::fails;
using support::must;
using testing::ElementsAre;
using Models = support::WithServer;

TEST_F(Models, ASpawnIsConfiguredAttachedAndBuiltAndStartsNoCooldown) {
    const Model model =
        must(service.spawn("Crate", {.pose = mordant::Transform(Eigen::Translation3f(1, 2, 3)),
                                     .size = Eigen::Vector3f(9, 2, 2),
                                     .params = {{"Blocks", 999}},
                                     .parent = 5,
                                     .owner = 6}));
    EXPECT_THAT(told, ElementsAre("watch 6", "attach 5 size 9"));
    EXPECT_EQ(heard(), "SB");
    EXPECT_EQ(model.archetype().name, "Crate");
    EXPECT_EQ(model.pose().translation().z(), 3);
    EXPECT_TRUE(model.parameters().at("Blocks") == 16 && model.parameters().at("Jitter") == 0.1);
    EXPECT_EQ(model.geometry().size(), 16U);
    EXPECT_EQ(service.find(model.id()), model);
    must(model.set("Blocks", 2));
    EXPECT_EQ(heard(), "UB");
}

TEST_F(Models, ABadSpawnOrValidateMakesNothingAndSendsNothing) {
    EXPECT_TRUE(fails(service.spawn("Barrel"), ErrorCode::invalid_argument, "\"Barrel\" is unknown"));
    EXPECT_TRUE(fails(service.validate("Barrel", {}), ErrorCode::invalid_argument, "\"Barrel\" is unknown"));
    EXPECT_TRUE(fails(service.spawn("Crate", {.params = {{"Blocks", true}}, .owner = 1}),
                      ErrorCode::invalid_argument, "Blocks"));
    EXPECT_TRUE(fails(service.spawn("Crate", {.size = Eigen::Vector3f(1, -1, 1)}),
                      ErrorCode::invalid_argument, "size"));
    EXPECT_TRUE(must(service.validate("Crate", {{"Jitter", 7}})).at("Jitter") == 1);
    EXPECT_TRUE(service.count() == 0 && events.empty() && told.empty());
}

TEST_F(Models, WritesToAClosedWindowBecomeOneRebuildWhenItOpens) {
    const Model model = must(service.spawn("Crate"));
    must(model.set("Blocks", 2));
    heard();
    must(model.set("Blocks", 3));
    tick(0.125);
    must(model.patch({{"Seed", 5}, {"Blocks", 999}}));
    must(model.resize({1, 2, 3}));
    EXPECT_TRUE(model.parameters().at("Blocks") == 2);
    EXPECT_EQ(heard(), "");
    tick(0.125);
    EXPECT_EQ(heard(), "UB");
    const Event& updated = events[events.size() - 2];
    EXPECT_TRUE((updated.batch == Parameters{{"Blocks", 16}, {"Seed", 5}}));
    EXPECT_EQ(updated.size, Eigen::Vector3f(1, 2, 3));
    EXPECT_EQ(model.geometry().at(15).size, Eigen::Vector3f(1, 0.125F, 3));
    must(model.set("Blocks", 1));
    EXPECT_EQ(heard(), "");
}

TEST_F(Models, ARejectionIsReturnedAndSentAndAPatchKeepsWhatCameBefore) {
    const Model model = must(service.spawn("Crate"));
    EXPECT_TRUE(fails(model.set("a\nb", 1), ErrorCode::invalid_argument, "unknown"));
    EXPECT_EQ(events.back().parameter, "a\\x0ab");
    EXPECT_THAT(events.back().reason, testing::HasSubstr("unknown"));
    EXPECT_TRUE(fails(model.resize({1, support::float_infinity, 1}), ErrorCode::not_finite, "size"));
    EXPECT_TRUE(fails(model.patch({{"Blocks", 2}, {"Seed", 3}, {"Jitter", "x"}, {"Blocks", 9}}),
                      ErrorCode::invalid_argument, "Jitter"));
    EXPECT_EQ(heard(), "SBRRRUB");
    EXPECT_TRUE(model.parameters().at("Blocks") == 2 && model.parameters().at("Seed") == 3);
}

TEST_F(Models, WithoutTimersAFlushIsByHandAndStillRespectsTheWindow) {
    service = make({.use_timers = false});
    const Model model = must(service.spawn("Crate"));
    for (const int blocks : {1, 2}) must(model.set("Blocks", blocks));
    heard();
    service.flush();
    tick(1);
    EXPECT_EQ(heard(), "");
    service.flush();
    EXPECT_EQ(heard(), "UB");
}

TEST_F(Models, DestroyingIsFinalAndIsSaidOnce) {
    const Model model = must(service.spawn("Crate"));
    const Model other = must(service.spawn("Crate"));
    for (const int blocks : {1, 2}) must(model.set("Blocks", blocks));
    heard();
    model.destroy();
    model.destroy();
    service.model_destroyed(other.id());
    service.model_destroyed(other.id());
    tick(1);
    for (const auto& result : {model.set("Blocks", 1), model.patch({}), model.resize({1, 1, 1}),
                               model.regenerate(), model.wait_for_generation()}) {
        EXPECT_TRUE(fails(result, ErrorCode::wrong_state, "destroyed"));
    }
    EXPECT_EQ(heard(), "XX");
    EXPECT_EQ(service.count(), 0U);
}

TEST_F(Models, AnOwnerIsWatchedOnceAndTakesAllTheirModels) {
    for (const GameId owner : {1U, 1U, 2U, 1U}) must(service.spawn("Crate", {.owner = owner}));
    heard();
    service.owner_left(1);
    service.owner_left(9);
    EXPECT_EQ(heard(), "XXX");
    EXPECT_EQ(service.count(), 1U);
    EXPECT_THAT(told, ElementsAre("watch 1", "watch 2", "unwatch 1"));
}

TEST_F(Models, AStoppedServiceKeepsItsModelsAndAppliesNothing) {
    const Model model = must(service.spawn("Crate"));
    for (const int blocks : {1, 2}) must(model.set("Blocks", blocks));
    service.stop();
    tick(1);
    EXPECT_TRUE(fails(model.set("Blocks", 3), ErrorCode::wrong_state, "stopped"));
    EXPECT_EQ(model.geometry().size(), 1U);
    EXPECT_EQ(service.count(), 1U);
}

TEST_F(Models, ARunPausesOnlyWhenTheFrameIsSpentAndKeepsTheOldGeometry) {
    const Model model = must(service.spawn("Slow", {.params = {{"Steps", 2}}}));
    EXPECT_EQ(heard(), "SB");
    must(model.set("Steps", 6));
    EXPECT_EQ(worked, 3);
    tick();
    EXPECT_EQ(worked, 6);
    EXPECT_EQ(model.geometry().size(), 2U);
    tick();
    EXPECT_EQ(model.geometry().size(), 6U);
}

TEST_F(Models, FlushesDuringARunLetItFinishAndCostOneMore) {
    const Model model = must(service.spawn("Slow", {.params = {{"Steps", 20}}}));
    for (const int steps : {7, 8, 9}) {
        must(model.set("Steps", steps));
        tick(1);
    }
    must(model.wait_for_generation());
    EXPECT_EQ(heard(), "SUUUBB");
    EXPECT_EQ(worked, 29);
    EXPECT_EQ(model.geometry().size(), 9U);
}

TEST_F(Models, RegenerateRunsToTheEndAndTouchesNoBufferOrWindow) {
    const Model model = must(service.spawn("Slow", {.params = {{"Steps", 20}}}));
    must(model.regenerate());
    EXPECT_EQ(heard(), "SB");
    EXPECT_EQ(model.geometry().size(), 20U);
    for (const int steps : {4, 5}) must(model.set("Steps", steps));
    must(model.regenerate());
    EXPECT_EQ(model.geometry().size(), 4U);
    EXPECT_EQ(heard(), "UB");
}

TEST_F(Models, ABadGeneratorHarmsOnlyItsOwnModel) {
    const Model model = must(service.spawn("Slow"));
    for (const auto& [mode, words] :
         {std::pair{"fail", "no timber"}, {"throw", "threw: boom"}, {"flood", "blocks"}}) {
        if (mode == std::string_view{"throw"} && !support::has_exceptions) continue;
        tick(1);
        heard();
        must(model.set("Mode", mode));
        EXPECT_THAT(model.wait_for_generation().error().message, testing::HasSubstr(words));
        EXPECT_EQ(heard(), "UF");
        EXPECT_THAT(events.back().reason, testing::HasSubstr(words));
    }
    tick(1);
    must(model.set("Steps", support::infinity));
    const Model other = must(service.spawn("Crate"));
    tick();
    tick();
    EXPECT_EQ(other.geometry().size(), 4U);
    heard();
    EXPECT_TRUE(fails(model.wait_for_generation(), ErrorCode::callback_failed, "time limit of 50"));
    EXPECT_TRUE(fails(model.regenerate(), ErrorCode::callback_failed, "time limit of 50"));
    tick();
    EXPECT_EQ(heard(), "FF");
    EXPECT_EQ(model.geometry().size(), 1U);
}

TEST_F(Models, WaitingInsideAHandlerOrAGeneratorFails) {
    const Model model = must(service.spawn("Slow"));
    const Model other = must(service.spawn("Crate"));
    int refusals = 0;
    const auto wait = [&] {
        refusals += fails(other.wait_for_generation(), ErrorCode::wrong_state, "inside") ? 1 : 0;
    };
    must(service.subscribe([&](const Event&) { wait(); }));
    inside_run = [&] {
        wait();
        EXPECT_TRUE(fails(model.regenerate(), ErrorCode::wrong_state, "inside"));
        EXPECT_TRUE(fails(service.tick(), ErrorCode::wrong_state, "inside"));
        model.destroy();
    };
    EXPECT_TRUE(fails(model.regenerate(), ErrorCode::wrong_state, "destroyed"));
    EXPECT_EQ(refusals, 2);
    EXPECT_EQ(heard(), "SBSBX");
}

TEST_F(Models, HandlersMayThrowUnsubscribeOrEndTheService) {
    int calls = 0;
    Service::Subscription once = 0;
    once = must(service.subscribe([&](const Event&) {
        service.unsubscribe(once);
        ++calls;
        if (support::has_exceptions) support::raise("oops");
    }));
    must(service.subscribe([&](const Event&) { calls += 10; }));
    must(service.spawn("Crate"));
    EXPECT_EQ(calls, 21);
    EXPECT_TRUE(!support::has_exceptions || fails(service.tick(), ErrorCode::callback_failed, "oops"));
    tick();

    std::optional<Service> doomed = make({});
    must(doomed->subscribe([&](const Event&) { doomed.reset(); }));
    EXPECT_FALSE(must(doomed->spawn("Crate")).is_alive());
}

TEST(ModelMemory, EachAllocationMayFailWithoutHalfAChange) {
    NEEDS_EXCEPTIONS;
    double now = 0;
    std::size_t failures = 0;
    for (std::size_t call = 0; call < 150; ++call) {
        Service service =
            must(Service::create({crate()}, {.clock = [&] { return now; }, .stopwatch = [] { return 0; }}));
        const SpawnOptions options{.params = {{"Blocks", 2}}, .owner = 1};
        support::refuse_heap_after(call);
        const auto model = service.spawn("Crate", options);
        const bool first = model && model->set("Blocks", 3);
        const bool second = model && model->set("Blocks", 5);
        support::refuse_heap_after(SIZE_MAX);
        now += 1;
        must(service.tick());
        failures += first && second ? 0 : 1;
        ASSERT_EQ(service.count(), model ? 1U : 0U);
        if (!model) continue;
        must(model->regenerate());
        ASSERT_EQ(model->geometry().size(), second ? 5U : 3U);
    }
    EXPECT_GT(failures, 20U);
}

}  // namespace
