// Progress is the share of the volume that is gone, lowest scores first.
#include "tests/solid/invariants.hpp"

namespace {

using namespace mordant;
using namespace support;

TEST(SolidProgress, IsTheShareOfTheVolumeWithinOnePercent) {
    for (std::uint32_t seed = 0; seed < 24; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        Mesh mesh = seed == 0 ? wall() : heap(random);
        if (seed == 1) mesh = tilted(box({0, 0, 0}, {9, 7, 0.01F}), random);
        const Solid solid = solid_of(mesh, random.between(2, 30));
        const Shares shares(mesh, solid);
        const double whole = shares.enclosed(must(must(Carving::create(solid)).to_mesh()).whole());
        EXPECT_NEAR(solid.volume(), whole, 1e-6 * whole);
        const std::vector<Source> sources = random_sources(random, seed % 3);
        Pattern pattern = pattern_for(random, solid.cell(), random.between(0.3, 12));
        pattern.sources = sources;
        Carving carving = must(Carving::create(solid, pattern));
        for (const double progress : {0.004, random.between(0, 1), 0.5, 0.995}) {
            must(carving.set_progress(progress));
            must(carving.update());
            EXPECT_NEAR(1 - shares.enclosed(must(carving.to_mesh()).whole()) / whole, progress, 0.01);
        }
    }
}

TEST(SolidProgress, ANewPatternKeepsTheDamageAndThenActsAsIfItHadBeenTheFirst) {
    const Solid solid = solid_of(wall(), 24);
    const std::array wound{Source::point({3, 1, 0})};
    const Pattern later{.seed = 9, .sources = wound};
    Carving changed = eroded(solid, {.seed = 2}, 0.4);
    Carving fresh = must(Carving::create(solid, later, {.through_material = true}));
    EXPECT_TRUE(fails(changed.set_pattern(later), ErrorCode::wrong_state, "progress at 0"));
    must(changed.set_progress(0));
    EXPECT_TRUE(fails(changed.set_pattern(later), ErrorCode::wrong_state, "progress at 0"));
    for (Carving* each : {&changed, &fresh}) {
        must(each->carve({.from = {-2, 0, 0}, .radius = 2}));
        must(each->update());
    }
    const std::uint64_t before = changed.hash();
    EXPECT_FALSE(changed.set_pattern({.octaves = 0}));
    EXPECT_EQ(changed.hash(), before);

    must(changed.set_pattern(later, true));
    for (Carving* each : {&changed, &fresh}) {
        must(each->set_progress(0.3));
        must(each->update());
    }
    EXPECT_EQ(changed.hash(), fresh.hash());
    EXPECT_EQ(plain::bytes_of(changed), plain::bytes_of(fresh));
    EXPECT_EQ(to_vector(must(changed.save())), to_vector(must(fresh.save())));
}

/// Rays through a box are of equal length, which a regular spacing of the samples beats against in this heap.
TEST(SolidProgress, HoldsWhereSamplesCouldFallIntoStep) {
    Random random(9004);
    const Mesh mesh = heap(random);
    const Solid solid = solid_of(mesh, random.between(1, 36));
    const Pattern pattern = pattern_for(random, solid.cell(), random.between(0.3, 10));
    EXPECT_NEAR(eroded(solid, pattern, 0.74).volume() / solid.volume(), 0.26, 0.005);
}

TEST(SolidProgress, HoldsForAThinPlateAtAnyAngleInOneCell) {
    Random random(1);
    for (int i = 0; i < 100; ++i) {
        const Solid solid = solid_of(tilted(box({0, 0, 0}, {8, 6, 1e-3F}), random), 1);
        ASSERT_NEAR(eroded(solid, {.bias = random.point(1)}, 0.7).volume() / solid.volume(), 0.3, 0.005);
    }
}

TEST(SolidProgress, HoldsForManyPartsThatAreAlike) {
    Mesh shells;
    Mesh crumbs;
    for (int i = 0; i < 200; ++i) {
        const Eigen::Vector3f half = Eigen::Vector3f::Constant(1 + 0.001F * static_cast<float>(i));
        append(shells, i % 2 == 0 ? inside_out(box(-half, half)) : box(-half, half));
        const Eigen::Vector3f at = Eigen::Vector3i{i % 6, i / 6 % 6, i / 36}.cast<float>();
        append(crumbs, box(at, at + Eigen::Vector3f::Constant(0.1F)));
    }
    for (const Mesh& mesh : {shells, crumbs}) {
        const Solid solid = solid_of(mesh, 4);
        for (const double progress : {0.2, 0.4, 0.7})
            EXPECT_NEAR(1 - eroded(solid, {.noise_scale = 2.4}, progress).volume() / solid.volume(), progress,
                        0.01);
    }
}

/// An axis-aligned front through an axis-aligned wall is where evenly spaced samples would go in steps.
TEST(SolidProgress, APlainBiasMovesAFlatFront) {
    const Solid solid = solid_of(wall(), 20);
    for (int axis = 0; axis < 3; ++axis) {
        const Eigen::Vector3f half{6, 4, 0.6F};
        for (const double progress : {0.1, 0.37, 0.8}) {
            const auto left = plain::bounds(
                faces_of(eroded(solid, {.noise_scale = 0, .bias = Eigen::Vector3f::Unit(axis)}, progress)));
            EXPECT_NEAR(left.min()[axis] / half[axis], 2 * progress - 1, 0.02);
            EXPECT_EQ(left.max()[axis], half[axis]);
        }
    }
}

/// Sampling finds the threshold, and then each sample that is clearly on one side of it must agree.
TEST(SolidProgress, EveryFieldOfThePatternScoresAsItDoesForFaces) {
    const Mesh mesh = box({-3, -2, -1}, {3, 2, 1});
    const Solid solid = solid_of(mesh, 48);
    const std::array sources{Source::point({2, 1, 0}), Source::segment({-3, -2, 0}, {-1, 0, 0}, 0.5F)};
    const plain::Rays rays(plain::bounds(plain::faces_of(mesh.view())), {0.2, 0.3, 1}, 60);
    const auto through_source = rays.cross(plain::faces_of(mesh.view()));
    for (const Pattern& pattern :
         {Pattern{.seed = 7, .noise_scale = 0.5}, Pattern{.bias = {0.1F, -0.2F, 0}, .octaves = 2},
          Pattern{.noise_scale = 0.5, .through = {1, 0, 1}}, Pattern{.sources = sources, .spread = 3},
          Pattern{.noise_offset = {0.4, 10.2, 3.3}}}) {
        const auto through_carving = rays.cross(faces_of(eroded(solid, pattern, 0.4)));
        std::vector<Eigen::Vector3f> points;
        std::vector<bool> is_left;
        for (std::size_t ray = 0; ray < through_source.size(); ++ray) {
            for (int step = 0; step < 60; ++step) {
                const double depth = step * rays.spacing();
                if (plain::Rays::winding(through_source[ray], depth) == 0) continue;
                points.emplace_back(rays.point(ray, depth).cast<float>());
                is_left.push_back(plain::Rays::winding(through_carving[ray], depth) != 0);
            }
        }
        const std::vector<double> ranks = must(order(points, pattern));
        std::size_t wrong = 0;
        for (std::size_t i = 0; i < ranks.size(); ++i)
            wrong += std::abs(ranks[i] - 0.4) > 0.04 && is_left[i] != (ranks[i] > 0.4) ? 1U : 0U;
        EXPECT_GT(ranks.size(), 10'000U);
        EXPECT_EQ(wrong, 0U);
    }
}

TEST(SolidProgress, NothingIsDrawnAtOneAndTheSourceIsBackAtZero) {
    Random random(1);
    const Mesh mesh = heap(random);
    const Solid solid = solid_of(mesh, 30);
    Carving carving = eroded(solid, {}, 0.5);
    for (const double all : {1.0, 7.0}) {
        must(carving.set_progress(all));
        must(carving.update());
        EXPECT_EQ(carving.progress(), 1);
        EXPECT_EQ(carving.volume(), 0);
        EXPECT_THAT(faces_of(carving), testing::IsEmpty());
        EXPECT_THAT(must(carving.batch()).draws, testing::IsEmpty());
    }
    must(carving.set_progress(0));
    must(carving.update());
    EXPECT_EQ(carving.volume(), solid.volume());
    EXPECT_EQ(faces_of(carving), plain::faces_of(mesh.view()));
}

TEST(SolidProgress, PastEitherEndIsThatEnd) {
    const Solid solid = solid_of(wall(), 16);
    for (const double progress : {-0.02, -infinity, 1.02, infinity}) {
        Carving carving = eroded(solid, {}, 0.5);
        must(carving.set_progress(progress));
        must(carving.update());
        EXPECT_EQ(carving.progress(), progress < 0 ? 0 : 1);
        EXPECT_EQ(carving.volume(), progress < 0 ? solid.volume() : 0);
    }
}

TEST(SolidProgress, TiedScoresStillGiveTheirShare) {
    const std::vector anchors = floor_faces(wall());
    const Mesh sheet = grid(8, 6);
    const std::array across{Source::plane({0, 0, -3}, {0, 0, 1})};
    for (const double progress : {0.05, 0.5, 0.9}) {
        for (const Pattern& pattern : {Pattern{.noise_scale = 0}, Pattern{.seed = 3, .noise_scale = 1e-8}}) {
            for (const Solid& solid : {solid_of(wall(), 16), solid_of(wall(), 24, {.anchors = anchors})})
                EXPECT_NEAR(1 - eroded(solid, pattern, progress).volume() / solid.volume(), progress, 0.01);
        }
        // These have a slope, but none along the sheet.
        for (const Pattern& pattern :
             {Pattern{.noise_scale = 0}, Pattern{.noise_scale = 0, .bias = {0, 0, 1}},
              Pattern{.noise_scale = 0, .sources = across}})
            EXPECT_NEAR(1 - plain::area(faces_of(eroded(solid_of(sheet, 32), pattern, progress))) / 48,
                        progress, 0.01);
    }
}

Mesh banner_on_a_bracket() {
    return joined({grid(3, 8), box({1.3F, 7.8F, -0.2F}, {1.7F, 8.2F, 0.1F})});
}

TEST(SolidProgress, ASheetGoesByItsAreaAndTheSolidBesideItByItsVolume) {
    const Mesh mesh = banner_on_a_bracket();
    const Solid solid = solid_of(mesh, 40);
    for (const Pattern& pattern : {Pattern{.seed = 2}, Pattern{.noise_scale = 1, .bias = {0, -0.5F, 0}}}) {
        Carving carving = must(Carving::create(solid, pattern));
        double before = 0;
        for (const double progress : {0.05, 0.5, 0.95}) {
            must(carving.set_progress(progress));
            const double taken = must(carving.update({.max_embers = 8})).embers().area;
            EXPECT_NEAR(1 - plain::area(faces_of(carving, 0)) / 24, progress, 0.01);
            EXPECT_NEAR(1 - carving.volume() / solid.volume(), progress, 0.01);
            EXPECT_NEAR(taken / 24, progress - std::exchange(before, progress), 0.04);
            EXPECT_TRUE(is_faithful(mesh, carving));
        }
    }
}

TEST(SolidProgress, ASheetThatIsSetInASolidGoesWithIt) {
    // The first is a decal, and the second hangs in front of the wall.
    for (const float z : {0.601F, 0.7F}) {
        const Solid solid = solid_of(joined({wall(), moved(grid(2, 2), {0, 1, z})}), 32);
        const auto share_left = [&](double progress) {
            return plain::area(faces_of(eroded(solid, {.noise_scale = 0, .bias = {0, 1, 0}}, progress), 1)) /
                   4;
        };
        EXPECT_NEAR(share_left(0.5), z < 0.7F ? 1 : 0.5, 0.02);
        EXPECT_NEAR(share_left(0.9), z < 0.7F ? 0 : 0.1, 0.02);
    }
}

TEST(SolidProgress, WhatFallsOfASheetAndASolidIsAllThatLeavesThem) {
    const Mesh mesh = joined({wall(), moved(grid(10, 9), {-5, -3, 0.58F})});
    const Solid anchored = solid_of(mesh, 32, {.anchors = floor_faces(mesh)});
    for (int seed = 0; seed < 6; ++seed) {
        const Pattern pattern{.seed = seed, .noise_scale = 0.6, .bias = {0, 0, 0.3F}};
        Carving carving = eroded(anchored, pattern, 0.4);
        const auto left = [&] { return std::pair{carving.volume(), plain::area(faces_of(carving, 1))}; };
        const Brush cut = Brush::capsule({-9, -1, 0}, {9, -1, 0}, 1.2F);
        must(carving.carve(cut));
        EXPECT_FALSE(must(carving.update()).debris().empty());
        const std::pair fallen = left();
        // The falls are damage now, so the same again must find nothing to drop and nothing to show.
        carving = must(Carving::load(anchored, must(carving.save())));
        EXPECT_TRUE(must(carving.update()).debris().empty());
        EXPECT_EQ(left(), fallen);
        EXPECT_LT(plain::bounds(faces_of(carving)).max().y(), -1);
    }
}

TEST(SolidProgress, SheetsAloneGoByArea) {
    Random random(2);
    const Mesh mesh = joined({unwelded_grid(random, 9, 6), moved(grid(2, 2), {0, 0, 3})});
    const Solid solid = solid_of(mesh, 24);
    const double whole = plain::area(plain::faces_of(mesh.view()));
    for (const double progress : {0.1, 0.5, 0.9}) {
        const Carving carving = eroded(solid, {.noise_scale = 0.5}, progress);
        EXPECT_NEAR(1 - plain::area(faces_of(carving)) / whole, progress, 0.01);
        EXPECT_THAT(faces_of(carving, solid.inside_submesh()), testing::IsEmpty());
        EXPECT_EQ(carving.volume(), 0);
        EXPECT_TRUE(is_faithful(mesh, carving));
    }
}

TEST(SolidProgress, ALargeBiasFarFromTheOriginKeepsItsShares) {
    const Solid solid = solid_of(moved(wall(), {0, 20'000, 0}), 24);
    EXPECT_NEAR(eroded(solid, {.bias = {0, 50, 0}}, 0.3).volume() / solid.volume(), 0.7, 0.01);
}

}  // namespace
