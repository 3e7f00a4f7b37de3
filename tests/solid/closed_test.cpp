// A closed mesh stays closed, faithful and within itself, on the shapes that break mesh booleans too.
#include "tests/solid/invariants.hpp"

namespace {

using namespace mordant;
using namespace support;

void expect_sound_under_edits(const Mesh& mesh, const Solid& solid, Random& random, int rounds = 2) {
    Carving carving = must(Carving::create(solid, pattern_for(random, solid.cell())));
    must(carving.set_progress(0.2));
    for (int round = 0; round < rounds; ++round) {
        for (const Edit& edit : random_edits(random, mesh, solid.cell(), 5)) must(edit.apply(carving));
        must(carving.update());
        ASSERT_FALSE(carving.draws_source());
        expect_sound(mesh, carving);
    }
}

TEST(SolidClosed, TheReferenceWall) {
    const Mesh mesh = wall();
    const Solid solid = must(Solid::build(mesh.view()));
    const Carving carving = eroded(solid, {.noise_scale = 0.41, .octaves = 2}, 0.4);
    EXPECT_GT(faces_of(carving, solid.inside_submesh()).size(), 2000U);
    expect_sound(mesh, carving);
}

TEST(SolidClosed, RandomHeapsUnderRandomEdits) {
    for (std::uint32_t seed = 0; seed < 20; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        const Mesh mesh = heap(random);
        expect_sound_under_edits(mesh, solid_of(mesh, random.between(4, 30)), random);
    }
}

/// The lattice starts this far below the mesh's lowest corner, in cells.
const Eigen::Vector3f lattice_start{0.382F, 0.268F, 0.142F};

/// A speck sets the lattice so that its nodes lie on the whole numbers, give or take a step of the exact
/// coordinates. Vertices then lie on nodes, edges along its lines and faces in its planes.
TEST(SolidClosed, FacesInThePlanesOfTheLattice) {
    for (std::uint32_t seed = 0; seed < 12; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        Eigen::Vector3f low = lattice_start;
        for (float& value : low) value = std::nextafter(value, static_cast<float>(random.below(2)));
        Mesh mesh = joined({box(seed % 2 == 0 ? lattice_start : low, {0.5F, 0.5F, 0.5F})});
        for (int part = 0; part < 3; ++part) {
            const Eigen::Vector3f from = random.point(6).cwiseAbs().array().ceil();
            Mesh block = box(from, from + Eigen::Vector3f{random.point(6).cwiseAbs().array().ceil()});
            if (part == 2) {
                for (Eigen::Vector3f& p : block.positions) p.x() += p.y();
            }
            append(mesh, block);
        }
        expect_sound_under_edits(mesh, must(Solid::build(mesh.view(), {.cell = 1})), random);
    }
}

TEST(SolidClosed, PartsThatShareFacesEdgesAndCorners) {
    Random random(1);
    const Mesh mesh =
        joined({box({0, 0, 0}, {2, 2, 2}), box({2, 0, 0}, {4, 2, 2}), box({4, 2, 0}, {5, 3, 2}),
                box({5, 3, 2}, {6, 4, 3}), box({1, 2, 0}, {3, 3, 2}), box({0.5F, 1, 0}, {3, 2.5F, 2})});
    expect_sound_under_edits(mesh, solid_of(mesh, 24), random, 4);
}

TEST(SolidClosed, DuplicateAndCollapsedFaces) {
    Random random(2);
    Mesh mesh = joined({ball({0, 0, 0}, 2, 3), ball({0, 0, 0}, 2, 3)});
    const Mesh extras{{{0, 0, 0}, {1, 1, 1}, {3, 3, 3}, {3, 0, 1}},
                      {0, 0, 0, 0, 1, 1, 0, 1, 2, 2, 1, 0, 0, 2, 3, 3, 2, 0}};
    append(mesh, extras);
    expect_sound_under_edits(mesh, solid_of(mesh, 20), random, 4);
}

TEST(SolidClosed, SliversAndPlatesThinnerThanACell) {
    for (const float thickness : {0.05F, 1e-3F, 1e-5F}) {
        SCOPED_TRACE(thickness);
        Random random(3);
        const Mesh mesh = joined({tilted(box({-4, -3, 0}, {4, 3, thickness}, 3), random),
                                  box({-4, -3, 0}, {4, 3, thickness}),
                                  tilted(box({-5, 0, 0}, {5, thickness, thickness}), random)});
        expect_sound_under_edits(mesh, solid_of(mesh, 24), random);
    }
}

TEST(SolidClosed, ManyFacesInOneCell) {
    Mesh mesh = joined({ball({0, 0, 0}, 3, 10)});
    for (int i = 0; i < 20; ++i)
        append(mesh, inside_out(ball(
                         {static_cast<float>(i % 5) * 0.5F - 1, static_cast<float>(i - i % 5) * 0.1F - 1, 0},
                         0.2F, 2)));
    const Solid solid = solid_of(mesh, 3);
    for (const double progress : {0.3, 0.45, 0.5, 0.55, 0.7})
        expect_sound(mesh, eroded(solid, {.noise_scale = 0, .bias = {0.1F, 0.05F, 1}}, progress));
}

TEST(SolidClosed, FarFromTheOriginAndAtAnyScale) {
    Random random(5);
    for (const float away : {1e3F, 1e5F, 4e6F}) {
        SCOPED_TRACE(away);
        const Mesh mesh = moved(joined({wall(), ball({0, 0, 0}, 3, 2)}), {away, -away / 3, away / 7});
        expect_sound_under_edits(mesh, solid_of(mesh, 24), random, 1);
    }
    for (const float scale : {1e-20F, 1e20F}) {
        SCOPED_TRACE(scale);
        const Mesh mesh = box({0, 0, 0}, {scale, 2 * scale, 3 * scale});
        expect_sound_under_edits(mesh, solid_of(mesh, 16), random, 1);
    }
}

TEST(SolidClosed, ThousandsOfOverlappingCuts) {
    Random random(6);
    const Mesh mesh = wall();
    const Solid solid = solid_of(mesh, 40);
    Carving carving = must(Carving::create(solid, pattern_for(random, solid.cell())));
    for (int cut = 0; cut < 3000; ++cut) {
        Brush brush = random_brush(random, mesh, solid.cell() * random.between(0.5, 2));
        if (cut % 3 == 0) brush.from = brush.to = brush.from.array().round();  // Often the same place again.
        must(random.chance(0.5) ? carving.carve(brush) : carving.heal(brush));
        if (cut % 50 == 49) must(carving.update());
    }
    EXPECT_THAT(carving.volume() / solid.volume(), testing::AllOf(testing::Gt(0.1), testing::Lt(0.9)));
    expect_sound(mesh, carving);
}

TEST(SolidClosed, SurfacesThatCrossThemselvesOrTurnInsideOut) {
    for (std::uint32_t seed = 0; seed < 20; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        Mesh mesh = tilted(ring(2, seed % 2 == 0 ? 3.0F : 1.0F), random);
        if (seed % 2 != 0) {
            for (Eigen::Vector3f& p : mesh.positions) p += random.point(seed / 10.0);
        }
        const Solid solid = solid_of(mesh, random.between(3, 20));
        const Carving carving =
            carved(solid, pattern_for(random, solid.cell()), random_edits(random, mesh, solid.cell(), 8));
        EXPECT_TRUE(is_closed(carving));
    }
}

TEST(SolidClosed, ClockwiseAndMirroredSubmeshesKeepTheirFronts) {
    Mesh mesh = inside_out(joined({box({1, 0, 0}, {3, 2, 2}), box({1, 0, 0}, {3, 2, 2})}));
    mesh.submeshes[1].transform = Transform{Eigen::Scaling(-1.0F, 1.0F, 2.0F)};
    MeshView view = mesh.view();
    view.winding = Winding::clockwise;
    const Solid solid = must(Solid::build(view, {.cell = 0.3}));
    EXPECT_NEAR(solid.volume(), 24, 1e-9);
    for (const SolidPart& part : solid.parts()) EXPECT_FALSE(part.is_inside_out);
    const Carving carving = eroded(solid, {.noise_scale = 0.7}, 0.25);
    EXPECT_EQ(must(carving.to_mesh()).view().winding, Winding::clockwise);
    EXPECT_TRUE(is_closed(carving));
    EXPECT_NEAR(plain::volume(faces_of(carving)), 18, 0.24);
}

/// The checks above would notice each kind of fault.
TEST(SolidClosed, TheChecksCanFail) {
    const Mesh mesh = box({0, 0, 0}, {2, 2, 2});
    const Carving carving = eroded(solid_of(mesh, 10), {.noise_scale = 1}, 0.3);
    EXPECT_FALSE(is_faithful(moved(mesh, {0, 1e-4F, 0}), carving));
    EXPECT_FALSE(is_faithful(inside_out(mesh), carving));
    EXPECT_FALSE(stays_within(box({0, 0, 0}, {2, 1.999F, 2}), carving));
    EXPECT_FALSE(is_closed(eroded(solid_of(without_faces(mesh, 0, 1), 10), {.noise_scale = 1}, 0.3)));
}

}  // namespace
