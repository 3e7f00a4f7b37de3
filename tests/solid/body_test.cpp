// Damage belongs to a body, so a brush can take one part and leave another in the same place.
#include "tests/solid/invariants.hpp"
#include "tests/support/saved.hpp"

namespace {

using namespace mordant;
using namespace support;

Mesh wall_with_a_bar() {
    return joined({wall(), box({-0.3F, -4, -0.3F}, {0.3F, 3, 0.3F})});
}

Brush for_parts(Brush brush, std::span<const std::uint32_t> parts) {
    brush.only.parts = parts;
    return brush;
}

TEST(SolidBodies, EachIsCarvedAndHealedAsIfItWereAlone) {
    for (std::uint32_t seed = 0; seed < 8; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        const Mesh mesh =
            joined({box({-3, -3, -2}, {3, 2, 2}), ball({1, 1, 0}, 2.5F), tilted(ring(2, 0.8F), random)});
        const Solid solid = solid_of(mesh, 28);
        Carving carving = must(Carving::create(solid));
        std::array<std::vector<Edit>, 3> of_part;
        for (Edit edit : random_edits(random, mesh, solid.cell(), 14)) {
            if (edit.kind == Edit::Kind::progress) continue;
            // It is large enough to touch all three, and a weak heal goes by all the material.
            edit.brush.from = edit.brush.to = random.point(0.7) + Eigen::Vector3f(1, 1, 0);
            edit.brush.radius += 1.5F;
            if (edit.kind == Edit::Kind::heal) edit.brush.strength = 1;
            std::vector<std::uint32_t> parts;
            for (std::uint32_t part = 0; part < 3; ++part) {
                if (random.chance(0.5)) parts.push_back(part);
            }
            for (const std::uint32_t part : parts) of_part[part].push_back(edit);
            edit.brush.only.parts = parts;
            if (!parts.empty()) must(edit.apply(carving));
            must(carving.update());
        }
        EXPECT_TRUE(is_closed(carving) && is_faithful(mesh, carving));
        for (std::uint32_t part = 0; part < 3; ++part)
            EXPECT_NEAR(plain::area(faces_of(carving, part)),
                        plain::area(faces_of(carved(solid, {}, of_part[part]), part)), 1e-4);
        const Carving loaded = must(Carving::load(solid, must(carving.save())));
        EXPECT_TRUE(loaded.hash() == carving.hash() && plain::bytes_of(loaded) == plain::bytes_of(carving));
    }
}

TEST(SolidBodies, ABarStandsWholeInAHoleInItsWall) {
    const Solid solid = must(Solid::build(wall_with_a_bar().view()));
    Carving carving = must(Carving::create(solid));
    const Brush hole = Brush::ball({0, 0, 0}, 2);
    must(carving.carve(for_parts(hole, std::array{0U})));
    EXPECT_THAT(must(carving.update()).submeshes(), testing::ElementsAre(0));
    EXPECT_TRUE(carving.draws_source(1) && carving.contains({0, 0, 0}) && !carving.contains({1, 0, 0}));
    EXPECT_TRUE(is_closed(carving));

    must(carving.heal(for_parts({.radius = 3}, std::array{1U})));
    EXPECT_TRUE(must(carving.update()).tiles().empty());
    must(carving.heal({.radius = 3}));
    EXPECT_EQ(carving.hash(), must(Carving::create(solid)).hash());
}

TEST(SolidBodies, ASubmeshNamesThePartsThatHaveFacesInIt) {
    const Solid solid = must(Solid::build(wall_with_a_bar().view()));
    Carving by_part = must(Carving::create(solid));
    Carving by_submesh = must(Carving::create(solid));
    must(by_part.carve({.radius = 2, .only = {.parts = std::array{1U}}}));
    must(by_submesh.carve({.radius = 2, .only = {.submeshes = std::array{1U}}}));
    EXPECT_THAT(must(by_submesh.update()).submeshes(), testing::ElementsAre(1));
    EXPECT_EQ(by_submesh.hash(), by_part.hash());
}

TEST(SolidBodies, ACavityGoesWithItsPart) {
    const Mesh mesh = joined({box({0, 0, 0}, {4, 4, 4}), inside_out(box({1, 1, 1}, {3, 3, 3}))});
    const Solid solid = solid_of(mesh, 24);
    const Brush hole = Brush::ball({2, 2, 3.5F}, 1);
    for (const std::uint32_t part : {0U, 1U}) {
        Carving carving = must(Carving::create(solid));
        must(carving.carve(for_parts(hole, std::array{part})));
        must(carving.update());
        EXPECT_TRUE(plain::bytes_of(carving) ==
                    plain::bytes_of(carved(solid, {}, std::array{Edit{.brush = hole}})));
    }
}

TEST(SolidBodies, TheOneThatIsLeftHoldsTheOtherUp) {
    const Mesh mesh = wall_with_a_bar();
    const Solid solid = must(Solid::build(mesh.view(), {.anchors = floor_faces(mesh)}));
    Carving carving = must(Carving::create(solid));
    const Brush cut = Brush::capsule({-9, 0, 0}, {9, 0, 0}, 1);
    must(carving.carve(for_parts(cut, std::array{0U})));
    EXPECT_TRUE(must(carving.update()).debris().empty());
    must(carving.carve(for_parts(cut, std::array{1U})));
    const Update update = must(carving.update());
    ASSERT_EQ(update.debris().size(), 1U);
    EXPECT_TRUE(is_whole(update.debris()[0], {mesh, solid}));
    EXPECT_NEAR(update.debris()[0].volume(), 12 * 3.07 * 1.2, 0.3);
    EXPECT_FALSE(carving.contains({0, 2, 0}));
    EXPECT_TRUE(is_closed(carving));
}

/// By the length of the rays through it that is in any part.
double filled_by(const plain::Faces& faces) {
    const plain::Rays rays(plain::bounds(faces), {0.7, 0.4, 0.9}, 150);
    double length = 0;
    for (const plain::Rays::Crossings& ray : rays.cross(faces)) {
        int winding = 0;
        for (std::size_t i = 0; i < ray.size(); winding += ray[i++].step)
            length += winding > 0 ? ray[i].depth - ray[i - 1].depth : 0;
    }
    return length * rays.spacing() * rays.spacing();
}

TEST(SolidBodies, OverlapsCountOnceInVolumeMassAndProgress) {
    int overlapping = 0;
    for (std::uint32_t seed = 0; seed < 24; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        const Mesh mesh = heap(random);
        const Solid solid = solid_of(mesh, 30);
        const double filled = filled_by(plain::faces_of(mesh.view()));
        overlapping += plain::volume(plain::faces_of(mesh.view())) > 1.1 * filled ? 1 : 0;
        EXPECT_NEAR(solid.volume(), filled, 0.03 * filled);
        EXPECT_NEAR(must(must(Carving::create(solid)).rigid_shape()).mass(), filled, 0.03 * filled);
        EXPECT_NEAR(filled_by(faces_of(eroded(solid, pattern_for(random, solid.cell(), 4), 0.5))), filled / 2,
                    0.05 * filled);
    }
    EXPECT_GT(overlapping, 5);
}

TEST(SolidBodies, AForgedSnapshotIsRefusedByName) {
    const Solid solid = solid_of(wall_with_a_bar(), 16);
    Carving carving = must(Carving::create(solid));
    must(carving.carve(for_parts({.radius = 2}, std::array{1U})));
    const Bytes file = to_vector(must(carving.save()));
    constexpr std::size_t first_body = body_start + 112 + 24 + 8 + 8 + 4;
    for (std::size_t size = first_body; size < file.size(); ++size) {
        Bytes cut = to_vector(std::span{file}.first(size));
        reseal(cut);
        ASSERT_TRUE(fails(Carving::load(solid, cut), ErrorCode::bad_data, "damaged"));
    }
    Bytes forged = file;
    poke(forged, first_body, 24U);
    reseal(forged);
    EXPECT_TRUE(fails(Carving::load(solid, forged), ErrorCode::bad_data, "face"));
}

}  // namespace
