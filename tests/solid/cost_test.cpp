// Triangles follow the damage, and what a solid holds at rest follows its faces.
#include "tests/solid/invariants.hpp"

namespace {

using namespace mordant;
using namespace support;

plain::Faces in_order(plain::Faces faces) {
    const auto key = [](const plain::Point& p) { return std::tuple{p.x(), p.y(), p.z()}; };
    for (plain::Face& face : faces) std::ranges::rotate(face, std::ranges::min_element(face, {}, key));
    std::ranges::sort(faces, {}, [&](const plain::Face& face) {
        return std::tuple{key(face[0]), key(face[1]), key(face[2])};
    });
    return faces;
}

plain::Faces drawn_by_tiles(const Carving& carving) {
    plain::Faces all;
    for (std::uint32_t number = 0; number < carving.solid().tile_count(); ++number) {
        const Tile tile = carving.tile(number);
        for (const plain::Face& face : plain::faces_of({tile.vertices.positions, tile.indices}))
            all.push_back(face);
    }
    return in_order(all);
}

TEST(SolidCost, NothingIsCutUntilDamageComesNear) {
    const Mesh mesh = wall();
    const Solid solid = must(Solid::build(mesh.view(), {.cell = 0.08, .anchors = floor_faces(mesh)}));
    const std::size_t at_rest = solid.memory();
    Carving carving = must(Carving::create(solid));
    EXPECT_TRUE(must(carving.raycast({{0, 0, 5}, {0, 0, -1}})) && carving.contains({0, 0, 0}));
    EXPECT_EQ(faces_of(carving).size() + colliders_of(carving).size(), 24U);
    EXPECT_EQ(solid.memory(), at_rest);

    must(carving.carve(Brush::ball({0, 3, 0.6F}, 0.16F)));
    must(carving.update());
    const std::size_t dented = solid.memory();
    must(solid.prepare());
    EXPECT_LT(10 * at_rest, dented);
    EXPECT_LT(10 * dented, solid.memory());
}

TEST(SolidCost, AMissAndAFullHealLeaveTheSourcesOwnTriangles) {
    for (std::uint32_t seed = 0; seed < 12; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        const Mesh mesh = heap(random);
        const plain::Faces source = in_order(plain::faces_of(mesh.view()));
        const std::vector anchors = seed % 2 == 0 ? low_faces(mesh, 0.05F) : std::vector<std::uint32_t>{};
        const Solid solid = solid_of(mesh, 30, {.anchors = anchors});
        Carving carving = must(Carving::create(solid, pattern_for(random, solid.cell())));
        // Near enough to glow, if it were a cut.
        const Eigen::Vector3f top =
            std::ranges::max(mesh.positions, {}, [](const Eigen::Vector3f& p) { return p.y(); });
        must(carving.carve(
            Brush::ball(top + Eigen::Vector3f(0, static_cast<float>(1 + solid.cell() / 2), 0), 1)));
        EXPECT_TRUE(must(carving.update()).tiles().empty() && carving.draws_source());

        for (const Edit& edit : random_edits(random, mesh, solid.cell(), 8)) {
            must(edit.apply(carving));
            must(carving.update());
        }
        EXPECT_TRUE(drawn_by_tiles(carving) != source);
        must(carving.set_progress(0));
        must(carving.heal({.radius = 99}));
        must(carving.update());
        EXPECT_TRUE(drawn_by_tiles(carving) == source);
    }
}

TEST(SolidCost, ADentAddsAtMost600TrianglesAtAnyCellAndHealsToNone) {
    Random random(1);
    for (const double cell : {0.0, 0.05, 0.004}) {
        for (const Mesh& mesh : {wall(), box({-6, -4, -0.6F}, {6, 4, 0.6F}, 7)}) {
            const Solid solid = must(Solid::build(mesh.view(), {.cell = cell}));
            const std::size_t faces = mesh.indices.size() / 3;
            for (int i = 0; i < 8; ++i) {
                Eigen::Vector3f at = random.point(3.9);
                at.z() = 0.6F;
                const auto radius = static_cast<float>(2 * solid.cell());
                Carving carving = carved(solid, {}, std::array{Edit{.brush = Brush::ball(at, radius)}});
                EXPECT_THAT(faces_of(carving).size(),
                            testing::AllOf(testing::Gt(faces + 40), testing::Le(faces + 600)))
                    << cell;
                EXPECT_TRUE(is_closed(carving) && is_faithful(mesh, carving));
                must(carving.heal(Brush::ball(at, 1.5F * radius)));
                must(carving.update());
                EXPECT_TRUE(carving.draws_source(0) && faces_of(carving).size() == faces);
            }
        }
    }
}

/// A face that shares an edge with one that a rim comes near must have the new vertices on that edge.
TEST(SolidCost, FacesThatNoRimComesNearAreDrawnAsTheyWereMade) {
    const Mesh mesh = ball({0, 0, 0}, 5, 20);
    const Solid solid = must(Solid::build(mesh.view()));
    const Brush brush = Brush::ball({3, 4, 0}, 1.5F);
    const plain::Faces drawn = drawn_by_tiles(carved(solid, {}, std::array{Edit{.brush = brush}}));
    std::size_t far = 0;
    for (const plain::Face& face : in_order(plain::faces_of(mesh.view()))) {
        if (plain::distance({face}, brush.from.cast<double>()) < brush.radius + rim_band * solid.cell() + 0.7)
            continue;
        ASSERT_EQ(std::ranges::count(drawn, face), 1);
        ++far;
    }
    EXPECT_GT(far, 4300U);
}

TEST(SolidCost, TheWallHasAtMost10000TrianglesAfterTheSprayOrTheNoise) {
    const Solid solid = must(Solid::build(wall().view()));
    EXPECT_LE(faces_of(eroded(solid, {.noise_scale = 6 / 14.472, .octaves = 2}, 0.3)).size(), 10'000U);
    Carving carving = must(Carving::create(solid));
    for (int number = 0; number < 600; ++number) must(carving.carve(splash(number)));
    must(carving.update());
    EXPECT_LE(faces_of(carving).size(), 10'000U);
    EXPECT_LE(colliders_of(carving).size(), 4'000U);
    expect_sound(wall(), carving);
}

/// What is left of such a face has a long outline, with a hole for each dent.
TEST(SolidCost, AHugeFaceWithManyDentsStaysClosedAndFaithful) {
    Random random(2);
    const Mesh mesh = tilted(box({0, 0, 0}, {900, 900, 6}), random);
    const Solid solid = must(Solid::build(mesh.view(), {.cell = 1}));
    Carving carving = must(Carving::create(solid));
    for (int dent = 1; dent <= 300; ++dent) {
        must(carving.carve(random_brush(random, mesh, 2.5)));
        if (dent % 100 == 0) must(carving.update());
    }
    EXPECT_TRUE(is_closed(carving));
    EXPECT_TRUE(is_faithful(mesh, carving));
}

}  // namespace
