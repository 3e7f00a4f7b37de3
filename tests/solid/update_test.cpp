// Updates are local, and give the same tiles however the state was reached.
#include <thread>

#include "tests/solid/invariants.hpp"
#include "tests/support/global_heap.hpp"
#include "tests/support/hosts.hpp"

namespace {

using namespace mordant;
using namespace support;

TEST(SolidUpdate, AnIncrementalOneEqualsAFreshOneAndListsWhatChanged) {
    for (std::uint32_t seed = 0; seed < 10; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        const Mesh mesh = seed % 3 == 0 ? joined({soup(random, 12), ball({0, 0, 0}, 5)}) : heap(random);
        const Solid solid = solid_of(mesh, random.between(16, 40));
        const Pattern pattern = pattern_for(random, solid.cell());
        const std::vector<Edit> edits = random_edits(random, mesh, solid.cell(), 16);
        Carving carving = must(Carving::create(solid, pattern, {.resources = with_threads(1 + seed % 4)}));
        std::vector<std::string> shown(solid.tile_count(), plain::bytes_of(Tile{}));
        for (std::size_t done = 1; done <= edits.size(); ++done) {
            must(edits[done - 1].apply(carving));
            const Update update = must(carving.update());
            EXPECT_TRUE(std::ranges::is_sorted(update.tiles()));
            for (const std::uint32_t tile : update.tiles()) shown[tile] = plain::bytes_of(carving.tile(tile));
            if (carving.draws_source()) continue;
            ASSERT_EQ(shown, plain::bytes_of(carving));
            if (done % 4 != 0) continue;
            const Carving fresh = carved(solid, pattern, std::span{edits}.first(done));
            ASSERT_EQ(shown, plain::bytes_of(fresh));
            ASSERT_EQ(carving.volume(), fresh.volume());
        }
        EXPECT_FALSE(carving.draws_source());
        EXPECT_THAT(must(carving.update()).tiles(), testing::IsEmpty());
    }
}

TEST(SolidUpdate, TheOrderOfFullCutsDoesNotMatter) {
    Random random(1);
    const Mesh mesh = wall();
    const Solid solid = solid_of(mesh, 32);
    std::vector<Edit> edits(30);
    for (Edit& edit : edits) edit.brush = random_brush(random, mesh, 1);
    const Carving forward = carved(solid, {}, edits);
    std::ranges::reverse(edits);
    edits.push_back(edits[3]);
    EXPECT_EQ(plain::bytes_of(carved(solid, {}, edits)), plain::bytes_of(forward));
}

TEST(SolidUpdate, ASplashListsOnlyTilesNearIt) {
    const Solid solid = must(Solid::build(box({0, 0, 0}, {100, 100, 4}).view(), {.cell = 1}));
    Carving carving = carved(solid, {}, std::array{Edit{.brush = {.radius = 3}}});
    const Brush splash{.from = {50, 60, 4}, .to = {50, 60, 4}, .radius = 2};
    must(carving.carve(splash));
    const Update update = must(carving.update());
    EXPECT_GT(solid.tile_count(), 150U);
    EXPECT_THAT(update.tiles().size(), testing::AllOf(testing::Ge(1U), testing::Le(4U)));
    must(carving.carve(splash));
    EXPECT_THAT(must(carving.update()).tiles(), testing::IsEmpty());
}

TEST(SolidUpdate, EditsShowOnlyAfterIt) {
    const Solid solid = solid_of(wall(), 24);
    Carving carving = eroded(solid, {}, 0.2);
    const auto before = plain::bytes_of(carving);
    const double volume = carving.volume();
    must(carving.carve({.radius = 3}));
    must(carving.set_progress(0.6));
    EXPECT_EQ(plain::bytes_of(carving), before);
    EXPECT_EQ(carving.volume(), volume);
}

TEST(SolidUpdate, AnUntouchedCarvingIsTheSourceAndHoldsNextToNothing) {
    const Mesh mesh = ball({0, 0, 0}, 3, 12);
    const Solid solid = must(Solid::build(mesh.view()));
    TestHeap heap;
    const Carving carving = carved(solid, {}, {}, heap.resources());
    EXPECT_TRUE(carving.draws_source());
    EXPECT_LT(heap.peak, 2048U);
    EXPECT_EQ(faces_of(carving), plain::faces_of(mesh.view()));
}

TEST(SolidUpdate, MemoryIsReportedAsTheAllocatorSeesIt) {
    Random random(2);
    const Mesh mesh = heap(random);
    TestHeap of_solid;
    TestHeap of_carving;
    const Solid solid =
        solid_of(mesh, 24, {.anchors = low_faces(mesh, 0.1F), .resources = of_solid.resources()});
    Carving carving = carved(solid, {}, random_edits(random, mesh, solid.cell(), 10), of_carving.resources());
    must(carving.set_progress(0.8));
    must(carving.update({.max_embers = 9}));
    must(carving.batch());
    EXPECT_EQ(solid.memory(), of_solid.bytes);
    EXPECT_EQ(carving.memory(), of_carving.bytes);
}

TEST(SolidUpdate, AWarmFrameAllocatesNothing) {
    Random random(3);
    const Mesh mesh = wall();
    const Solid solid = solid_of(mesh, 40, {.anchors = floor_faces(mesh)});
    const std::vector<Edit> edits = random_edits(random, mesh, solid.cell(), 30);
    std::size_t fallen = 0;
    TestHeap heap;
    Resources resources = heap.resources();
    resources.jobs.run = [](void*, std::uint32_t count, JobSystem::Task task, void* context) {
        for (std::uint32_t i = 0; i < count; ++i) task(context, i);
    };
    Carving carving = must(Carving::create(solid, {}, {.resources = resources}));
    const auto play = [&] {
        must(carving.heal({.radius = 100}));
        for (const Edit& edit : edits) {
            must(edit.apply(carving));
            fallen += must(carving.update({.max_embers = 50})).debris().size();
            must(carving.batch());
        }
    };
    play();
    play();
    const std::pair before{heap.calls, heap_calls()};
    for (int round = 0; round < 3; ++round) play();
    EXPECT_EQ((std::pair{heap.calls, heap_calls()}), before);
    EXPECT_GT(fallen, 0U);
}

TEST(SolidUpdate, CarvingsKeepTheirSolidAliveAndMeshesOutliveBoth) {
    std::vector sources{Source::point({1, 1, 0})};
    std::optional<Carving> first = must(Carving::create(solid_of(wall(), 16), {.sources = sources}));
    const Carving expected = eroded(first->solid(), {.sources = sources}, 0.3);
    sources = {Source::point({-5, 0, 0})};
    Carving second = std::move(*first);
    first.reset();
    must(second.set_progress(0.3));
    must(second.update());
    const CarvedMesh mesh = must(second.to_mesh());
    second = eroded(solid_of(ball({0, 0, 0}, 1), 4), {}, 0.5);
    EXPECT_EQ(plain::faces_of(mesh.view()), faces_of(expected));
}

TEST(SolidUpdate, StartsATaskForEachOfTheHostsWorkers) {
    const Solid solid = solid_of(wall(), 100);
    for (const std::uint32_t workers : {0U, 1U, 3U, 12U}) {
        std::uint32_t most = 1;
        const JobSystem jobs{[](void* user, std::uint32_t count, JobSystem::Task task, void* context) {
                                 *static_cast<std::uint32_t*>(user) = count;
                                 for (std::uint32_t i = 0; i < count; ++i) task(context, i);
                             },
                             &most, workers};
        carved(solid, {}, std::array{Edit{.brush = {.radius = 9}}}, {.jobs = jobs});
        const std::uint32_t hardware =
            std::clamp(std::thread::hardware_concurrency(), 1U, solid.tile_count() / 2);
        EXPECT_EQ(most, workers != 0 ? workers : std::min(hardware, 64U));
    }
}

}  // namespace
