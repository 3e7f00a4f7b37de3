// Many carvings, updated in one call.
#include "tests/solid/invariants.hpp"
#include "tests/support/hosts.hpp"

namespace {

using namespace mordant;
using namespace support;

std::vector<Carving*> pointers_to(std::vector<Carving>& carvings) {
    std::vector<Carving*> pointers(carvings.size());
    std::ranges::transform(carvings, pointers.begin(), [](Carving& carving) { return &carving; });
    return pointers;
}

/// More than are drawn together, of two solids, and some with nothing to do.
TEST(SolidMany, TheyGiveTheSameBitsAsOneByOne) {
    Random random(3);
    const Mesh mesh = heap(random);
    const std::array solids{solid_of(mesh, 14), solid_of(mesh, 18, {.anchors = low_faces(mesh, 0.05F)})};
    constexpr std::size_t count = 21;
    std::vector<Carving> alone;
    std::vector<Carving> together;
    std::vector<UpdateOptions> options;
    for (std::uint32_t i = 0; i < count; ++i) {
        const Pattern pattern = pattern_for(random, solids[0].cell());
        alone.push_back(must(Carving::create(solids[i % 2], pattern)));
        together.push_back(must(Carving::create(solids[i % 2], pattern, {.resources = with_threads(8)})));
        options.push_back({.crumb_volume = i % 3 == 0 ? infinity : 0, .max_embers = i});
    }
    std::size_t fallen = 0;
    for (std::size_t frame = 0; frame < 3; ++frame) {
        for (std::size_t i = frame; i < count; ++i) {
            const Edit edit = (i % 5 == 1 ? random_cuts : random_edits)(random, mesh, solids[0].cell(), 1)[0];
            must(edit.apply(alone[i]));
            must(edit.apply(together[i]));
        }
        std::vector<Update> updates(count);
        must(update_all(pointers_to(together), updates, options));
        for (std::size_t i = 0; i < count; ++i) {
            ASSERT_TRUE(plain::bytes_of(updates[i]) == plain::bytes_of(must(alone[i].update(options[i]))))
                << i;
            ASSERT_TRUE(plain::bytes_of(together[i]) == plain::bytes_of(alone[i])) << i;
            ASSERT_EQ(together[i].hash(), alone[i].hash());
            fallen += updates[i].debris().size();
        }
    }
    EXPECT_GT(fallen, 3U);
}

TEST(SolidMany, SmallEditsShareOneRunOfTheJobsAndAWarmFrameAllocatesNothing) {
    TestHeap heap;
    const Solid solid = solid_of(wall(), 32, {.resources = heap.resources()});
    std::uint32_t widest = 0;
    const JobSystem jobs{[](void* user, std::uint32_t count, JobSystem::Task task, void* context) {
                             *static_cast<std::uint32_t*>(user) =
                                 std::max(*static_cast<std::uint32_t*>(user), count);
                             for (std::uint32_t i = 0; i < count; ++i) task(context, i);
                         },
                         &widest, 32};
    std::vector<Carving> carvings;
    while (carvings.size() < 6)
        carvings.push_back(
            must(Carving::create(solid, {}, {.resources = {heap.resources().allocator, jobs}})));
    const std::vector pointers = pointers_to(carvings);
    const auto play = [&] {
        for (const bool heals : {false, true}) {
            for (Carving& carving : carvings)
                must(heals ? carving.heal({.radius = 20})
                           : carving.carve({.from = {-2.5F, -0.5F, 0.6F}, .radius = 0.5F}));
            must(update_all(pointers));
        }
    };
    for (int round = 0; round < 4; ++round) play();
    EXPECT_GE(widest, 12U);
    const std::size_t calls = heap.calls;
    play();
    EXPECT_EQ(heap.calls, calls);
}

TEST(SolidMany, BadListsAreNamedAndChangeNothing) {
    const Solid solid = solid_of(wall(), 12);
    Carving one = must(Carving::create(solid));
    Carving other = must(Carving::create(solid));
    must(one.set_progress(0.5));
    const std::array both{&one, &other};
    std::array<Update, 3> three;
    EXPECT_TRUE(fails(update_all(std::array{&one, &other, &one}), ErrorCode::invalid_argument,
                      "carving 2 is in the list twice"));
    EXPECT_TRUE(
        fails(update_all(std::array<Carving*, 2>{&one}), ErrorCode::invalid_argument, "carving 1 is null"));
    EXPECT_TRUE(fails(update_all(both, three), ErrorCode::invalid_argument, "room for 3 updates"));
    EXPECT_TRUE(fails(update_all(both, {}, std::array<UpdateOptions, 3>{}), ErrorCode::invalid_argument,
                      "3 options"));
    EXPECT_TRUE(fails(update_all(both, {}, std::array{UpdateOptions{}, UpdateOptions{.crumb_volume = -1}}),
                      ErrorCode::invalid_argument, "for carving 1, the crumb volume is negative"));
    Carving moved = must(Carving::create(solid));
    const std::array stale{&one, &moved};
    other = std::move(moved);
    EXPECT_TRUE(fails(update_all(stale), ErrorCode::invalid_argument, "moved from"));
    EXPECT_TRUE(one.draws_source());
    must(update_all({}));
    must(update_all(both));
    EXPECT_FALSE(one.draws_source());
}

TEST(SolidMany, AfterAnyRefusedAllocationEachIsUpdatedOrStillPending) {
    const Solid solid = solid_of(wall(), 10);
    const std::vector expected = plain::bytes_of(eroded(solid, {}, 0.4));
    std::size_t partial = 0;
    for (std::size_t refused = 0;; ++refused) {
        TestHeap heap;
        std::vector<Carving> carvings;
        for (int i = 0; i < 3; ++i)
            must(carvings.emplace_back(must(Carving::create(solid, {}, {.resources = heap.resources()})))
                     .set_progress(0.4));
        heap.refuse_call = heap.calls + refused;
        std::array<Update, 3> updates;
        const Result<void> result = update_all(pointers_to(carvings), updates);
        if (result) break;
        ASSERT_TRUE(fails(result, ErrorCode::out_of_memory, ""));
        for (std::size_t i = 0; i < 3; ++i) ASSERT_EQ(updates[i].tiles().empty(), carvings[i].draws_source());
        partial += updates[0].tiles().empty() ? 0U : 1U;
        must(update_all(pointers_to(carvings)));
        for (const Carving& carving : carvings) ASSERT_TRUE(plain::bytes_of(carving) == expected);
    }
    EXPECT_GT(partial, 0U);
}

}  // namespace
