// What falls from a solid with anchors, and what is left.
#include "tests/solid/invariants.hpp"
#include "tests/support/saved.hpp"
#include "tests/support/topology.hpp"

namespace {

using namespace mordant;
using namespace support;

/// Round a window in the wall, whose middle comes loose with the last of the four.
void cut_window(Carving& carving, std::size_t sides = 4) {
    const std::array<Eigen::Vector3f, 5> corners{
        {{-3, -2, 0}, {3, -2, 0}, {3, 2, 0}, {-3, 2, 0}, {-3, -2, 0}}};
    for (std::size_t i = 0; i < sides; ++i) must(carving.carve({corners[i], corners[i + 1], 0.9F}));
}

/// Across whatever stands near the y axis.
Brush gash_at(float height) {
    return {{-9, height, 0}, {9, height, 0}, 1};
}

TEST(SolidDebris, AWindowFallsOnceAsOneClosedPiece) {
    const Mesh mesh = wall();
    Carving carving = must(Carving::create(standing(mesh, 0.3)));
    cut_window(carving, 3);
    EXPECT_TRUE(must(carving.update()).debris().empty());
    EXPECT_TRUE(carving.contains({0, 0, 0}));

    cut_window(carving);
    const Update update = must(carving.update());
    ASSERT_EQ(update.debris().size(), 1U);
    const Debris& piece = update.debris()[0];
    EXPECT_TRUE(is_whole(piece, {mesh, carving.solid()}));
    EXPECT_NEAR(piece.volume(), 4.35 * 2.35 * 1.2, 0.3);
    EXPECT_LT(piece.centre().norm(), 0.02F);
    ASSERT_EQ(piece.view().submeshes.size(), 2U);
    EXPECT_GT(std::min(piece.view().submeshes[0].index_count, piece.view().submeshes[1].index_count), 0U);
    EXPECT_FALSE(carving.contains({0, 0, 0}));
    expect_sound(mesh, carving);
    EXPECT_TRUE(must(carving.update()).debris().empty());
}

TEST(SolidDebris, WithoutAnchorsNothingFalls) {
    Carving carving = must(Carving::create(solid_of(wall(), 48)));
    cut_window(carving);
    EXPECT_TRUE(must(carving.update()).debris().empty());
    EXPECT_TRUE(carving.contains({0, 0, 0}));
}

TEST(SolidDebris, ABoxLetsAWallWithNoBaseStandOnTheFeetOfItsSides) {
    const Mesh mesh = without_faces(wall(), floor_faces(wall())[0], 2);
    const std::vector sides = low_faces(mesh, 0);
    const Eigen::AlignedBox3f feet(Eigen::Vector3f::Constant(-float_infinity),
                                   Eigen::Vector3f(float_infinity, -4, float_infinity));
    for (const SolidOptions& options : {SolidOptions{.cell = 0.3, .anchors = sides},
                                        SolidOptions{.cell = 0.3, .anchors = sides, .anchor_box = feet},
                                        SolidOptions{.cell = 0.3, .anchor_box = feet}}) {
        Carving carving = must(Carving::create(must(Solid::build(mesh.view(), options))));
        cut_window(carving);
        EXPECT_EQ(must(carving.update()).debris().size(), options.anchor_box ? 1U : 0U);
        EXPECT_TRUE(carving.contains({5, 3, 0}));
    }
    EXPECT_TRUE(fails(Solid::build(mesh.view(), {.anchor_box = feet.translated(Eigen::Vector3f(0, -1, 0))}),
                      ErrorCode::invalid_argument, "no face reaches"));
    EXPECT_TRUE(fails(Solid::build(mesh.view(), {.anchors = sides,
                                                 .anchor_box = feet.translated(Eigen::Vector3f(0, -1, 0))}),
                      ErrorCode::invalid_argument, "no anchor face"));
    EXPECT_TRUE(fails(Solid::build(mesh.view(), {.anchors = sides, .anchor_box = Eigen::AlignedBox3f()}),
                      ErrorCode::invalid_argument, "empty"));
}

/// A 4 × 2 × 1 block on a post, which one brush takes without touching the block.
TEST(SolidDebris, ABlockHasTheMassPropertiesAndTheCornersOfItsShape) {
    const Eigen::Vector3f far{900, 0, -700};
    for (const float angle : {0.0F, 0.6F}) {
        const Eigen::AngleAxisf turn(angle, Eigen::Vector3f::UnitY());
        Mesh block = box({-2, 5.1F, -0.5F}, {2, 7.1F, 0.5F});
        for (Eigen::Vector3f& position : block.positions) position = turn * position;
        const Mesh mesh = moved(joined({box({-0.1F, 0, -0.1F}, {0.1F, 5, 0.1F}), block}), far);
        Carving carving = must(Carving::create(standing(mesh, 0.25)));
        must(carving.carve({.from = far + Eigen::Vector3f{0, 2.5F, 0}, .radius = 2.55F}));
        const Update update = must(carving.update());
        ASSERT_EQ(update.debris().size(), 1U);
        const Debris& piece = update.debris()[0];
        EXPECT_NEAR(piece.volume(), 8, 1e-3);
        EXPECT_LT((piece.centre() - far - Eigen::Vector3f{0, 6.1F, 0}).norm(), 1e-3F);
        const Eigen::Matrix3d axes = turn.cast<double>().toRotationMatrix();
        const Eigen::Matrix3d expected =
            axes * Eigen::Vector3d{5, 17, 20}.asDiagonal() * axes.transpose() * (8.0 / 12);
        EXPECT_LT((piece.inertia() - expected).norm(), 5e-3);
        EXPECT_LE(piece.hull().size(), 12U);
        for (const Eigen::Vector3f& corner : moved(block, far).positions)
            EXPECT_THAT(to_vector(piece.hull()), testing::Contains(corner));
    }
}

/// The state before its falls, on a solid that has no anchors. That takes a forged snapshot.
double volume_before_falls(const Carving& carving, const Solid& unanchored, std::span<const Edit> edits) {
    Bytes file = to_vector(must(carving.save()));
    const Buffer<std::byte> plain_file = must(must(Carving::create(unanchored)).save());
    std::copy_n(plain_file.begin() + body_start, 16, file.begin() + body_start);
    reseal(file);
    Carving twin = must(Carving::load(unanchored, file));
    for (const Edit& edit : edits) must(edit.apply(twin));
    must(twin.update());
    return twin.volume();
}

TEST(SolidDebris, WhatIsLeftPlusWhatFellIsWhatThereWas) {
    std::size_t fallen = 0;
    for (std::uint32_t seed = 0; seed < 40; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        const Mesh mesh = heap(random);
        const Solid solid = solid_of(mesh, 24, {.anchors = low_faces(mesh, 0.02F)});
        const Solid unanchored = solid_of(mesh, 24);
        Carving carving = must(Carving::create(solid, pattern_for(random, solid.cell())));
        for (int round = 0; round < 8; ++round) {
            std::vector<Edit> edits = random_edits(random, mesh, solid.cell(), 6);
            for (Edit& edit : edits) edit.kind = Edit::Kind::carve;
            const double before = volume_before_falls(carving, unanchored, edits);
            for (const Edit& edit : edits) must(edit.apply(carving));
            const Update update = must(carving.update());
            ASSERT_NEAR(carving.volume() + volume_of(update.debris()), before, 1e-6 * solid.volume());
            fallen += update.debris().size();
        }
    }
    EXPECT_GT(fallen, 60U);
}

/// A load searches everything afresh, and hides whatever is loose.
TEST(SolidDebris, UnderAnyEditsPiecesAreClosedAndNothingLooseIsDrawn) {
    std::size_t fallen = 0;
    for (std::uint32_t seed = 0; seed < 16; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        const Mesh mesh = heap(random);
        const Solid solid = solid_of(mesh, 30, {.anchors = low_faces(mesh, 0.05F)});
        Carving carving = must(Carving::create(solid, pattern_for(random, solid.cell())));
        const Shares shares(mesh, solid);
        for (const Edit& edit : random_edits(random, mesh, solid.cell(), 24)) {
            const double volume = carving.volume();
            const bool only_gives = edit.kind == Edit::Kind::heal || (edit.kind == Edit::Kind::progress &&
                                                                      edit.progress <= carving.progress());
            must(edit.apply(carving));
            const Update update = must(carving.update());
            for (const Debris& piece : update.debris()) ASSERT_TRUE(is_whole(piece, shares));
            if (only_gives)
                ASSERT_TRUE(update.debris().empty());
            else
                ASSERT_LE(carving.volume() + volume_of(update.debris()), volume + 1e-6 * solid.volume());
            fallen += update.debris().size();
            ASSERT_TRUE(plain::bytes_of(must(Carving::load(solid, must(carving.save())))) ==
                        plain::bytes_of(carving));
        }
        expect_sound(mesh, carving);
    }
    EXPECT_GT(fallen, 40U);
}

TEST(SolidDebris, ModulesThatTouchOrNearlyDoHoldEachOtherUpAndFallTogether) {
    for (const float gap : {-0.3F, 0.0F, 0.2F}) {
        const Mesh mesh = joined({box({-1, 0, -0.3F}, {1, 4, 0.3F}), box({-2, 4 + gap, -0.2F}, {2, 6, 0.2F}),
                                  box({-1.5F, 6 + gap, -0.3F}, {1.5F, 8, 0.3F})});
        Carving carving = must(Carving::create(standing(mesh, 0.25)));
        must(carving.carve({.from = {0, 7, 0}, .radius = 0.6F}));
        EXPECT_TRUE(must(carving.update()).debris().empty());
        must(carving.carve(gash_at(2)));
        const Update update = must(carving.update());
        ASSERT_EQ(update.debris().size(), 1U) << gap;
        EXPECT_NEAR(carving.volume(), 1.2, 0.05);
    }
}

TEST(SolidDebris, WhatTouchesNothingHangsOnTheNearestPlaceAndFallsWithThat) {
    const Mesh mesh = joined({box({-1, 0, -0.3F}, {1, 6, 0.3F}), moved(ball({0, 0, 0}, 1), {0, 9, 0}),
                              box({-1, 12, -0.3F}, {1, 18, 0.3F})});
    Carving carving = must(Carving::create(standing(mesh, 0.25)));
    must(carving.carve(gash_at(15)));
    EXPECT_GT(largest_of(must(carving.update()).debris()).centre().y(), 16);
    EXPECT_TRUE(carving.contains({0, 9, 0}) && carving.contains({0, 13, 0}));
    must(carving.carve(gash_at(3)));
    EXPECT_EQ(must(carving.update()).debris().size(), 1U);
    EXPECT_NEAR(carving.volume(), 2.4, 0.05);
}

/// It stands on a post, beside a wall.
TEST(SolidDebris, AShelfIsHeldOnlyByWhatIsWithinAQuarterOfACell) {
    Random random(4);
    for (int attempt = 0; attempt < 6; ++attempt) {
        for (const float gap : {-0.4F, 0.0F, 0.15F, 0.26F, 0.6F}) {
            const auto x = static_cast<float>(random.between(1, 2));
            Mesh mesh = joined(
                {box({0, 0, 0}, {x, 14, 6}), box({x + gap, 9, 1}, {9, 10.5F, 5}), box({6, 0, 2}, {8, 9, 4})});
            const Eigen::AngleAxisf turn(0.3F * static_cast<float>(attempt), Eigen::Vector3f::UnitY());
            for (Eigen::Vector3f& position : mesh.positions) position = turn * position;
            Carving carving = must(Carving::create(standing(mesh, 1)));
            must(carving.carve(Brush::ball(turn * Eigen::Vector3f{7, 4, 3}, 3)));
            must(carving.update());
            EXPECT_EQ(carving.contains(turn * Eigen::Vector3f{5, 9.7F, 3}), gap < 0.25F)
                << attempt << ' ' << gap;
        }
    }
}

/// A head comes within half a cell of the forearm, and sits on the shoulder.
TEST(SolidDebris, NothingHangsAcrossACut) {
    const Mesh mesh = joined({box({-1, 0, -1}, {1, 8, 1}), box({0.5F, 7, -0.5F}, {7, 8, 0.5F}),
                              box({-0.5F, 7.5F, -0.5F}, {0.5F, 9, 0.5F}), box({-6, 8.15F, -2}, {6, 12, 2})});
    Carving carving = must(Carving::create(standing(mesh, 0.3)));
    must(carving.carve({.from = {3, 7.5F, 0}, .radius = 1, .only = {.parts = std::array{1U}}}));
    EXPECT_NEAR(largest_of(must(carving.update()).debris()).centre().x(), 5.5, 0.1);
    EXPECT_TRUE(carving.contains({5, 10, 0}));
}

TEST(SolidDebris, KeptFacesHoldWhatTouchesThemAndNeverFall) {
    const Mesh post = box({-1, 0, -0.3F}, {1, 9, 0.3F});
    const Mesh with_a_beam = joined({post, box({-3, 9, -0.5F}, {3, 10, 0.5F})});
    Mesh with_a_lid = post;
    with_a_lid.submeshes.clear();
    const auto is_top = [&](std::uint32_t i) { return post.positions[post.indices[i]].y() == 9; };
    std::uint32_t top = 0;
    while (!(is_top(top) && is_top(top + 1) && is_top(top + 2))) top += 3;
    with_a_lid.submeshes = {{0, top}, {top, 6}, {top + 6, 30 - top}};
    for (const Mesh& mesh : {with_a_beam, with_a_lid}) {
        Carving carving = must(Carving::create(standing(mesh, 0.25, {.kept_submeshes = std::array{1U}})));
        must(carving.carve(gash_at(2)));
        EXPECT_TRUE(must(carving.update()).debris().empty());
        must(carving.carve(gash_at(7.5F)));
        const Update update = must(carving.update());
        ASSERT_EQ(update.debris().size(), 1U);
        EXPECT_EQ(update.debris()[0].view().submeshes[1].index_count, 0U);
        EXPECT_TRUE(is_watertight(update.debris()[0].view()));
        EXPECT_TRUE(carving.contains({0, 8.9F, 0}));
        EXPECT_TRUE(is_closed(carving));
    }
}

TEST(SolidDebris, OpeningsAreFilledAndSheetsFallAsSheets) {
    const Mesh post = box({-0.4F, 0, -0.4F}, {0.4F, 6, 0.4F});
    const Mesh open = joined({post, without_faces(ball({0, 7, 0}, 1.5F), 0, 50)});
    Carving carving = must(Carving::create(standing(open, 0.25)));
    must(carving.carve(gash_at(2)));
    const Update update = must(carving.update());
    ASSERT_EQ(update.debris().size(), 1U);
    EXPECT_TRUE(is_watertight(update.debris()[0].view()));
    EXPECT_NEAR(plain::volume(plain::faces_of(update.debris()[0].view())),
                carving.solid().parts()[1].volume + 3 * 0.64, 0.05);

    const Mesh flag = joined({post, moved(grid(6, 2), {0.3F, 4, 0})});
    carving = must(Carving::create(standing(flag, 0.25)));
    must(carving.carve({{2, 0, 0}, {2, 9, 0}, 0.7F}));
    const std::span rags = must(carving.update({.crumb_volume = 0.1})).debris();
    ASSERT_EQ(rags.size(), 1U);
    EXPECT_EQ(rags[0].volume(), 0);
    EXPECT_NEAR(plain::area(plain::faces_of(rags[0].view())), 2 * 3.6, 0.1);
    EXPECT_LT((rags[0].centre() - Eigen::Vector3f{4.5F, 5, 0}).norm(), 0.05F);
}

TEST(SolidDebris, CrumbsHaveTheirMeasuresAndNoMesh) {
    const Solid solid = standing(wall(), 0.3);
    std::array carvings{must(Carving::create(solid, {.noise_scale = 0.9})),
                        must(Carving::create(solid, {.noise_scale = 0.9}))};
    for (Carving& carving : carvings) must(carving.set_progress(0.6));
    const std::span all = must(carvings[0].update()).debris();
    const std::span sifted = must(carvings[1].update({.crumb_volume = 0.05})).debris();
    ASSERT_EQ(all.size(), sifted.size());
    for (std::size_t i = 0; i < all.size(); ++i) {
        EXPECT_FALSE(all[i].is_crumb());
        EXPECT_EQ(sifted[i].is_crumb(), all[i].volume() < 0.05);
        EXPECT_EQ(sifted[i].view().indices.count, sifted[i].is_crumb() ? 0 : all[i].view().indices.count);
        EXPECT_EQ(std::pair(sifted[i].volume(), sifted[i].centre()),
                  std::pair(all[i].volume(), all[i].centre()));
    }
    EXPECT_GT(std::ranges::count_if(sifted, &Debris::is_crumb), 0);
    EXPECT_FALSE(std::ranges::all_of(sifted, &Debris::is_crumb));
    EXPECT_EQ(carvings[0].hash(), carvings[1].hash());
    EXPECT_NEAR(carvings[0].volume(), 0.4 * solid.volume(), 0.01 * solid.volume());
}

/// A heavy head on thin legs, which the noise would cut early.
TEST(SolidDebris, ProgressCountsWhatFalls) {
    const Mesh mesh = joined({box({-1, 0, -0.3F}, {-0.4F, 4, 0.3F}), box({0.4F, 0, -0.3F}, {1, 4, 0.3F}),
                              ball({0, 5.5F, 0}, 2.2F)});
    const Solid solid = standing(mesh, 0.25);
    for (int seed = 0; seed < 12; ++seed) {
        const Pattern pattern{.seed = 1.0 * seed, .noise_scale = 0.7};
        Carving carving = must(Carving::create(solid, pattern));
        for (const double progress : {0.2, 0.5, 0.8}) {
            must(carving.set_progress(progress));
            must(carving.update());
            EXPECT_NEAR(carving.volume() / solid.volume(), 1 - progress, 0.09) << seed;
        }
        EXPECT_NEAR(eroded(solid, pattern, 0.5).volume() / solid.volume(), 0.5, 0.09) << seed;
    }
}

TEST(SolidDebris, ProgressTakesTheAnchorsLast) {
    const Solid solid = standing(wall(), 0.3);
    for (const float bias : {0.0F, 1.0F}) {
        const Carving carving = eroded(solid, {.bias = {0, bias, 0}}, 0.9);
        for (int step = -11; step <= 11; ++step)
            EXPECT_TRUE(carving.contains({static_cast<float>(step) / 2, -3.99F, 0}));
    }
    EXPECT_EQ(eroded(solid, {}, 1).volume(), 0);
}

TEST(SolidDebris, HealingBringsBackOnlyWhatHasSupport) {
    const Solid solid = standing(wall(), 0.3);
    Carving carving = must(Carving::create(solid));
    cut_window(carving);
    must(carving.update());
    const double volume = carving.volume();

    must(carving.heal({.radius = 0.9F}));
    EXPECT_TRUE(must(carving.update()).debris().empty());
    EXPECT_NEAR(carving.volume(), volume, 1e-9);
    EXPECT_FALSE(carving.contains({0, 0, 0}));
    must(carving.carve({.from = {0, 0.8F, 0}, .radius = 0.6F}));
    EXPECT_TRUE(must(carving.update()).debris().empty());

    must(carving.heal({{0, -0.7F, 0}, {0, -4, 0}, 0.6F}));
    EXPECT_TRUE(must(carving.update()).debris().empty());
    EXPECT_TRUE(carving.contains({0.7F, 0, 0}));

    must(carving.heal({.radius = 20}));
    must(carving.update());
    EXPECT_EQ(carving.volume(), solid.volume());
    EXPECT_EQ(carving.hash(), must(Carving::create(solid)).hash());
}

TEST(SolidDebris, WhatFellStaysAwayWhenProgressFallsButWhatOnlyErodedKnitsBack) {
    const Solid solid = standing(wall(), 0.3);
    Carving carving = must(Carving::create(solid, {.noise_scale = 0.5}));
    must(carving.set_progress(0.6));
    const double fell = volume_of(must(carving.update()).debris());
    must(carving.set_progress(0));
    must(carving.update());
    EXPECT_GT(fell, 0.05 * solid.volume());
    EXPECT_NEAR(carving.volume(), solid.volume() - fell, 0.02 * fell);

    Carving knitting = eroded(solid, {.noise_scale = 0.5}, 1);
    for (int step = 19; step >= 0; --step) {
        must(knitting.set_progress(step / 20.0));
        ASSERT_TRUE(must(knitting.update()).debris().empty());
    }
    EXPECT_EQ(knitting.volume(), solid.volume());
}

TEST(SolidDebris, AnAnchoredSolidWithNothingToErodeTakesProgress) {
    const Solid kept = standing(joined({wall()}), 1, {.kept_submeshes = std::array{0U}});
    EXPECT_EQ(eroded(kept, {}, 0.5).volume(), kept.volume());
}

TEST(SolidDebris, AnchorsThatHaveNothingToHoldByLetNothingFall) {
    const Mesh stray = joined({wall(), Mesh{{{0, -4, 0}}, {0, 0, 0}}});
    const Mesh slope{{{0, 0, 0}, {9, 0, 0}, {0, 9, 0}, {0, 0, 9}}, {0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3}};
    const Eigen::AlignedBox3f beside(Eigen::Vector3f(6, 6, 6), Eigen::Vector3f(9, 9, 9));
    for (const Solid& solid :
         {solid_of(stray, 30, {.anchors = std::array{12U}}), solid_of(slope, 30, {.anchor_box = beside})})
        EXPECT_GT(carved(solid, {}, std::array{Edit{.brush = Brush::ball({4, 0, 0}, 0.8F)}}).volume(),
                  0.9 * solid.volume());
}

TEST(SolidDebris, BadAnchorsAndCrumbVolumesAreNamed) {
    EXPECT_TRUE(fails(Solid::build(wall().view(), {.anchors = std::array{3U, 12U}}),
                      ErrorCode::index_out_of_range, "anchor face 12"));
    Carving carving = must(Carving::create(standing(wall(), 1)));
    EXPECT_TRUE(fails(carving.update({.crumb_volume = -1}), ErrorCode::invalid_argument, "crumb"));
    EXPECT_TRUE(fails(carving.update({.crumb_volume = not_a_number}), ErrorCode::not_finite, "crumb"));
}

}  // namespace
