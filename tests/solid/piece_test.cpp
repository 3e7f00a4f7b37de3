// A piece as a carving of its own, and as a body for physics.
#include <Eigen/Eigenvalues>

#include "tests/solid/invariants.hpp"
#include "tests/support/topology.hpp"

namespace {

using namespace mordant;
using namespace support;

/// How far a point is outside the hull of some others, by Gilbert's walk. It never gives too little.
double outside_hull(std::span<const Eigen::Vector3f> hull, const Eigen::Vector3f& point) {
    Eigen::Vector3d nearest = (hull[0] - point).cast<double>();
    for (int step = 0; step < 300; ++step) {
        const auto along = [&](const Eigen::Vector3f& corner) {
            return nearest.dot((corner - point).cast<double>());
        };
        const Eigen::Vector3d way = (std::ranges::min(hull, {}, along) - point).cast<double>() - nearest;
        if (way.isZero(0)) break;
        nearest += way * std::clamp(-nearest.dot(way) / way.squaredNorm(), 0.0, 1.0);
    }
    return nearest.norm();
}

TEST(SolidPiece, IsWhatFellAtACostThatFollowsItsOwnSize) {
    std::vector<std::size_t> memory;
    for (const std::uint32_t side : {2U, 12U}) {
        const Mesh mesh = village(side);
        const Eigen::AlignedBox3f ground(Eigen::Vector3f(-99, -9, -99), Eigen::Vector3f(99, -0.2F, 99));
        Carving level =
            must(Carving::create(must(Solid::build(mesh.view(), {.cell = 0.1, .anchor_box = ground}))));
        must(level.slice({{0, 2, 0.5F}, {0, 1, 0.2F}, 1}));
        const Debris& fallen = largest_of(must(level.update()).debris());
        Carving piece = must(fallen.carving());
        EXPECT_EQ(piece.solid(), level.solid());
        EXPECT_NEAR(piece.volume(), fallen.volume(), 1e-6);
        EXPECT_EQ(faces_of(piece).size(), fallen.whole().indices.size() / 3);
        EXPECT_LT(faces_of(piece).size(), 600U);
        EXPECT_TRUE(piece.contains({0, 2.5F, 0.5F}) && !piece.contains({0, 1, 0.5F}) &&
                    !piece.contains({0, 1, -1.7F}));
        EXPECT_FALSE(piece.draws_source() || piece.draws_source(0) || must(piece.update()).tiles().empty());
        EXPECT_FALSE(must(piece.raycast({{4, 9, 0.5F}, {0, -1, 0}})));
        EXPECT_LT((must(piece.rigid_shape()).centre() - fallen.centre()).norm(), 1e-4F);
        memory.push_back(piece.memory());
    }
    EXPECT_LT(memory[1], memory[0] * 5 / 4);
}

TEST(SolidPiece, OutlivesItsCarvingAndHealsOnlyToWhatItLeftWith) {
    std::optional carving{must(Carving::create(standing(wall(), 0.3)))};
    must(carving->carve(Brush::ball({3, 2, 0}, 1)));
    must(carving->slice({{0, 0, 0}, {0, 1, 0}}));
    Carving piece = must(largest_of(must(carving->update()).debris()).carving());
    carving.reset();
    const std::pair before{plain::bytes_of(piece), piece.hash()};
    const double volume = piece.volume();
    must(piece.carve(Brush::ball({-3, 2, 0}, 1)));
    must(piece.set_progress(0.5));
    must(piece.update());
    EXPECT_LT(piece.volume(), 0.53 * volume);
    EXPECT_GT(piece.volume(), 0.4 * volume);
    must(piece.set_progress(0));
    must(piece.heal({.radius = 99}));
    must(piece.update());
    EXPECT_TRUE(std::pair(plain::bytes_of(piece), piece.hash()) == before);
}

TEST(SolidPiece, ALoosePropKeepsItsLargestPieceWhateverItsAnchors) {
    Carving prop = must(Carving::create(standing(wall(), 0.3), {}, {.is_loose = true}));
    must(prop.carve(Brush::box({0, -2, 0}, {20, 1, 9})));
    EXPECT_NEAR(largest_of(must(prop.update()).debris()).volume(), 12 * 1.5 * 1.2, 0.05);
    EXPECT_TRUE(prop.contains({0, 3, 0}));

    prop = must(Carving::load(prop.solid(), must(prop.save())));
    must(prop.carve(Brush::box({-2, 0, 0}, {1, 20, 9})));
    EXPECT_LT(largest_of(must(prop.update()).debris()).centre().x(), -4);
}

TEST(SolidPiece, NothingOfALooseOneIsHealedInMidAir) {
    Carving prop = must(Carving::create(standing(wall(), 0.3), {}, {.is_loose = true}));
    must(prop.slice({{0, 1, 0}, {0, 1, 0}}));
    must(prop.update());
    const double volume = prop.volume();
    must(prop.heal(Brush::box({0, 4, 0}, {20, 2, 9})));
    EXPECT_TRUE(must(prop.update()).debris().empty());
    EXPECT_NEAR(prop.volume(), volume, 1e-6);
    EXPECT_FALSE(prop.contains({0, 3.5F, 0}));

    must(prop.heal(Brush::box({0, 2, 0}, {2, 9, 9})));
    must(prop.update());
    EXPECT_TRUE(prop.contains({0, 3.5F, 0}) && !prop.contains({3, 3.5F, 0}) && is_closed(prop));

    must(prop.shatter({.radius = 99}, 2));
    must(prop.update());
    must(prop.heal({.radius = 99}));
    must(prop.update());
    EXPECT_EQ(prop.volume(), prop.solid().volume());
}

TEST(SolidPiece, PiecesOfPiecesAreClosedAddUpSaveAndSuitPhysics) {
    std::size_t count = 0;
    // The last three sever only specks, or leave parts whose damage differs where they have no material.
    for (const std::uint32_t seed : {0U, 1U, 2U, 3U, 4U, 5U, 6U, 7U, 8U, 9U, 130U, 161U, 351U}) {
        SCOPED_TRACE(seed);
        Random random(seed);
        const Mesh mesh = heap(random);
        const Solid solid = solid_of(mesh, 30);
        std::vector<Carving> all;
        all.push_back(must(Carving::create(solid, {}, {.is_loose = true})));
        for (Edit& edit : random_cuts(random, mesh, solid.cell(), 5)) {
            edit.kind = std::max(edit.kind, Edit::Kind::slice);
            Carving& target = *std::ranges::max_element(
                all, {}, [&](const Carving& one) { return &one == all.data() ? 0 : one.volume(); });
            must(edit.apply(target));
            for (const Debris& piece : to_vector(must(target.update()).debris())) {
                all.push_back(must(piece.carving()));
                ASSERT_GT(piece.mass(), 0);
                ASSERT_GT(Eigen::SelfAdjointEigenSolver<Eigen::Matrix3d>()
                              .computeDirect(piece.inertia())
                              .eigenvalues()[0],
                          0);
                const double slack = std::max(
                    solid.cell() / 2, 0.02 * plain::bounds(plain::faces_of(piece.view())).diagonal().norm());
                for (std::size_t i = 0; i < piece.whole().vertices.size(); i += 7)
                    ASSERT_LT(outside_hull(piece.hull(), piece.whole().vertices.positions[i]), slack);
            }
        }
        double volume = 0;
        for (const Carving& piece : all) {
            volume += piece.volume();
            ASSERT_TRUE(is_closed(piece));
            const Carving loaded = must(Carving::load(solid, must(piece.save())));
            ASSERT_TRUE(plain::bytes_of(loaded) == plain::bytes_of(piece));
            ASSERT_EQ(std::pair(loaded.hash(), loaded.volume()), std::pair(piece.hash(), piece.volume()));
        }
        EXPECT_NEAR(volume, solid.volume(), 1e-5 * solid.volume());
        count += all.size();
    }
    EXPECT_GT(count, 40U);
}

TEST(SolidPiece, OfASheetHasTheMassOfAPlateOneCellThick) {
    Carving flag = must(Carving::create(must(Solid::build(grid(6, 2).view(), {.cell = 0.25}))));
    must(flag.slice({{4, 0, 0}, {1, 0, 0}}));
    const Debris& rag = largest_of(must(flag.update()).debris());
    EXPECT_NEAR(rag.mass(), 2 * 2 * 0.25, 0.01);
    const Eigen::Vector3d expected = Eigen::Vector3d(4.0625, 4.0625, 8) / 12;
    EXPECT_LT((rag.inertia() - Eigen::Matrix3d(expected.asDiagonal())).norm(), 0.015);
    const auto [low, high] =
        std::ranges::minmax(rag.hull(), {}, [](const Eigen::Vector3f& at) { return at.z(); });
    EXPECT_GT(high.z() - low.z(), 0.05F);
}

/// Its bricks in the middle have no triangles and no volume of their own, and yet are not empty.
TEST(SolidPiece, OfALargeSheetKeepsItsMiddleWhenItIsCarved) {
    Mesh sheet = grid(1, 1);
    for (Eigen::Vector3f& position : sheet.positions) position *= 10;
    Carving flag = must(Carving::create(must(Solid::build(sheet.view(), {.cell = 0.1}))));
    must(flag.slice({{4, 0, 0}, {1, 0, 0}}));
    Carving rag = must(largest_of(must(flag.update()).debris()).carving());
    must(rag.carve(Brush::ball({2, 8, 0}, 1)));
    must(rag.update());
    EXPECT_NEAR(plain::area(faces_of(rag)), 40 - 3.14, 0.05);
}

TEST(SolidPiece, ARingAndAnArchHaveHullsThatLeaveThemOpenAndABlockHasOne) {
    const Carving arch = carved(solid_of(wall(), 48), {},
                                std::array{Edit{.brush = Brush::cylinder({0, -4, -2}, {0, -4, 2}, 4.5F)}});
    const Carving hoop = must(Carving::create(solid_of(moved(ring(4, 0.7F), {0, -2, 0}), 48)));
    for (const Carving* carving : {&arch, &hoop}) {
        const RigidShape shape = must(carving->rigid_shape());
        const auto gap = [&](const Eigen::Vector3f& point) {
            double least = HUGE_VAL;
            for (const std::span hull : shape.hulls()) least = std::min(least, outside_hull(hull, point));
            return least;
        };
        EXPECT_GT(gap({0, -2, 0}), 1.5);
        const CarvedMesh mesh = must(carving->to_mesh());
        for (std::size_t i = 0; i < mesh.whole().vertices.size(); i += 5)
            ASSERT_LT(gap(mesh.whole().vertices.positions[i]), 0.3);
    }
    EXPECT_EQ(must(must(Carving::create(arch.solid())).rigid_shape()).hulls().size(), 1U);
    EXPECT_TRUE(must(eroded(arch.solid(), {}, 1).rigid_shape()).hulls().empty());
}

TEST(SolidPiece, MemoryFollowsThePiecesAndNotTheSubmeshes) {
    const auto memory_for = [](std::size_t submeshes) {
        Mesh mesh = joined({wall()});
        mesh.submeshes.resize(submeshes);
        Carving carving = must(Carving::create(solid_of(mesh, 48)));
        must(carving.shatter(Brush::ball({0, 0, 0}, 99), 100));
        const std::span debris = must(carving.update()).debris();
        EXPECT_GT(debris.size(), 80U);
        EXPECT_EQ(debris[0].view().submeshes.size(), submeshes + 1);
        return carving.memory();
    };
    EXPECT_LT(memory_for(20'000), memory_for(1) + sizeof(Submesh) * 2 * 20'000);
}

}  // namespace
