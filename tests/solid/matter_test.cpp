// Hardness and density, and what is wrong with matter.
#include "tests/solid/statics.hpp"
#include "tests/support/topology.hpp"

namespace {

using namespace mordant;
using namespace support;

/// A wall of plaster, with a bar upright in it.
struct SolidMatter : testing::Test {
    Mesh mesh = joined({box({-3, 0, -0.6F}, {3, 5, 0.6F}), box({-0.2F, 0, -0.2F}, {0.2F, 4.5F, 0.2F})});
    std::array<Matter, 2> matter{{{}, {.hardness = 50, .density = 8, .inside = 1}}};
    Solid solid = standing(mesh, 0.2, {.matter = matter});
    Carving carving = must(Carving::create(solid, {.noise_scale = 0.8}));
    double bar_volume = 0.16 * 4.5;

    void expect_only_the_bar() const {
        const CarvedMesh left = must(carving.to_mesh());
        ASSERT_EQ(left.whole().draws.size(), 1U);
        EXPECT_EQ(left.whole().draws[0].submesh, 1U);
        EXPECT_TRUE(is_watertight(left.view()));
        EXPECT_NEAR(plain::volume(faces_of(carving)), bar_volume, 1e-4);
        EXPECT_NEAR(carving.volume(), bar_volume, 0.05 * bar_volume);
    }
};

int uses_to_open(double hardness, float strength, float radius) {
    const Matter matter{.hardness = hardness};
    Carving carving =
        must(Carving::create(must(Solid::build(wall().view(), {.cell = 0.4, .matter = {&matter, 1}}))));
    for (int uses = 1; uses < 2000; ++uses) {
        must(carving.carve(Brush::ball({0, 0, 0.6F}, radius, strength)));
        if (uses > 40 && uses % 10 != 0) continue;
        must(carving.update());
        if (!carving.contains({0, 0, 0.59F})) return uses;
    }
    return 0;
}

TEST_F(SolidMatter, ABrushEatsItAsManyTimesMoreSlowlyAsItIsHard) {
    const int soft = uses_to_open(1, 0.1F, 1);
    EXPECT_NEAR(uses_to_open(10, 0.1F, 1), 10 * soft, 2 * soft);
    EXPECT_NEAR(uses_to_open(0.5, 0.1F, 1), soft / 2.0, 1);
    // However large the brush is.
    EXPECT_NEAR(uses_to_open(50, 1, 1), 40, 10);
    EXPECT_NEAR(uses_to_open(50, 1, 100), 40, 10);
    EXPECT_EQ(uses_to_open(1e6, 1, 1) + uses_to_open(infinity, 1, 1), 0);
}

TEST_F(SolidMatter, EveryShapeOfBrushLeavesTheBar) {
    const std::array planes{Plane{{0, 9, 0}, {0, 1, 0}}};
    const std::array matrices{Transform(Eigen::Translation3f(0.5F, 0, 0))};
    const std::array skins{SkinWeights{}};
    const std::array both{0U, 1U};
    for (const Brush& brush :
         {Brush::ball({0, 2, 0}, 1000), Brush::capsule({-9, 2, 0}, {9, 2, 0}, 7, 1, 0.2F),
          Brush::box({0, 2, 0}, {9, 9, 9}), Brush::cylinder({0, -1, 0}, {0, 7, 0}, 5), Brush::convex(planes),
          Brush{.radius = 20, .only = {both}}}) {
        for (const bool is_posed : {false, true}) {
            carving = must(Carving::create(solid));
            is_posed ? void(must(carving.carve(brush, {skins, matrices}))) : must(carving.carve(brush));
            must(carving.update());
            expect_only_the_bar();
        }
    }
}

TEST_F(SolidMatter, AcidEatsTheBarInTheEndAndHealingIsAsQuickAsEver) {
    for (int use = 0; use < 80; ++use) must(carving.carve(Brush::ball({0, 4.5F, 0}, 1)));
    must(carving.update());
    EXPECT_FALSE(carving.contains({0, 4.4F, 0}));
    EXPECT_GT(plain::area(faces_of(carving, solid.inside_submesh() + 1)), 0.1);
    EXPECT_TRUE(is_closed(carving));
    must(carving.heal(Brush::ball({0, 4.5F, 0}, 2)));
    EXPECT_EQ(carving.hash(), must(Carving::create(solid, {.noise_scale = 0.8})).hash());
}

TEST_F(SolidMatter, ShardsLeaveTheBarAndReachLessFarIntoHardMatter) {
    must(carving.shatter(Brush::ball({0, 2.5F, 0}, 6), 6));
    for (const Debris& piece : must(carving.update()).debris()) {
        for (const DrawRange& draw : piece.whole().draws) EXPECT_EQ(draw.submesh % 2, 0U);
    }
    expect_only_the_bar();

    const auto shattered = [](double hardness) {
        const Matter own{.hardness = hardness};
        Carving block = must(Carving::create(
            must(Solid::build(box({-4, -4, -4}, {4, 0, 4}).view(), {.cell = 0.25, .matter = {&own, 1}}))));
        must(block.shatter(Brush::box({0, 0, 0}, {4, 4, 4}), 3));
        return volume_of(must(block.update()).debris());
    };
    EXPECT_NEAR(shattered(2) / shattered(1), 1.0 / 8, 0.02);
    EXPECT_EQ(shattered(0.2), shattered(1));
}

TEST_F(SolidMatter, ABladeCanStopAtHardMatter) {
    const std::array skins{SkinWeights{}};
    const std::array matrices{Transform::Identity()};
    const Blade knife{.point = {0, 3, 0}, .normal = {0, 1, 0}, .max_hardness = 49};
    must(carving.slice(knife));
    must(carving.slice(knife, {skins, matrices}));
    EXPECT_THAT(must(carving.update()).debris(), testing::IsEmpty());
    EXPECT_TRUE(carving.draws_source());
    must(carving.slice({.point = {0, 4.8F, 0}, .normal = {0, 1, 0}, .max_hardness = 49}));
    EXPECT_NEAR(volume_of(must(carving.update()).debris()), 6 * 1.2 * 0.2, 0.05);
    for (const auto& [height, hardest] : {std::pair{3.0F, 50.0}, {1.2F, infinity}}) {
        must(carving.slice({.point = {0, height, 0}, .normal = {0, 1, 0}, .max_hardness = hardest}));
        EXPECT_NEAR(volume_of(must(carving.update()).debris()), 6 * 1.2 * 1.8, 0.1);
    }
}

TEST_F(SolidMatter, ProgressTakesItLaterAndIsStillTheShareThatIsGone) {
    for (const bool has_anchors : {false, true}) {
        carving = must(Carving::create(
            has_anchors ? solid : must(Solid::build(mesh.view(), {.cell = 0.2, .matter = matter})),
            {.noise_scale = 0.8}));
        for (const double progress : {0.3, 0.6, 0.97}) {
            must(carving.set_progress(progress));
            must(carving.update());
            EXPECT_NEAR(1 - carving.volume() / solid.volume(), progress, has_anchors ? 0.08 : 0.01);
            EXPECT_NEAR(plain::volume(faces_of(carving, 1)), bar_volume, 1e-4);
            EXPECT_TRUE(carving.contains({0, 4, 0}) && is_closed(carving));
        }
        must(carving.set_progress(1));
        must(carving.update());
        EXPECT_THAT(faces_of(carving), testing::IsEmpty());
    }
    // A little harder is a little later.
    const Mesh two = joined({box({0, 0, 0}, {4, 4, 4}), box({5, 0, 0}, {9, 4, 4})});
    const std::array unlike{Matter{.hardness = 10}, Matter{.hardness = 20}};
    const Carving half =
        eroded(must(Solid::build(two.view(), {.cell = 0.25, .matter = unlike})), {.noise_scale = 1.3}, 0.5);
    EXPECT_THAT(plain::area(faces_of(half, 1)) / plain::area(faces_of(half, 0)),
                testing::AllOf(testing::Gt(1.5), testing::Lt(10)));
}

TEST_F(SolidMatter, MassFollowsDensityAndCrumbsGoByVolume) {
    EXPECT_NEAR(must(carving.rigid_shape()).mass(), 36 + 7 * bar_volume, 0.3);
    const Mesh two = joined({box({0, 0, 0}, {2, 2, 2}), box({2.001F, 0, 0}, {4.001F, 2, 2})});
    const std::array unlike{Matter{.density = 1000}, Matter{.density = 3000}};
    carving = must(Carving::create(standing(two, 0.25, {.matter = unlike})));
    must(carving.slice({{0, 1, 0}, {0, 1, 0}}));
    const Debris top = must(carving.update({.crumb_volume = 7.9})).debris()[0];
    EXPECT_NEAR(top.volume(), 8, 0.02);
    EXPECT_NEAR(top.mass(), 16'000, 50);
    EXPECT_NEAR(top.centre().x(), 2.5, 0.01);
    EXPECT_NEAR(top.inertia()(0, 0), 16'000 * 5.0 / 12, 100);
    EXPECT_NEAR(must(must(top.carving()).rigid_shape()).mass(), top.mass(), 1);
    must(carving.slice({{0, 0.5F, 0}, {0, 1, 0}}));
    EXPECT_TRUE(must(carving.update({.crumb_volume = 4.1})).debris()[0].is_crumb());
}

TEST_F(SolidMatter, AChoiceGivesAPartItsOwnAndLeavesItsKind) {
    mesh = joined({mesh, moved(grid(2, 2), {0, 0, 3})});
    mesh.submeshes.clear();
    const std::array choices{PartChoice{.face = 13, .matter = matter[1]},
                             PartChoice{.face = 24, .matter = Matter{}}};
    solid = must(Solid::build(mesh.view(), {.cell = 0.2, .choices = choices}));
    EXPECT_EQ(solid.parts().back().kind, SolidPart::Kind::sheet);
    EXPECT_EQ(solid.inside_count(), 2U);
    carving = carved(solid, {}, std::array{Edit{.brush = {.radius = 99}}});
    EXPECT_NEAR(plain::volume(faces_of(carving)), bar_volume, 1e-4);
}

TEST_F(SolidMatter, OtherNumbersLoadTheSameSave) {
    for (int use = 0; use < 45; ++use) must(carving.carve(Brush::ball({0.5F, 3, 0}, 0.9F)));
    const Buffer<std::byte> edit = must(carving.carve(Brush::ball({-2, 1, 0}, 0.5F), {}));
    must(carving.update());
    const Buffer<std::byte> saved = must(carving.save());
    const std::array tuned{Matter{7, 2, 1e4, 3}, Matter{0.1, 0.5, 1e5, 0}};
    const std::array choices{PartChoice{.face = 0, .matter = tuned[1]}};
    for (const SolidOptions& options :
         {SolidOptions{}, {.matter = tuned, .down = {1, 1, 0}}, {.choices = choices}}) {
        Carving loaded = must(Carving::load(standing(mesh, 0.2, options), saved));
        EXPECT_EQ(settle(loaded).fallen, 0);
        EXPECT_TRUE(std::ranges::equal(must(loaded.save()), saved));
        EXPECT_NE(loaded.hash(), carving.hash());  // Peers must agree on them.
        Random random(1);
        for (int i = 0; i < 500; ++i) {
            const Eigen::Vector3f at = Eigen::Vector3f(0.2F, 3, 0) + random.point(i % 2 == 0 ? 0.3 : 1.2);
            ASSERT_EQ(loaded.contains(at), carving.contains(at));
        }
        EXPECT_TRUE(loaded.apply(edit));
    }
}

/// Three walls of a kit in a row, which are one part. They have ends, or are open where they meet.
Mesh row_of_walls(bool has_ends) {
    Mesh row;
    for (const float x : {0.0F, 2.0F, 4.0F}) {
        Mesh module = box({x, 0, 0}, {x + 2, 3, 1});
        for (std::uint32_t face = 12; !has_ends && face-- != 0;) {
            const plain::Face corners = plain::faces_of(module.view())[face];
            const double at = corners[0].x();
            if (at == corners[1].x() && at == corners[2].x() && at > 0 && at < 6)
                module = without_faces(module, face, 1);
        }
        append(row, module);
    }
    return row;
}

TEST_F(SolidMatter, WithinAPartEachSubmeshHasItsOwn) {
    const std::array list{Matter{}, matter[1], Matter{}};
    const std::array skins{SkinWeights{}};
    const std::array matrices{Transform::Identity()};
    const Brush all = Brush::box({3, 1, 0}, {9, 9, 9});
    for (const bool has_ends : {true, false}) {
        mesh = row_of_walls(has_ends);
        solid = standing(mesh, 0.15, {.matter = list});
        ASSERT_EQ(solid.parts().size(), 1U);
        for (int way = 0; way < 4; ++way) {
            SCOPED_TRACE(way);
            carving = must(Carving::create(solid, {.noise_scale = 0.8}));
            if (way == 0) must(carving.carve(all));
            if (way == 1) must(carving.set_progress(0.655));
            if (way == 2) must(carving.shatter(all, 4));
            if (way == 3) must(carving.shatter(all, 4, {skins, matrices}));
            must(carving.update());
            EXPECT_NEAR(plain::volume(faces_of(carving)), 6, 0.45);  // Half a cell at each end.
            EXPECT_TRUE(is_closed(carving) && carving.contains({2.1F, 2.9F, 0.5F}) &&
                        carving.contains({3.9F, 2.9F, 0.1F}));
            EXPECT_NEAR(must(carving.rigid_shape()).mass() / carving.volume(), 6.5, 1.6);
        }
        carving = must(Carving::create(solid));
        must(carving.slice({.point = {0, 2, 0}, .normal = {0, 1, 0}, .max_hardness = 2}));
        EXPECT_THAT(must(carving.update()).debris(), testing::IsEmpty());
        must(carving.slice({.point = {0, 2, 0}, .normal = {0, 1, 0}}));
        must(carving.update());
        EXPECT_NEAR(plain::area(faces_of(carving, 4)), 2, 0.5);
    }
    const std::array strengths{Matter{.strength = 100}, Matter{.strength = 100}, Matter{.strength = 10}};
    const Mesh apart =
        joined({box({0, 0, 0}, {1, 3, 1}), box({0, 3, 0}, {1, 6, 1}), box({0, 6, 0}, {1, 9, 1})});
    carving = must(Carving::create(standing(apart, 0.2, {.matter = strengths})));
    EXPECT_NEAR(carving.strain_at({0.5F, 1, 0.5F}), 0.08, 0.02);
    EXPECT_NEAR(carving.strain_at({0.5F, 7, 0.5F}), 0.22, 0.07);
}

TEST_F(SolidMatter, ASaveThatIsNowTooWeakLoadsWholeAndThenGivesWay) {
    const Structure column = neck_under_block();
    Carving strong = column.damaged(column.solid(0.3, infinity));
    must(strong.update());
    Carving weak = must(Carving::load(column.solid(0.3, 50), must(strong.save())));
    EXPECT_EQ(plain::bytes_of(weak), plain::bytes_of(strong));
    EXPECT_TRUE(weak.is_collapsing());
    EXPECT_GT(settle(weak).largest, 100);
}

TEST_F(SolidMatter, BadNumbersAreNamed) {
    const auto build = [&](const SolidOptions& options) { return Solid::build(mesh.view(), options); };
    for (const auto& [name, field] : {std::pair{"hardness", &Matter::hardness},
                                      {"density", &Matter::density},
                                      {"strength", &Matter::strength}}) {
        for (const double value : {0.0, -2.0, -infinity, not_a_number}) {
            std::array<Matter, 2> bad;
            bad[1].*field = value;
            const ErrorCode code = std::isnan(value) ? ErrorCode::not_finite : ErrorCode::invalid_argument;
            EXPECT_TRUE(fails(build({.matter = bad}), code, name + std::string(" of matter 1")));
            EXPECT_TRUE(fails(build({.choices = std::array{PartChoice{.face = 3, .matter = bad[1]}}}), code,
                              name + std::string(" chosen for face 3")));
        }
    }
    EXPECT_TRUE(
        fails(build({.matter = std::array{Matter{.density = infinity}}}), ErrorCode::not_finite, "density"));
    EXPECT_TRUE(fails(build({.matter = std::array{Matter{.density = 1e31}}}), ErrorCode::invalid_argument,
                      "density"));
    EXPECT_TRUE(
        fails(build({.matter = std::array{Matter{.inside = max_insides}}}), ErrorCode::too_large, "inside"));
    EXPECT_TRUE(fails(build({.matter = std::array<Matter, 3>{}}), ErrorCode::invalid_argument,
                      "matter has 3 entries, not one for the mesh or one for each of its 2 submeshes"));
    EXPECT_TRUE(fails(build({.down = {0, 0, 0}}), ErrorCode::invalid_argument, "`down` is zero"));
    EXPECT_TRUE(fails(build({.down = {0, float_nan, 0}}), ErrorCode::not_finite, "`down`"));
    EXPECT_TRUE(
        fails(build({.cell = 0.002, .anchor_box = floor_level, .matter = std::array{Matter{.strength = 1}}}),
              ErrorCode::too_large, "as load needs"));
    EXPECT_TRUE(fails(carving.slice({.normal = {0, 1, 0}, .max_hardness = 0}), ErrorCode::invalid_argument,
                      "max_hardness"));
    EXPECT_TRUE(fails(carving.slice({.normal = {0, 1, 0}, .max_hardness = not_a_number}),
                      ErrorCode::not_finite, "max_hardness"));
}

}  // namespace
