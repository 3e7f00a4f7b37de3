// Edits of a character as it stands, and its pieces in that pose.
#include <numbers>

#include "tests/solid/invariants.hpp"
#include "tests/support/saved.hpp"
#include "tests/support/topology.hpp"

namespace {

using namespace mordant;
using namespace support;

/// A trunk, and an arm that hangs a tenth of a cell from it. In the pose the arm points along x, far away.
struct SolidPosed : testing::Test {
    Mesh mesh = joined({box({-2, 0, -1}, {0, 8, 1}), box({0.025F, 1, -0.5F}, {1, 7.5F, 0.5F}, 6)});
    Eigen::Translation3f away{20, 0, 0};
    std::array<SkinWeights, 2> skins{{{}, {.rigid_joint = 1}}};
    std::array<Transform, 2> matrices{Transform(away),
                                      Transform(away* Eigen::Translation3f(0.5F, 7, 0) *
                                                Eigen::AngleAxisf(1.5707964F, Eigen::Vector3f::UnitZ()) *
                                                Eigen::Translation3f(-0.5F, -7, 0))};
    SolidPose pose{skins, matrices};
    Solid solid = standing(mesh, 0.25);
    Carving carving = must(Carving::create(solid));
};

TEST_F(SolidPosed, ABrushTouchesOnlyWhatIsThereInThePose) {
    const Brush wound = Brush::ball({26, 7, 0}, 1.2F);
    const auto edit = must(carving.carve(wound, pose));
    EXPECT_THAT(must(carving.update()).submeshes(), testing::ElementsAre(1));
    EXPECT_TRUE(!carving.contains({0.5F, 1.5F, 0}) && carving.contains({0.5F, 3, 0}) &&
                carving.contains({-0.1F, 1.5F, 0}));
    expect_sound(mesh, carving);

    Carving peer = must(Carving::create(solid));
    must(peer.apply(edit));
    must(peer.update());
    EXPECT_TRUE(peer.hash() == carving.hash() && plain::bytes_of(peer) == plain::bytes_of(carving));

    must(carving.heal(Brush::ball({26, 7, 0}, 3), pose));
    must(carving.carve(Brush::ball({20.7F, 2, 0}, 0.5F), pose));
    must(carving.carve(Brush::ball({0.5F, 2, 0}, 2), pose));
    must(carving.update());
    EXPECT_EQ(carving.volume(), solid.volume());
}

TEST_F(SolidPosed, ASeveredLimbHasItsMeshCentreAndHullInThePose) {
    Mesh apart = mesh;
    for (Eigen::Vector3f& position : apart.positions)
        position.x() += position.x() > 0 && position.y() < 7 ? 0.2F : 0;
    carving = must(Carving::create(standing(apart, 0.25)));
    must(carving.slice({{23.5F, 0, 0}, {1, 0, 0}}, pose));
    const std::span debris = must(carving.update({.pose = pose})).debris();
    ASSERT_EQ(debris.size(), 1U);
    const Debris& limb = debris[0];
    EXPECT_NEAR(limb.volume(), 3 * 0.975, 0.01);
    EXPECT_LT((limb.centre() - Eigen::Vector3f(25, 7.2125F, 0)).norm(), 0.01F);
    EXPECT_LT(3 * limb.inertia()(0, 0), limb.inertia()(1, 1));
    for (const std::span points : {limb.hull(), limb.whole().vertices.positions}) {
        for (const Eigen::Vector3f& point : points) ASSERT_NEAR(point.x(), 25, 1.51);
    }
    EXPECT_TRUE(is_watertight(limb.view()) && is_closed(carving));

    std::vector<Eigen::Vector3f> normals(limb.whole().vertices.size());
    must(limb.whole().vertices.write(
        std::array{Channel::normal(0, std::vector(mesh.positions.size(), Eigen::Vector3f(1, 0, 0)))},
        std::as_writable_bytes(std::span{normals}), sizeof normals[0]));
    EXPECT_LT((normals.front() - Eigen::Vector3f(0, 1, 0)).norm(), 1e-3F);
    EXPECT_LT((normals.back() - Eigen::Vector3f(-1, 0, 0)).norm(), 0.02F);

    const Carving at_rest = must(limb.carving());
    EXPECT_TRUE(at_rest.contains({0.7F, 2, 0}));
    EXPECT_LT((must(at_rest.rigid_shape(pose)).centre() - limb.centre()).norm(), 1e-3F);
}

TEST(SolidPosedAnyhow, PartsThatMeetOnlyAtRestDoNotHoldAcrossABlade) {
    // At rest a raised arm touches the head, or lies deep in it. In the pose it hangs from the shoulder,
    // below the blade.
    for (const float head_end : {2.2F, 9.0F}) {
        for (const float radius : {float_infinity, 12.0F}) {
            const Mesh mesh = joined({box({0, 0, 0}, {2, 10, 2}), box({0, 10, -3}, {head_end, 18, 5}),
                                      box({2, 6, 0.5F}, {3, 14, 1.5F}, 4)});
            const std::array<SkinWeights, 3> skins{{{}, {}, {.rigid_joint = 1}}};
            const std::array matrices{
                Transform::Identity(),
                Transform(Eigen::Translation3f(0, 6.5F, 1) *
                          Eigen::AngleAxisf(std::numbers::pi_v<float>, Eigen::Vector3f::UnitX()) *
                          Eigen::Translation3f(0, -6.5F, -1))};
            const Solid solid = standing(mesh, 0.25);
            Carving carving = must(Carving::create(solid));
            const auto edit = must(carving.slice({{1, 8.5F, 1}, {0, 1, 0}, radius}, {skins, matrices}));
            const std::span debris = must(carving.update()).debris();
            ASSERT_EQ(debris.size(), 1U);
            EXPECT_TRUE(!carving.contains({0.5F, 15, -2}) && carving.contains({2.5F, 13.5F, 1}) &&
                        carving.contains({1, 8, 1}));
            EXPECT_TRUE(is_watertight(debris[0].view()) && is_closed(carving));

            Carving peer = must(Carving::create(solid));
            must(peer.apply(edit));
            must(peer.update());
            EXPECT_EQ(peer.hash(), carving.hash());
        }
    }
}

TEST_F(SolidPosed, APoseThatMirrorsOrScalesKeepsTheMassAndScalesTheShape) {
    const RigidShape at_rest = must(carving.rigid_shape());
    for (const Eigen::Vector3f& scale : {Eigen::Vector3f(1, 1, -1), {0.01F, 0.01F, 0.01F}}) {
        matrices.fill(Transform(Eigen::Scaling(scale)));
        const RigidShape shape = must(carving.rigid_shape(pose));
        EXPECT_EQ(shape.mass(), at_rest.mass());
        EXPECT_TRUE(shape.inertia().isApprox(at_rest.inertia() * scale.x() * scale.x(), 1e-3));
        for (const Eigen::Vector3f& point : shape.hulls()[0])
            EXPECT_NEAR(std::abs(point.z()), 0.75 * scale.x(), 0.26 * scale.x());
    }
}

TEST_F(SolidPosed, AnEditThatIsDamagedOrForAnotherSolidIsRefusedAndChangesNothing) {
    const Bytes edit =
        to_vector(must(must(Carving::create(solid)).shatter(Brush::ball({26, 7, 0}, 1), 3, pose)));
    const std::uint64_t before = carving.hash();
    for (std::size_t size = body_start; size < edit.size(); size += 7) {
        Bytes cut = to_vector(std::span{edit}.first(size));
        reseal(cut);
        ASSERT_TRUE(fails(carving.apply(cut), ErrorCode::bad_data, "damaged")) << size;
    }
    EXPECT_TRUE(fails(carving.apply(must(carving.save())), ErrorCode::bad_data, "not a saved edit"));
    EXPECT_TRUE(
        fails(must(Carving::create(standing(mesh, 0.3))).apply(edit), ErrorCode::invalid_argument, "cell"));
    EXPECT_TRUE(fails(must(Carving::create(standing(wall(), 0.25))).apply(edit), ErrorCode::invalid_argument,
                      "another mesh"));
    EXPECT_TRUE(fails(carving.carve({.radius = 1}, {skins, std::span{matrices}.first(1)}),
                      ErrorCode::index_out_of_range, "joint"));
    matrices[1](0, 0) = float_nan;
    EXPECT_TRUE(fails(carving.slice({{0, 0, 0}, {1, 0, 0}}, pose), ErrorCode::not_finite, "matrix"));
    EXPECT_TRUE(fails(carving.update({.pose = pose}), ErrorCode::not_finite, "matrix"));
    EXPECT_EQ(carving.hash(), before);
}

TEST(SolidPosedAnyhow, InARigidPoseAnEditTakesWhatItWouldAtRest) {
    // In the last, a part hangs across the blade.
    for (const std::uint32_t seed : {0U, 1U, 2U, 3U, 4U, 5U, 6U, 7U, 8U, 9U, 10U, 11U, 166U}) {
        SCOPED_TRACE(seed);
        Random random(seed);
        const Mesh mesh = heap(random);
        const Solid solid = solid_of(mesh, 28);
        const Eigen::Translation3f shift(random.point(9));
        const Eigen::Quaternionf turn(Eigen::AngleAxisf(1, random.point(1).normalized()));
        const std::array matrices{Transform(shift * turn * Eigen::Scaling(2.0F))};
        const std::array skins{SkinWeights{}};
        Carving at_rest = must(Carving::create(solid));
        Carving in_pose = must(Carving::create(solid));
        Carving peer = must(Carving::create(solid));
        for (Edit edit : random_cuts(random, mesh, solid.cell(), 4)) {
            if (edit.kind == Edit::Kind::shatter) edit.brush.shape = Brush::Shape::box;
            must(edit.apply(at_rest));
            must(at_rest.update());
            Brush& brush = edit.brush;
            brush = {matrices[0] * brush.from, matrices[0] * brush.end(), 2 * brush.radius, 1, 0, brush.shape,
                     2 * brush.size,           turn * brush.rotation};
            edit.blade = {matrices[0] * edit.blade.point, turn * edit.blade.normal, 2 * edit.blade.radius};
            must(peer.apply(must(edit.apply(in_pose, {skins, matrices}))));
            ASSERT_TRUE(plain::bytes_of(must(in_pose.update())) == plain::bytes_of(must(peer.update())));
            ASSERT_NEAR(in_pose.volume(), at_rest.volume(), 0.002 * solid.volume())
                << static_cast<int>(edit.kind);
        }
        EXPECT_TRUE(is_closed(in_pose));
    }
}

}  // namespace
