// Brushes take what they cover, and healing gives it back.
#include <numbers>
#include <set>

#include "tests/solid/invariants.hpp"

namespace {

using namespace mordant;
using namespace support;
using testing::AllOf;
using testing::Gt;
using testing::Lt;

double volume_after(Carving& carving, const Result<void>& edit) {
    must(edit);
    must(carving.update());
    return carving.volume();
}

bool never_falls(const std::vector<double>& shares) {
    return std::ranges::adjacent_find(shares, [](double a, double b) { return b < a - 1e-9; }) ==
           shares.end();
}

/// The distance from damage, by the definition: each brush cuts a capsule out or puts one back.
double from_damage(std::span<const Edit> edits, const plain::Point& point) {
    double distance = HUGE_VAL;
    for (const Edit& edit : edits) {
        const double own = plain::distance(edit.brush, point);
        distance = edit.kind == Edit::Kind::carve ? std::min(distance, own) : std::max(distance, -own);
    }
    return distance;
}

TEST(SolidBrush, TheVolumeAgreesWithSampling) {
    for (std::uint32_t seed = 0; seed < 8; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        const Mesh mesh = heap(random);
        const Solid solid = solid_of(mesh, 48);
        std::vector<Edit> edits(10);
        for (Edit& edit : edits) {
            edit = {random.chance(0.75) ? Edit::Kind::carve : Edit::Kind::heal,
                    random_brush(random, mesh, solid.cell() * random.between(2, 7))};
        }
        const Carving carving = carved(solid, {}, edits);
        const plain::Faces source = plain::faces_of(mesh.view());
        const plain::Rays rays(plain::bounds(source), {0.7, 0.4, 0.9}, 90);
        const auto before = rays.cross(source);
        const auto after = rays.cross(faces_of(carving));
        double all = 0;
        double left = 0;
        double worst = 0;  // Of the samples that the carving gets wrong, the furthest from the true cut.
        for (std::size_t ray = 0; ray < before.size(); ++ray) {
            for (int step = 0; step < 90; ++step) {
                const double depth = step * rays.spacing();
                const int winding = plain::Rays::winding(before[ray], depth);
                if (winding == 0) continue;
                const double distance = from_damage(edits, rays.point(ray, depth));
                all += winding;
                left += distance > 0 ? winding : 0;
                if ((plain::Rays::winding(after[ray], depth) != 0) != (distance > 0))
                    worst = std::max(worst, std::abs(distance));
            }
        }
        EXPECT_LT(left / all, 0.98);
        EXPECT_NEAR(plain::volume(faces_of(carving)) / plain::volume(source), left / all, 0.01);
        EXPECT_NEAR(carving.volume(), Shares(mesh, solid).enclosed(must(carving.to_mesh()).whole()),
                    0.005 * solid.volume());
        EXPECT_LT(worst, 0.75 * solid.cell());
    }
}

TEST(SolidBrush, OneOfTwoCellsIsTrueToAQuarterOfACell) {
    const Solid solid = must(Solid::build(box({-9, -9, -9}, {9, 9, 9}).view(), {.cell = 1}));
    Random random(1);
    for (int i = 0; i < 30; ++i) {
        const Eigen::Vector3f from = random.point(3);
        const Brush brush{
            .from = from, .to = i % 2 == 0 ? from : random.point(3), .radius = i < 20 ? 2.0F : 5.0F};
        const CarvedMesh mesh = must(carved(solid, {}, std::array{Edit{.brush = brush}}).to_mesh());
        const CarvedVertices& vertices = mesh.whole().vertices;
        ASSERT_GT(vertices.cap_normals.size(), 40U);
        for (const plain::Face& face : faces_of(carved(solid, {}, std::array{Edit{.brush = brush}}), 1))
            ASSERT_NEAR(plain::distance(brush, (face[0] + face[1] + face[2]) / 3), 0, 0.25);
        for (std::size_t cap = 0; cap < vertices.cap_normals.size(); ++cap) {
            const plain::Point at = vertices.positions.last(vertices.cap_normals.size())[cap].cast<double>();
            ASSERT_NEAR(plain::distance(brush, at), 0, 0.25);
            // Its normal is of unit length, and leads into the hole, within 20 degrees of straight.
            const plain::Point normal = vertices.cap_normals[cap].cast<double>();
            ASSERT_NEAR(normal.norm(), 1, 1e-6);
            ASSERT_LT(plain::distance(brush, at + 0.01 * normal) - plain::distance(brush, at), -0.0094);
        }
    }
}

TEST(SolidBrush, ASmallerOneTakesItsCentreAndNoMoreThanACellOrWhatItCovers) {
    const Solid solid = must(Solid::build(box({-3, -3, -3}, {3, 3, 3}).view(), {.cell = 1}));
    Random random(2);
    for (int i = 0; i < 50; ++i) {
        const Brush brush = Brush::ball(random.point(1), static_cast<float>(random.between(0.01, 2)));
        const Carving carving = carved(solid, {}, std::array{Edit{.brush = brush}});
        EXPECT_FALSE(carving.contains(brush.from));
        for (const plain::Face& face : faces_of(carving, solid.inside_submesh()))
            EXPECT_LT(plain::distance(Brush::ball(brush.from, std::max(brush.radius, 1.0F)), face[0]), 0.01);
    }
}

TEST(SolidBrush, EachBulletLeavesAMarkThatItsOwnBrushHeals) {
    const Solid solid = must(Solid::build(wall().view()));
    Carving carving = must(Carving::create(solid));
    Random random(5);
    std::vector<Brush> bullets;
    for (int i = 0; i < 50; ++i) {
        Eigen::Vector3f hit = Eigen::Vector3i{i % 10 - 5, i / 10 - 2, 0}.cast<float>() + random.point(0.2);
        hit.z() = 0.6F;
        bullets.push_back(Brush::ball(hit, i % 5 == 0 ? 1e-4F : 0.05F, 1, i % 3 == 0 ? 1 : 0));
        const double before = carving.volume();
        EXPECT_LT(volume_after(carving, carving.carve(bullets.back())), before - 1e-4);
        EXPECT_GT(must(carving.raycast({{hit.x(), hit.y(), 1}, {0, 0, -1}})).value().distance, 0.41F);
    }
    for (const Brush& bullet : bullets) must(carving.heal(bullet));
    EXPECT_NEAR(volume_after(carving, {}), solid.volume(), 1e-5);
}

TEST(SolidBrush, ASmallOneMarksOnlyWhatItTouches) {
    const Solid solid = must(Solid::build(joined({wall(), moved(grid(2, 2), {0, 0, 2})}).view()));
    for (const float gap : {0.04F, 0.06F}) {
        for (const Brush& brush :
             {Brush::ball({1, 1, 0.6F + gap}, 0.05F), Brush::ball({1, 1, 2 - gap}, 0.05F),
              Brush::capsule({-9, 1, 0.6F + gap}, {9, 2, 0.6F + gap}, 0.05F),
              Brush::capsule({1, 4 + gap, -5}, {1.2F, 4 + gap, 5}, 0.05F)})
            EXPECT_EQ(carved(solid, {}, std::array{Edit{.brush = brush}}).draws_source(), gap > 0.05F);
    }
    const Carving pierced =
        carved(solid, {}, std::array{Edit{.brush = Brush::capsule({-2, 1, 9}, {-2, 1, -9}, 0.01F)}});
    EXPECT_FALSE(must(pierced.raycast({{-2, 1, 9}, {0, 0, -1}})).has_value());
}

TEST(SolidBrush, AWeakOneEatsGraduallyAndEndsAtTheSameHole) {
    const Solid solid = solid_of(wall(), 48);
    const Brush full{.radius = 1.5F};
    const Brush weak{.radius = 1.5F, .strength = 0.1F};
    const Carving at_once = carved(solid, {}, std::array{Edit{.brush = full}});
    Carving carving = must(Carving::create(solid));
    std::vector<double> shares(120);
    for (double& share : shares)
        share = (solid.volume() - volume_after(carving, carving.carve(weak))) /
                (solid.volume() - at_once.volume());
    EXPECT_TRUE(never_falls(shares));
    EXPECT_NEAR(shares[0], 0, 1e-9);
    EXPECT_THAT(shares[10], AllOf(Gt(0.1), Lt(0.8)));
    EXPECT_EQ(plain::bytes_of(carving), plain::bytes_of(at_once));

    const Brush balm{.radius = 3, .strength = 0.1F};
    for (double& share : shares) share = volume_after(carving, carving.heal(balm)) / solid.volume();
    EXPECT_TRUE(never_falls(shares));
    EXPECT_LT(shares[0], 0.99);
    EXPECT_EQ(shares.back(), 1);
}

TEST(SolidBrush, RoughnessVariesTheEdgeByAQuarterOfTheRadiusAtAnySize) {
    Random random(6);
    for (const auto& [radius, cell] : {std::pair{0.4F, 0.05}, {0.01F, 0.002}, {3.0F, 0.25}, {50.0F, 10.0}}) {
        const Solid solid = must(Solid::build(
            box(Eigen::Vector3f{-2, -2, -1.5F} * radius, Eigen::Vector3f{2, 2, 0} * radius).view(),
            {.cell = cell}));
        std::set<double> volumes;
        for (int seed = 0; seed < 12; ++seed) {
            Brush brush = Brush::ball(random.point(0.3 * radius), radius, 1, 0.4F);
            brush.from.z() = 0;
            const Carving carving = carved(solid, {.seed = seed, .noise_scale = seed % 3 * 0.35},
                                           std::array{Edit{.brush = brush}});
            std::vector<double> rim;
            for (const plain::Face& face : faces_of(carving, solid.inside_submesh())) {
                const double reach = (face[0] - brush.from.cast<double>()).norm() / radius;
                ASSERT_NEAR(reach, 1, 0.45);
                if (face[0].z() == 0) rim.push_back(reach);
            }
            EXPECT_GT(std::ranges::max(rim) - std::ranges::min(rim), 0.25) << radius << ' ' << seed;
            volumes.insert(carving.volume());
        }
        EXPECT_EQ(volumes.size(), 12U);
    }
}

TEST(SolidBrush, RoughnessComesFromThePatternsSeed) {
    const Solid solid = solid_of(wall(), 32);
    const std::array rough{Edit{.brush = Brush::ball({0, 0, 0}, 2, 1, 0.4F)}};
    EXPECT_NE(carved(solid, {.seed = 1}, rough).volume(), carved(solid, {.seed = 2}, rough).volume());
}

TEST(SolidBrush, HealingUndoesDamageAndNotProgress) {
    Random random(3);
    const Mesh mesh = wall();
    const Solid solid = solid_of(mesh, 32);
    const Carving undamaged = eroded(solid, {}, 0.3);
    // The first only just holds the wall's corners.
    for (const Brush& all :
         {Brush{.radius = 7.24F}, Brush{.from = {-6, 0, 0}, .to = {6, 0, 0}, .radius = 4.1F},
          Brush{.radius = 3e38F, .roughness = 0.5F}}) {
        Carving carving = carved(solid, {}, random_edits(random, mesh, solid.cell(), 30));
        must(carving.set_progress(0.3));
        EXPECT_LT(volume_after(carving, carving.carve({.from = {6, 4, 0}, .to = {-6, -4, 0}, .radius = 2})),
                  undamaged.volume());
        EXPECT_EQ(volume_after(carving, carving.heal(all)), undamaged.volume());
        EXPECT_EQ(plain::bytes_of(carving), plain::bytes_of(undamaged));
    }
}

TEST(SolidBrush, HealingWithTheSameOneLeavesNoScar) {
    Random random(4);
    const Mesh mesh = wall();
    const Solid solid = solid_of(mesh, 48);
    const Edit elsewhere{.brush = {.from = {-6, -4, 0}, .radius = 1}};
    const Carving expected = carved(solid, {}, std::array{elsewhere});
    for (int i = 0; i < 10; ++i) {
        const Brush brush{.from = Eigen::Vector3f{2, 1, 0} + random.point(1),
                          .radius = 1.5F,
                          .roughness = i % 2 == 0 ? 0 : 0.4F};
        Carving carving = carved(solid, {}, std::array{elsewhere, Edit{.brush = brush}});
        EXPECT_LT(carving.volume(), expected.volume() - 2);
        EXPECT_EQ(volume_after(carving, carving.heal(brush)), expected.volume());
        EXPECT_EQ(plain::bytes_of(carving), plain::bytes_of(expected));
    }
}

TEST(SolidBrush, OneWithNoSecondEndIsABall) {
    const Eigen::Vector3f hit{1, 2, 3};
    EXPECT_EQ((Brush{.from = hit, .radius = 1}.to), hit);
    for (Brush brush : {Brush{}, Brush{.from = {4, 4, 4}}, Brush::ball({4, 4, 4}, 1)}) {
        brush.from = hit;
        EXPECT_EQ(brush.end(), hit);
    }
    const Solid solid = solid_of(wall(), 32);
    Brush brush;
    brush.from = {4, 2, 0};
    brush.radius = 1;
    EXPECT_EQ(carved(solid, {}, std::array{Edit{.brush = brush}}).hash(),
              carved(solid, {}, std::array{Edit{.brush = Brush::capsule(brush.from, brush.from, 1)}}).hash());
}

TEST(SolidBrush, ASecondEndCountsHoweverItIsGiven) {
    const Eigen::Vector3f hit{1, 2, 3};
    const Brush last{.from = {5, 0, 0}};
    EXPECT_EQ((Brush{.from = hit, .to = last.to}.end()), last.from);
    EXPECT_EQ((Brush{.from = hit, .to = 2 * hit}.end()), 2 * hit);
    Brush assigned;
    assigned.from = hit;
    assigned.to = {0, 0, 0};
    EXPECT_EQ(assigned.end(), Eigen::Vector3f::Zero());
    Brush nudged{.from = hit};
    nudged.to.z() += 1;
    EXPECT_EQ(nudged.end(), Eigen::Vector3f(1, 2, 4));
}

TEST(SolidBrush, OneThatCoversEverythingTakesEverything) {
    const Solid solid = solid_of(wall(), 32);
    for (const Brush& all :
         {Brush{.radius = 8}, Brush{.from = {-3e38F, 0, 0}, .to = {3e38F, 0, 0}, .radius = 3e38F}})
        EXPECT_THAT(faces_of(carved(solid, {}, std::array{Edit{.brush = all}})), testing::IsEmpty());
}

TEST(SolidBrush, AVeryLongOneBoresAStraightHole) {
    const Solid solid = solid_of(wall(), 64);
    const Brush beam{.from = {0, 0, -1e7F}, .to = {0, 0, 1e7F}, .radius = 2};
    const double hole = std::numbers::pi * 4 * 1.2;
    EXPECT_NEAR(solid.volume() - carved(solid, {}, std::array{Edit{.brush = beam}}).volume(), hole,
                0.01 * hole);
}

TEST(SolidBrush, OneThatDoesNothingLeavesTheSourceOnShow) {
    const Solid solid = solid_of(wall(), 32);
    for (const Edit& edit : {Edit{.brush = {.radius = 0}}, Edit{.brush = {.radius = 2, .strength = 0}},
                             Edit{.brush = {.from = {0, 0, 9}, .to = {1e30F, 0, 9}, .radius = 2}},
                             Edit{Edit::Kind::heal, {.radius = 2}}, Edit{Edit::Kind::progress}})
        EXPECT_TRUE(carved(solid, {}, std::array{edit}).draws_source());
}

TEST(SolidBrush, OneFromFarAwayCutsTrueOrAtLeastLeavesNoCrack) {
    const Solid solid = solid_of(wall(), 40);
    const Eigen::Vector3f end{1, 0.5F, -0.2F};
    const auto cut = [&](const Eigen::Vector3f& from, const Eigen::Vector3f& to) {
        return carved(solid, {}, std::array{Edit{.brush = {from, to, 1}}});
    };
    for (const float far : {1e9F, 1e13F, 1e17F, 1e35F}) {
        const Eigen::Vector3f away = far * Eigen::Vector3f{-0.8F, -0.6F, 0};
        EXPECT_NEAR(cut(away, end).volume(), cut(end, end + 100 * away / far).volume(), 1e-2) << far;
        EXPECT_TRUE(is_closed(cut(away, end)) && is_closed(cut(away, -away))) << far;
    }
}

}  // namespace
