// What is too thin for its load breaks.
#include "tests/solid/statics.hpp"
#include "tests/support/hosts.hpp"
#include "tests/support/topology.hpp"

namespace {

using namespace mordant;
using namespace support;

/// With some damage, as of an update.
Carving struck(const Solid& solid, std::initializer_list<Brush> brushes) {
    Carving carving = must(Carving::create(solid));
    for (const Brush& brush : brushes) must(carving.carve(brush));
    must(carving.update());
    return carving;
}

std::vector<double> strains_of(const Carving& carving, const Mesh& mesh) {
    std::vector<double> strains{carving.greatest_strain().value};
    Random random(5);
    const Eigen::AlignedBox3f box = plain::bounds(plain::faces_of(mesh.view())).cast<float>();
    for (int i = 0; i < 300; ++i)
        strains.push_back(carving.strain_at(box.center() + random.point(0.5).cwiseProduct(box.sizes())));
    return strains;
}

TEST(SolidLoad, EachStandsAtTwiceTheStrengthThatStaticsNeedsAndFallsAtHalf) {
    for (const Structure& structure : all_structures()) {
        for (const double cell : {0.37, 0.2}) {
            SCOPED_TRACE(structure.name + " at " + std::to_string(cell));
            Carving strong = structure.damaged(structure.solid(cell, 2 * structure.needs));
            EXPECT_EQ(settle(strong).fallen, 0);
            const auto [weakest, strain] = strong.greatest_strain();
            EXPECT_THAT(strain, testing::AllOf(testing::Gt(0.25), testing::Lt(1)));
            EXPECT_TRUE(structure.weak.contains(weakest)) << weakest.transpose();
            EXPECT_EQ(strong.strain_at(weakest), strain);

            Carving weak = structure.damaged(structure.solid(cell, structure.needs / 2));
            const Collapse collapse = settle(weak);
            EXPECT_NEAR(collapse.largest, structure.falls, 0.07 * structure.falls);
            EXPECT_NEAR(weak.volume() + collapse.fallen, strong.volume(), 1e-6);
            EXPECT_TRUE(is_closed(weak));
        }
    }
}

TEST(SolidLoad, AFineLatticeGivesTheSameStatics) {
    for (const Structure& structure : {neck_under_block(), slab_on_legs({0})}) {
        const Solid solid = structure.solid(0.1, 2 * structure.needs);
        Carving carving = structure.damaged(solid);
        EXPECT_EQ(settle(carving).fallen, 0);
        EXPECT_GT(carving.greatest_strain().value, 0.25);
    }
}

TEST(SolidLoad, ASlabLosesItsLegsOneAtATime) {
    for (const double cell : {0.37, 0.2}) {
        const Structure slab = slab_on_legs({0, 3, 1});
        Carving carving = must(Carving::create(slab.solid(cell, 120)));
        EXPECT_THAT(carving.greatest_strain().value * 120 / slab_on_legs({}).needs,
                    testing::AllOf(testing::Gt(0.5), testing::Lt(2)));
        for (std::size_t lost = 0; lost < 3; ++lost) {
            must(carving.carve(slab.damage[lost]));
            EXPECT_EQ(settle(carving).largest > 100, lost == 2);
        }
    }
}

TEST(SolidLoad, LegsShareByTheirAreas) {
    // The thick one has three times the area, and the weight lies where that puts the centre of both.
    const Mesh mesh =
        joined({box({-4.5F, 0, -0.5F}, {-3.5F, 4, 0.5F}), box({0.5F, 0, -1.5F}, {1.5F, 4, 1.5F}),
                box({-5.25F, 4, -1.5F}, {4.75F, 12, 1.5F})});
    for (const double cell : {0.33, 0.22}) {
        const Carving carving =
            must(Carving::create(Structure{{}, mesh, floor_level, {}, 0, 0, {}}.solid(cell, 400)));
        for (const float x : {-4.0F, 1.0F})
            EXPECT_NEAR(carving.strain_at({x, 2, 0}) * 400 / (240.0 / 4 + 2), 1.25, 0.5) << cell << " " << x;
    }
}

TEST(SolidLoad, AnUndercutTowerIsLeftWithNothingUnderItsCentreOrBeyond) {
    for (const float depth : {2.6F, 1.3F}) {
        for (const double cell : {0.37, 0.2}) {
            const Structure tower = undercut_tower(depth);
            Carving carving = tower.damaged(tower.solid(cell, tower.needs * 0.6));
            const Collapse collapse = settle(carving);
            // The last of the neck is the top of the stump, and the tower turns about that.
            const Tile stump = must(carving.to_mesh()).whole();
            const auto height_at = [&](float x) {
                float most = 0;
                for (const float z : {-1.5F, -0.5F, 0.5F, 1.5F})
                    most = std::max(
                        most,
                        must(carving.raycast({{x, 9, z}, {0, -1, 0}})).value_or(SolidHit{}).position.y());
                return most;
            };
            EXPECT_GT(collapse.largest, 200);
            for (const float beyond : {0.0F, 0.7F, 1.4F})
                EXPECT_LT(height_at(collapse.centre.x() + beyond), stump.high.y() - cell / 4)
                    << depth << " " << cell;
        }
    }
}

TEST(SolidLoad, NothingBreaksWhileItIsUndamaged) {
    Random random(3);
    for (const double strength : {1e-300, 0.01, 3.0, 1e300}) {
        for (const Mesh& mesh : {slab_on_legs({}).mesh, heap(random), village(2)}) {
            const Matter matter{.strength = strength};
            const Solid solid =
                solid_of(mesh, 30, {.anchors = low_faces(mesh, 0.01F), .matter = {&matter, 1}});
            Carving carving = must(Carving::create(solid));
            EXPECT_THAT(must(carving.update()).tiles(), testing::IsEmpty());
            EXPECT_LT(carving.memory(), 2048U);
            const std::vector at_rest = strains_of(carving, mesh);
            EXPECT_LT(at_rest[0], 0.67);

            // Nor once it is whole again.
            must(carving.set_progress(1));
            settle(carving);
            must(carving.set_progress(0));
            EXPECT_EQ(settle(carving).fallen, 0);
            EXPECT_EQ(carving.volume(), solid.volume());
            EXPECT_EQ(strains_of(carving, mesh), at_rest);
        }
    }
}

TEST(SolidLoad, WhatIsTooWeakAtRestTakesAScratchAndBreaksWhenItsLoadHasGrown) {
    const Structure column = neck_under_block();
    const Solid solid = column.solid(0.25, 0.01);
    Carving scratched = struck(solid, {Brush::ball({2.2F, 5, 0}, 0.5F)});
    EXPECT_LT(settle(scratched).fallen, 1);
    Carving necked = column.damaged(solid);
    EXPECT_GT(settle(necked).largest, 100);
}

TEST(SolidLoad, EndlessStrengthChangesNothingAndTakesNoMemory) {
    const Structure column = neck_under_block();
    const Solid plain = must(Solid::build(column.mesh.view(), {.cell = 0.25, .anchor_box = column.ground}));
    const Solid endless = column.solid(0.25, infinity);
    EXPECT_EQ(endless.memory(), plain.memory());
    Carving first = column.damaged(plain);
    Carving second = column.damaged(endless);
    EXPECT_EQ(settle(first).fallen + settle(second).fallen, 0);
    EXPECT_EQ(std::tuple(first.hash(), first.memory(), plain::bytes_of(first)),
              std::tuple(second.hash(), second.memory(), plain::bytes_of(second)));
    EXPECT_EQ(second.greatest_strain().value + second.strain_at({0, 2, 0}), 0);
}

TEST(SolidLoad, OnlyWhatAnchorsHoldIsUnderLoad) {
    const Structure column = neck_under_block();
    const Matter weak{.strength = 20};
    Carving floating =
        column.damaged(must(Solid::build(column.mesh.view(), {.cell = 0.3, .matter = {&weak, 1}})));
    EXPECT_EQ(settle(floating).fallen, 0);
    Carving loose = must(Carving::create(column.solid(0.3, 20), {}, {.is_loose = true}));
    for (const Brush& brush : column.damage) must(loose.carve(brush));
    EXPECT_EQ(settle(loose).fallen + loose.greatest_strain().value, 0);
}

TEST(SolidLoad, WeightPullsTheWayThatIsDownAndFollowsDensity) {
    const Structure beam = notched_cantilever();
    const Matter matter{.strength = 1e5};
    const auto strain = [&](const Eigen::Vector3f& down) {
        Carving carving = beam.damaged(must(
            Solid::build(beam.mesh.view(),
                         {.cell = 0.25, .anchor_box = beam.ground, .matter = {&matter, 1}, .down = down})));
        must(carving.update());
        return carving.greatest_strain().value * 1e5;
    };
    // On its side, the notch has Z = 0.8 × 2² / 6.
    EXPECT_NEAR(strain({0, 0, -9.8F}) / strain({0, -1, 0}), 0.45, 0.1);

    const Mesh mesh = joined({box({-0.5F, 0, -0.5F}, {0.5F, 4, 0.5F}), box({-2, 4, -2}, {2, 6, 2})});
    for (const double density : {1.0, 5.0}) {
        const std::array two{Matter{.density = 2, .strength = 1000}, Matter{.density = density}};
        const Carving carving = must(Carving::create(standing(mesh, 0.25, {.matter = two})));
        EXPECT_NEAR(carving.strain_at({0, 2, 0}) * 2000 / (32 * density + 4), 1.1, 0.25);
    }
}

TEST(SolidLoad, ABarThatCannotBreakCarriesWhatPlasterCannot) {
    Structure column = neck_under_block();
    column.mesh = joined({column.mesh, box({-0.3F, 0, -0.3F}, {0.3F, 9, 0.3F})});
    for (const double steel : {infinity, 2000.0, 40.0}) {
        const std::array matter{Matter{.strength = 30}, Matter{.strength = steel}};
        Carving carving = column.damaged(standing(column.mesh, 0.2, {.matter = matter}));
        EXPECT_EQ(settle(carving).largest > 100, steel == 40) << steel;
    }
}

TEST(SolidLoad, ASliverThatNoProbeFindsStillBreaks) {
    const Structure column = neck_under_block();
    for (const float left : {0.3F, 0.1F, 0.03F}) {
        Carving carving = must(Carving::create(column.solid(0.25, 1000)));
        const std::array planes{Plane{{2 - left, 0, 2}, {1, 0, 1}}, Plane{{0, 1, 0}, {0, -1, 0}},
                                Plane{{0, 2.5F, 0}, {0, 1, 0}}};
        must(carving.carve(Brush::convex(planes)));
        EXPECT_GT(settle(carving).largest, 100) << left;
    }
}

TEST(SolidLoad, ASliverThatCarriesNothingIsNotTheWeakestPlace) {
    const Mesh balcony = joined({box({-3, 0, -2}, {0, 8, 2}), box({0, 5, -1}, {6, 6.5F, 1})});
    const auto needs = [&](double strength) {
        const Solid solid = Structure{{}, balcony, floor_level, {}, 0, 0, {}}.solid(0.25, strength);
        return struck(solid, {Brush::ball({1, 7.6F, 0}, 2)}).greatest_strain().value * strength;
    };
    for (const double strength : {1000.0, 1200.0, 1e5}) EXPECT_NEAR(needs(strength) / needs(700), 1, 0.05);
}

TEST(SolidLoad, HealingInTimeSavesIt) {
    const Structure slab = slab_on_legs({0});
    Carving carving = slab.damaged(slab.solid(0.3, slab.needs * 0.9));
    must(carving.update());
    ASSERT_TRUE(carving.is_collapsing());
    must(carving.heal(Brush::ball({0, 0, 0}, 99)));
    EXPECT_EQ(settle(carving).fallen, 0);
    EXPECT_EQ(carving.volume(), carving.solid().volume());
}

TEST(SolidLoad, ASnapshotInTheMiddleOfACollapseGoesOnToTheSameEnd) {
    const Structure slab = slab_on_legs({0});
    const Solid solid = slab.solid(0.3, slab.needs / 2);
    Carving carving = slab.damaged(solid);
    std::vector<Carving> copies;
    do {
        copies.push_back(must(Carving::load(solid, must(carving.save()), with_threads(3))));
        EXPECT_EQ(copies.back().is_collapsing(), carving.is_collapsing());
        const Update update = must(carving.update());
        for (Carving& copy : copies) {
            const std::span debris = must(copy.update()).debris();
            ASSERT_EQ(debris.size(), update.debris().size());
            for (std::size_t i = 0; i < debris.size(); ++i)
                EXPECT_EQ(plain::bytes_of(debris[i].whole()), plain::bytes_of(update.debris()[i].whole()));
            EXPECT_EQ(std::pair(copy.hash(), strains_of(copy, slab.mesh)),
                      std::pair(carving.hash(), strains_of(carving, slab.mesh)));
        }
    } while (carving.is_collapsing());
    EXPECT_GT(copies.size(), 1U);
}

TEST(SolidLoad, WhatBrokeRoundACavityIsSaved) {
    Structure column = neck_under_block();
    column.mesh = joined({column.mesh, inside_out(box({-1, 5, -1}, {1, 8, 1}))});
    const Solid solid = column.solid(0.4, 3);
    for (const double seed : {0, 1, 2}) {
        Carving carving = must(Carving::create(solid, {.seed = seed, .noise_scale = 0.8}));
        must(carving.set_progress(0.5));
        EXPECT_GT(settle(carving).fallen, 1);
        const Carving loaded = must(Carving::load(solid, must(carving.save())));
        EXPECT_EQ(std::pair(loaded.hash(), loaded.volume()), std::pair(carving.hash(), carving.volume()));
    }
}

TEST(SolidLoad, UnderAnyEditsItEndsAndFollowsFromTheStateAlone) {
    int collapses = 0;
    for (std::uint32_t seed = 0; seed < 8; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        const Mesh mesh = seed % 4 == 0 ? village(2) : heap(random);
        std::vector<Matter> matter(mesh.submeshes.size());
        for (std::uint32_t i = 0; i < matter.size(); ++i)
            matter[i] = {1.0 + i % 3, 1.0 + i % 2, (i + seed) % 5 == 4 ? infinity : 2.0 + 5 * i, i % 2};
        const Solid solid = solid_of(mesh, 28, {.anchors = low_faces(mesh, 0.01F), .matter = matter});
        Carving carving = must(Carving::create(solid, pattern_for(random, solid.cell())));
        std::vector edits = random_edits(random, mesh, solid.cell(), 5);
        for (const Edit& cut : random_cuts(random, mesh, solid.cell(), 2))
            edits.insert(edits.begin() + 2, cut);
        for (const Edit& edit : edits) {
            must(edit.apply(carving));
            for (const Debris& piece : must(carving.update()).debris())
                EXPECT_TRUE(is_watertight(piece.view()));
            collapses += carving.is_collapsing() ? 1 : 0;
            Carving copy = must(Carving::load(solid, must(carving.save())));
            ASSERT_EQ(strains_of(copy, mesh), strains_of(carving, mesh));
            if (!carving.is_collapsing()) continue;
            EXPECT_EQ(settle(copy).updates, settle(carving).updates);
            EXPECT_EQ(copy.hash(), carving.hash());
        }
        EXPECT_TRUE(is_closed(carving));
    }
    EXPECT_GT(collapses, 3);
}

TEST(SolidLoad, EachAllocationMayFailAndChangesNothing) {
    const Structure slab = slab_on_legs({0});
    Carving expected = slab.damaged(slab.solid(0.8, slab.needs / 2));
    EXPECT_GT(settle(expected).largest, 100);
    refuse_each_allocation([&](const Resources& resources) -> Result<void> {
        const Matter matter{.strength = slab.needs / 2};
        auto carving =
            Solid::build(
                slab.mesh.view(),
                {.cell = 0.8, .anchor_box = slab.ground, .resources = resources, .matter = {&matter, 1}})
                .and_then(
                    [&](const Solid& solid) { return Carving::create(solid, {}, {.resources = resources}); });
        if (!carving) return tl::unexpected{carving.error()};
        Result<void> outcome = carving->carve(slab.damage[0]);
        if (!outcome) return outcome;
        do {
            const std::tuple before{carving->hash(), carving->greatest_strain().value,
                                    carving->strain_at({2, 1, -2})};
            const auto update = carving->update();
            if (update) continue;
            outcome = tl::unexpected{update.error()};
            EXPECT_EQ((std::tuple{carving->hash(), carving->greatest_strain().value,
                                  carving->strain_at({2, 1, -2})}),
                      before);
            must(carving->update());
        } while (carving->is_collapsing());
        EXPECT_EQ(carving->hash(), expected.hash());
        return outcome;
    });
}

TEST(SolidLoad, AWarmFrameAllocatesNothing) {
    TestHeap heap;
    const Structure column = neck_under_block();
    const Resources resources{heap.resources().allocator, with_threads(1).jobs};
    Carving carving = must(Carving::create(column.solid(0.3, 500, resources), {}, {.resources = resources}));
    std::size_t calls = 0;
    for (int frame = 0; frame < 12; ++frame) {
        if (frame == 8) calls = heap.calls;
        must(frame % 2 == 0 ? carving.carve(column.damage[0]) : carving.heal(Brush::ball({0, 0, 0}, 99)));
        must(carving.update());
    }
    EXPECT_EQ(heap.calls, calls);
}

}  // namespace
