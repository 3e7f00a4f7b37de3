// A kit plays carvings and flipbooks as it plays catalogs.
#include "tests/support/checks.hpp"
#include "tests/support/hosts.hpp"
#include "tests/support/shapes.hpp"

namespace {

using namespace mordant;
using namespace support;

struct KitSolids : testing::Test {
    Solid solid = must(Solid::build(wall().view(), {.cell = 1.5}));
    Flipbook book = must(Flipbook::bake(solid, {}, {.steps = 2}));
    Catalog catalog = must(Catalog::build(wall().view()));
    std::optional<Carving> carving = must(Carving::create(solid));
    Kit kit;

    std::vector<SurfaceId> stepped(double dt) {
        must(kit.step(dt));
        std::vector<SurfaceId> changed;
        for (const StepEvent& event : kit.events()) changed.push_back(event.surface);
        return changed;
    }
};

TEST_F(KitSolids, AllThreeKindsEaseReverseFinishAndAreCancelledAlike) {
    const std::array all{must(kit.add(catalog)), must(kit.add(*carving)), must(kit.add(book))};
    const auto expect_all = [&](double progress, bool is_playing) {
        for (const SurfaceId surface : all)
            EXPECT_EQ(std::pair(kit.progress(surface), kit.is_playing(surface)),
                      std::pair(std::optional{progress}, is_playing));
        EXPECT_EQ(carving->progress(), progress);
    };
    int done = 0;
    for (const SurfaceId surface : all)
        must(kit.play(surface, 2, {.easing = Easing::in, .on_done = [&] { done += 100; }}));
    must(kit.step(1));
    expect_all(0.25, true);
    for (const SurfaceId surface : all)
        must(kit.play(surface, 2, {.reverse = true, .from_current = true, .on_done = [&] { ++done; }}));
    must(kit.step(1));
    expect_all(0.125, true);
    must(kit.step(5));
    expect_all(0, false);
    EXPECT_EQ(std::ranges::count(kit.events(), true, &StepEvent::is_done), 3);
    for (const SurfaceId surface : all) {
        must(kit.play(surface, 1, {.on_done = [&] { done += 100; }}));
        must(kit.set_progress(surface, 7));
    }
    expect_all(1, true);
    for (const SurfaceId surface : all) must(kit.restore(surface));
    must(kit.step(5));
    expect_all(0, false);
    EXPECT_EQ(done, 3);
}

TEST_F(KitSolids, EventsSayWhatToUpdateOrDrawAnew) {
    const SurfaceId carved = must(kit.add(*carving));
    const SurfaceId flipped = must(kit.add(book));
    for (const SurfaceId surface : {carved, flipped}) must(kit.play(surface, 10));
    EXPECT_EQ(stepped(1), std::vector{carved});
    EXPECT_TRUE(stepped(0).empty());
    EXPECT_EQ(stepped(2), (std::vector{carved, flipped}));
    must(carving->update());
    EXPECT_NEAR(carving->volume() / solid.volume(), 0.7, 0.02);
}

TEST_F(KitSolids, ASurfaceDiesWithItsCarvingWhereverThatHasMoved) {
    const SurfaceId surface = must(kit.add(*carving));
    EXPECT_TRUE(fails(Kit().add(*carving), ErrorCode::already_bound, "already has"));
    const auto capture = std::make_shared<int>();
    must(kit.play(surface, 2, {.on_done = [capture] { ++*capture; }}));
    {
        const Carving elsewhere = std::move(*carving);
        carving.reset();
        must(kit.step(1));
        EXPECT_EQ(elsewhere.progress(), 0.5);
    }
    EXPECT_EQ(kit.progress(surface), std::nullopt);
    EXPECT_TRUE(stepped(5).empty());
    EXPECT_EQ(std::pair(*capture, capture.use_count()), std::pair(0, 1L));
    EXPECT_TRUE(fails(kit.play(surface, 1), ErrorCode::dead_surface, "dead"));
}

TEST_F(KitSolids, ASurfaceDiesWhenItsCarvingIsAssignedTo) {
    const SurfaceId surface = must(kit.add(*carving));
    must(kit.play(surface, 1));
    Carving loaded = must(Carving::load(solid, must(carving->save())));
    *carving = std::move(loaded);
    EXPECT_EQ(kit.progress(surface), std::nullopt);
    EXPECT_TRUE(kit.add(*carving));
}

TEST_F(KitSolids, ACarvingOutlivesItsSurfaceOrItsKitAndMayEndInItsOwnCallback) {
    must(Kit().add(*carving));
    const SurfaceId first = must(kit.add(*carving));
    must(kit.set_progress(first, 0.5));
    kit.destroy(first);
    EXPECT_EQ(carving->progress(), 0.5);
    const SurfaceId second = must(kit.add(*carving));
    must(kit.play(second, 1, {.on_done = [&] { carving.reset(); }}));
    must(kit.step(1));
    EXPECT_FALSE(carving || kit.progress(second));
}

TEST_F(KitSolids, WhatNeedsACatalogOrTooLargeASolidIsRefused) {
    const SurfaceId surface = must(kit.add(book));
    EXPECT_EQ(kit.find(surface), nullptr);
    EXPECT_EQ(kit.part(surface), std::nullopt);
    EXPECT_TRUE(fails(kit.set_gone_count(surface, 1), ErrorCode::wrong_state, "no catalog"));
    EXPECT_TRUE(fails(kit.set_catalog(surface, catalog), ErrorCode::wrong_state, "no catalog"));
    Carving huge = must(Carving::create(must(Solid::build(wall().view(), {.cell = 0.004}))));
    EXPECT_TRUE(fails(kit.add(huge), ErrorCode::too_large, "too large to cut whole"));
}

TEST_F(KitSolids, ARefusedAllocationLeavesTheCarvingFree) {
    EXPECT_GT(refuse_each_allocation([&](const Resources& resources) {
                  Kit own({.resources = resources});
                  return own.add(*carving)
                      .and_then([&](SurfaceId /*id*/) { return own.add(book); })
                      .map([](SurfaceId /*id*/) {});
              }),
              3U);
}

}  // namespace
