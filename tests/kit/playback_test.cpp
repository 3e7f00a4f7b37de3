#include "tests/kit/fake_engine.hpp"
#include "tests/support/global_heap.hpp"
#include "tests/support/hosts.hpp"

namespace {

using namespace mordant;
using namespace support;
using Playback = WithKit;

TEST_F(Playback, ProgressIsElapsedOverDurationAndOnDoneRunsOnce) {
    const SurfaceId id = must(kit.add(catalog));
    int done = 0;
    must(kit.step(1e9));
    must(kit.play(id, 2, {.on_done = [&] { done += kit.is_playing(id) ? 100 : 1; }}));
    must(kit.step(0.5));
    EXPECT_EQ(progress(id), 0.25);
    EXPECT_EQ(done, 0);
    must(kit.step(1.5));
    EXPECT_EQ(progress(id), 1);
    must(kit.step(1));
    EXPECT_EQ(done, 1);
}

TEST_F(Playback, ReverseRunsFromOneToZero) {
    const SurfaceId id = must(kit.add(catalog));
    must(kit.play(id, 4, {.reverse = true}));
    must(kit.step(1));
    EXPECT_EQ(progress(id), 0.75);
    must(kit.step(1e308));
    EXPECT_EQ(progress(id), 0);
}

TEST_F(Playback, APlayCanStartWhereTheSurfaceIs) {
    const SurfaceId id = must(kit.add(catalog));
    must(kit.set_progress(id, 0.5));
    must(kit.play(id, 4, {.reverse = true, .from_current = true}));
    must(kit.step(1));
    EXPECT_EQ(progress(id), 0.375);
}

TEST_F(Playback, EasingShapesTheProgress) {
    const SurfaceId id = must(kit.add(catalog));
    for (const auto& [easing, expected] :
         {std::pair{Easing::in, 0.0625}, {Easing::out, 0.4375}, {Easing::in_out, 0.15625}}) {
        must(kit.play(id, 4, {.easing = easing}));
        must(kit.step(1));
        EXPECT_EQ(progress(id), expected);
    }
}

TEST_F(Playback, ASecondPlayOrARestoreDropsTheFirstAndItsOnDone) {
    const SurfaceId id = must(kit.add(catalog));
    std::string ran;
    must(kit.play(id, 1, {.on_done = [&] { ran += "first"; }}));
    must(kit.play(id, 2, {.on_done = [&] { ran += "second"; }}));
    must(kit.step(2));
    must(kit.play(id, 2, {.on_done = [&] { ran += "third"; }}));
    must(kit.step(1));
    must(kit.restore(id));
    must(kit.step(5));
    EXPECT_EQ(ran, "second");
    EXPECT_EQ(progress(id), 0);
}

TEST_F(Playback, SetProgressReportsFacesAndLeavesThePlayRunning) {
    int gone = 0;
    const SurfaceId id = must(kit.add(catalog, {.on_face_gone = [&](const GoneFace&) { ++gone; }}));
    must(kit.play(id, 4));
    EXPECT_EQ(must(kit.set_progress(id, 0.9)).size(), 90U);
    EXPECT_EQ(gone, 90);
    must(kit.step(1));
    EXPECT_EQ(progress(id), 0.25);
}

TEST_F(Playback, ABadDurationDtOrProgressChangesNothing) {
    const SurfaceId id = must(kit.add(catalog));
    must(kit.play(id, 4));
    for (const double bad : {not_a_number, infinity, -infinity}) {
        EXPECT_TRUE(fails(kit.play(id, bad), ErrorCode::not_finite, "duration"));
        EXPECT_TRUE(fails(kit.step(bad), ErrorCode::not_finite, "dt"));
    }
    for (const double bad : {0.0, -1.0})
        EXPECT_TRUE(fails(kit.play(id, bad), ErrorCode::invalid_argument, "above 0"));
    EXPECT_TRUE(fails(kit.step(-1), ErrorCode::invalid_argument, "dt is -1"));
    EXPECT_TRUE(fails(kit.set_progress(id, not_a_number), ErrorCode::not_finite, "progress"));
    must(kit.step(1));
    EXPECT_EQ(progress(id), 0.25);
}

TEST_F(Playback, AClockTakesThePlaceOfDt) {
    double now = 100;
    Kit timed({.clock = [&] { return now; }});
    const SurfaceId id = must(timed.add(catalog));
    must(timed.play(id, 4));
    now = 101;
    must(timed.step(3));
    EXPECT_EQ(timed.find(id)->progress(), 0.25);
    now = not_a_number;
    EXPECT_TRUE(fails(timed.step(), ErrorCode::not_finite, "clock"));
    now = 50;
    must(timed.step());
    EXPECT_EQ(timed.find(id)->progress(), 0);
}

TEST_F(Playback, TheKitIsSubscribedOnlyWhileSomethingPlays) {
    const SurfaceId a = must(kit.add(catalog));
    const SurfaceId b = must(kit.add(catalog));
    EXPECT_EQ(engine.subscriber, nullptr);
    must(kit.play(a, 1));
    must(kit.play(b, 2, {.on_done = [&] { must(kit.play(b, 1)); }}));
    must(kit.step(2));
    EXPECT_EQ(engine.subscriber, &kit);
    must(kit.step(1));
    EXPECT_EQ(engine.subscriber, nullptr);
    EXPECT_EQ(engine.calls["subscribe"], 1);
    must(kit.play(a, 1));
    must(kit.restore(a));
    EXPECT_EQ(engine.subscriber, nullptr);
    must(kit.play(a, 1));
    kit.destroy(a);
    EXPECT_EQ(engine.subscriber, nullptr);
}

TEST_F(Playback, EventsListWhatChangedAndStayReadableUntilTheNextStep) {
    const SurfaceId fast = must(kit.add(Catalog{must(Catalog::build(grid(5, 10).view()))}));
    const SurfaceId slow = must(kit.add(catalog));
    const SurfaceId still = must(kit.add(catalog));
    must(kit.play(fast, 1));
    must(kit.play(slow, 4));
    must(kit.play(still, 1e6));
    must(kit.step(1));
    const std::span<const StepEvent> events = kit.events();
    for (int i = 0; i < 100; ++i) must(kit.add(kit.find(slow)->catalog()));
    ASSERT_EQ(events.size(), 2U);
    EXPECT_TRUE(events[0].surface == fast && events[0].is_done && events[0].change.size() == 100);
    EXPECT_TRUE(events[1].surface == slow && !events[1].is_done && events[1].change.size() == 25);
    kit.destroy(fast);
    EXPECT_TRUE(events[0].change.empty());
    EXPECT_EQ(events[1].change[24].number, catalog.faces()[24]);
}

TEST_F(Playback, PlayingAndSteppingAllocateNothing) {
    TestHeap heap;
    Kit counted({.resources = heap.resources()});
    std::size_t gone = 0;
    std::vector<SurfaceId> ids(50);
    for (SurfaceId& id : ids)
        id = must(counted.add(catalog, {.on_face_gone = [&](const GoneFace&) { ++gone; }}));
    const std::size_t before = heap_calls() + heap.calls;
    for (const SurfaceId id : ids) must(counted.play(id, 1, {.on_done = [&] { ++gone; }}));
    for (int frame = 0; frame < 8; ++frame) must(counted.step(0.125));
    for (const SurfaceId id : ids) counted.destroy(id);
    EXPECT_EQ(heap_calls() + heap.calls, before);
    EXPECT_EQ(gone, 50U * 101);
}

}  // namespace
