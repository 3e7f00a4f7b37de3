// What a solid makes of the parts of real meshes.
#include "tests/solid/invariants.hpp"
#include "tests/support/hosts.hpp"

namespace {

using namespace mordant;
using namespace support;
using Kind = SolidPart::Kind;

std::vector<Kind> kinds_of(const Solid& solid) {
    std::vector<Kind> kinds;
    for (const SolidPart& part : solid.parts()) kinds.push_back(part.kind);
    return kinds;
}

Mesh cape() {
    Mesh mesh = grid(8, 8);
    for (Eigen::Vector3f& p : mesh.positions)
        p.z() = 0.12F * (p.x() - 4) * (p.x() - 4) + 0.02F * p.y() * p.y();
    return mesh;
}

TEST(SolidParts, AreReportedInTheOrderOfTheirFaces) {
    const Mesh mesh =
        joined({box({0, 0, 0}, {4, 4, 4}), inside_out(box({1, 1, 1}, {3, 3, 3})), moved(cape(), {0, 0, 5}),
                inside_out(box({5, 0, 0}, {6, 1, 2})), without_faces(box({7, 0, 0}, {8, 3, 1}), 4, 4)});
    const Solid solid = solid_of(mesh, 20);
    std::vector<std::tuple<Kind, bool, std::uint32_t, std::uint32_t, std::uint32_t, float>> parts;
    for (const SolidPart& p : solid.parts())
        parts.emplace_back(p.kind, p.is_inside_out, p.first_face, p.face_count, p.openings,
                           static_cast<float>(p.volume));
    EXPECT_EQ(parts, (decltype(parts){{Kind::solid, false, 0, 12, 0, 64},
                                      {Kind::cavity, false, 12, 12, 0, -8},
                                      {Kind::sheet, false, 24, 128, 1, 0},
                                      {Kind::solid, true, 152, 12, 0, 2},
                                      {Kind::solid, false, 164, 8, 2, 3}}));
    EXPECT_NEAR(solid.volume(), 61, 1e-9);
    EXPECT_EQ(solid.part_of(151), 2U);
    EXPECT_EQ(solid.inside_submesh(), 5U);
}

TEST(SolidParts, ACavityStaysHollowAndMayHoldASolid) {
    const Mesh mesh = joined({ball({0, 0, 0}, 4), inside_out(ball({0, 0, 0}, 3)), ball({0, 0, 0}, 2)});
    const Solid solid = solid_of(mesh, 30);
    EXPECT_EQ(kinds_of(solid), (std::vector{Kind::solid, Kind::cavity, Kind::solid}));
    const Carving carving = eroded(solid, {}, 0.4);
    expect_sound(mesh, carving);
    EXPECT_NEAR(carving.volume() / solid.volume(), 0.6, 0.01);
}

TEST(SolidParts, AmongManyThatFaceInwardOnlyThoseInsideAnotherAreCavities) {
    Random random(1);
    Mesh mesh = joined({ball({0, 0, 0}, 6.5F, 8)});
    std::vector expected{Kind::solid};
    for (int i = 0; i < 1000; ++i) {
        const Eigen::Vector3f at =
            Eigen::Vector3i{i % 10, i / 10 % 10, i / 100}.cast<float>() * 1.5F - Eigen::Vector3f::Constant(7);
        if (std::abs(at.norm() - 6.4) < 0.5) continue;
        append(mesh, inside_out(moved(tilted(box({0, 0, 0}, {0.2F, 0.2F, 0.2F}), random), at)));
        expected.push_back(at.norm() < 6.4 ? Kind::cavity : Kind::solid);
    }
    EXPECT_EQ(kinds_of(solid_of(mesh, 4)), expected);
}

TEST(SolidParts, OneSavedInsideOutCarvesAsIfItWereNot) {
    const Mesh mesh = ball({0, 0, 0}, 3);
    const Carving carving = eroded(solid_of(inside_out(mesh), 20), {}, 0.4);
    EXPECT_TRUE(stays_within(mesh, carving));
    EXPECT_NEAR(carving.volume(), eroded(solid_of(mesh, 20), {}, 0.4).volume(), 1e-4);

    // Its normals come out right, whichever way they were saved.
    const CarvedMesh whole = must(carving.to_mesh());
    const CarvedVertices& vertices = whole.whole().vertices;
    for (const float sign : {1.0F, -1.0F}) {
        std::vector<Eigen::Vector3f> saved = mesh.positions;
        for (Eigen::Vector3f& normal : saved) normal *= sign / 3;
        std::vector<Eigen::Vector3f> normals(vertices.size());
        must(vertices.write(std::array{Channel::normal(0, saved)}, std::as_writable_bytes(std::span{normals}),
                            12));
        for (std::size_t i = 0; i < vertices.size() - vertices.cap_normals.size(); ++i)
            ASSERT_GT(normals[i].dot(vertices.positions[i].normalized()), 0.999F);
    }
}

TEST(SolidParts, AnOpeningIsFilledOutOfSight) {
    const Mesh closed = box({0, 0, 0}, {4, 4, 4}, 3);
    const Mesh open = without_faces(closed, 54, 18);  // Its base.
    const Solid solid = solid_of(open, 24);
    const std::array edits{Edit{.brush = {.from = {1, 0, 1}, .to = {4, 2, 3}, .radius = 1.3F}}};
    const Carving carving = carved(solid, {}, edits);
    const Carving whole = carved(solid_of(closed, 24), {}, edits);
    EXPECT_LT(carving.volume(), 55);
    EXPECT_NEAR(carving.volume(), whole.volume(), 1e-4);
    EXPECT_NEAR(plain::area(faces_of(carving, 1)), plain::area(faces_of(whole, 1)), 0.02);
    EXPECT_GT(faces_of(carving, 0).size(), 100U);
    for (const plain::Face& face : faces_of(carving, 0)) ASSERT_GT((face[0] + face[1] + face[2]).y(), 0);
}

TEST(SolidParts, AWallWithoutItsHiddenSidesIsStillSolid) {
    for (const std::int32_t cells : {1, 40}) {
        const auto side = static_cast<std::uint32_t>(2 * cells * cells);
        const Mesh baseless = without_faces(box({0, 0, 0}, {6, 3, 0.3F}, cells), 3 * side, side);
        for (const std::uint32_t ends : {1U, 2U}) {
            const Solid solid = solid_of(without_faces(baseless, 0, ends * side), 16);
            EXPECT_EQ(kinds_of(solid), std::vector{Kind::solid});
            EXPECT_NEAR(solid.volume(), 5.4, 0.02);
        }
    }
}

/// Modules that share their corners, each with a front, a back and a top, in any order and at any angle.
TEST(SolidParts, StackedModulesWithoutTheirHiddenSidesAreOneWall) {
    Random random(1);
    for (const auto& [columns, rows] : {std::pair{2U, 3U}, {3U, 3U}, {4U, 3U}, {6U, 4U}, {2U, 7U}}) {
        Mesh mesh;
        for (std::uint32_t i = 0; i < columns * rows; ++i) {
            const std::uint32_t place = i * 5 % (columns * rows);
            const std::uint32_t row = place / columns;
            const Eigen::Vector3f low{static_cast<float>(place % columns), static_cast<float>(row), 0};
            Mesh module = box(low, low + Eigen::Vector3f{1, 1, 0.4F});
            for (std::uint32_t face = 12; face-- != 0;) {
                const plain::Face corners = plain::faces_of(module.view())[face];
                const plain::Point normal = (corners[1] - corners[0]).cross(corners[2] - corners[0]);
                if (normal.x() != 0 || normal.y() < 0) module = without_faces(module, face, 1);
            }
            append(mesh, module);
        }
        for (const Mesh& placed : {mesh, tilted(mesh, random)})
            EXPECT_NEAR(solid_of(placed, 20).volume(), 0.4 * columns * rows, 1e-4)
                << columns << " by " << rows;
    }
}

TEST(SolidParts, ARoomIsACavityWithOrWithoutAFloorAndARoof) {
    for (const std::uint32_t missing : {0U, 2U, 4U}) {
        const float height = missing == 4 ? 3 : 2.5F;
        const Mesh room =
            inside_out(without_faces(box({0.5F, 0, 0.5F}, {7.5F, height, 5.5F}), 8 - missing, missing));
        const Solid solid =
            solid_of(joined({without_faces(box({0, 0, 0}, {8, 3, 6}), 8 - missing, missing), room}), 24);
        EXPECT_EQ(kinds_of(solid), (std::vector{Kind::solid, Kind::cavity}));
        EXPECT_NEAR(eroded(solid, {}, 0.5).volume(), (144 - 35 * height) / 2, 0.4);
        EXPECT_EQ(kinds_of(solid_of(room, 4)), std::vector{missing == 0 ? Kind::solid : Kind::sheet});
    }
}

TEST(SolidParts, ASheetBesideASolidHasSmoothRimsAndNoCaps) {
    const Mesh mesh = joined({grid(8, 8), box({0, 0, -3}, {8, 8, -2})});
    const Solid solid = must(Solid::build(mesh.view(), {.cell = 0.25}));
    const Brush brush{.from = {4, 4, 0}, .to = {4, 4, 0}, .radius = 1.2F};
    const Carving carving = carved(solid, {}, std::array{Edit{.brush = brush}});
    EXPECT_THAT(faces_of(carving, solid.inside_submesh()), testing::IsEmpty());
    EXPECT_NEAR(64 - plain::area(faces_of(carving, 0)), 4.524, 0.1);
    EXPECT_NEAR(carving.volume(), 64, 1e-4);
}

TEST(SolidParts, TheCallerOverrulesIt) {
    const Mesh mesh = joined({box({-1, -1, -1}, {9, 9, 9}), inside_out(box({1, 1, 4}, {3, 3, 6})),
                              moved(cape(), {0, 0, 10}), box({5, 5, 5}, {6, 6, 6})});
    const auto kinds = [&](std::vector<PartChoice> choices) {
        return kinds_of(solid_of(mesh, 8, {.choices = choices}));
    };
    EXPECT_EQ(kinds({}), (std::vector{Kind::solid, Kind::cavity, Kind::sheet, Kind::solid}));
    EXPECT_EQ(kinds({{13, Kind::solid}, {30, Kind::solid}, {160, Kind::sheet}, {155, Kind::cavity}}),
              (std::vector{Kind::solid, Kind::solid, Kind::solid, Kind::cavity}));
    EXPECT_EQ(kinds({{0, Kind::sheet}}), (std::vector{Kind::sheet, Kind::solid, Kind::sheet, Kind::solid}));
    EXPECT_TRUE(fails(Solid::build(mesh.view(), {.choices = std::array{PartChoice{5, Kind::cavity}}}),
                      ErrorCode::invalid_argument, "the part of face 0 cannot be a cavity"));
}

TEST(SolidParts, AKeptFrameOutlastsItsDoor) {
    const Mesh frame = box({0, 0, 0}, {1, 6, 1});
    const Mesh mesh = joined({frame, box({1, 0, 0}, {4, 6, 1})});
    const Solid solid = solid_of(mesh, 24, {.kept_submeshes = std::array{0U}});
    for (const double progress : {0.5, 1.0}) {
        const Carving carving =
            carved(solid, {.noise_scale = 0.7}, std::array{Edit{Edit::Kind::progress, {}, progress}});
        EXPECT_TRUE(is_closed(carving));
        EXPECT_NEAR(carving.volume(), 6 + 18 * (1 - progress), 0.18);
        EXPECT_NEAR(plain::volume(faces_of(carving, 0)), 6, 1e-5);
    }
    const Carving blasted = carved(solid, {}, std::array{Edit{.brush = {.radius = 100}}});
    EXPECT_NEAR(plain::area(faces_of(blasted)), plain::area(plain::faces_of(frame.view())), 1e-4);
}

TEST(SolidParts, KeptFacesOfAnErodingPartGetABack) {
    Mesh mesh = box({0, 0, 0}, {4, 4, 4});
    mesh.submeshes = {{0, 6}, {6, 30}};
    const Solid solid = solid_of(mesh, 20, {.kept_submeshes = std::array{0U}});
    EXPECT_EQ(solid.parts().size(), 1U);
    for (const double progress : {0.3, 0.7, 1.0}) {
        const Carving carving = eroded(solid, {.noise_scale = 0.7}, progress);
        expect_sound(mesh, carving);
        EXPECT_NEAR(plain::area(faces_of(carving, 0)), 16, 1e-4);
        EXPECT_NEAR(carving.volume(), 64 * (1 - progress), 0.64);
    }
}

TEST(SolidParts, FeaturesThinnerThanACellSurviveAnEditNearby) {
    const Mesh mesh = joined({box({0, 0, 0}, {4, 4, 4}), box({4.1F, 2, 2}, {9, 2.001F, 2.001F})});
    const Brush brush{.from = {3, 2, 2}, .to = {3, 2, 2}, .radius = 1};
    const Carving carving = carved(solid_of(mesh, 20), {}, std::array{Edit{.brush = brush}});
    EXPECT_NEAR(plain::volume(faces_of(carving, 1)), 4.9e-6, 1e-8);
}

TEST(SolidParts, MeshesWithNothingToCarveAreNoError) {
    for (const Mesh& mesh :
         {Mesh{}, Mesh{{{1, 2, 3}}, {0, 0, 0}}, Mesh{{{0, 0, 0}, {1, 1, 1}, {2, 2, 2}}, {0, 1, 2}}}) {
        const Solid solid = must(Solid::build(mesh.view()));
        EXPECT_EQ(solid.volume(), 0);
        const Carving carving =
            carved(solid, {}, std::array{Edit{.brush = {.radius = 1}}, Edit{Edit::Kind::progress, {}, 0.5}});
        EXPECT_EQ(plain::area(faces_of(carving)), 0);
        EXPECT_THAT(faces_of(eroded(solid, {}, 1)), testing::IsEmpty());
    }
}

TEST(SolidParts, ALongDiagonalBeamDoesNotPayForItsBox) {
    const auto peak_for = [](float length) {
        Mesh beam = box({0, 0, 0}, {length, 2, 2});
        for (Eigen::Vector3f& p : beam.positions) p += Eigen::Vector3f{0, p.x(), p.x()};
        TestHeap heap;
        const Solid solid = must(Solid::build(beam.view(), {.cell = 1, .resources = heap.resources()}));
        EXPECT_NEAR(
            carved(solid, {}, std::array{Edit{Edit::Kind::progress, {}, 0.5}}, heap.resources()).volume(),
            2 * length, 0.04 * length);
        return heap.peak;
    };
    EXPECT_LT(peak_for(800), 5 * peak_for(200));  // Its box is 64 times as large.
}

}  // namespace
