// Skins on carved vertices, hits in a pose, and wounds that spread through the material.
#include "tests/solid/invariants.hpp"
#include "tests/support/topology.hpp"

namespace {

using namespace mordant;
using namespace support;

/// Weights that depend on position alone, so that the mesh is closed in any pose. Each vertex lists its
/// joints in an order of its own, and a face can have more joints than one vertex can keep.
struct Rig {
    std::vector<std::uint16_t> joints;
    std::vector<float> weights;
    std::vector<Transform> matrices;
    std::array<SkinWeights, 1> skins;

    /// It uses nine joints, whose numbers are `stride` apart.
    Rig(const Mesh& mesh, Random& random, std::uint32_t stride = 1) {
        for (const Eigen::Vector3f& position : mesh.positions) {
            const std::uint32_t first = random.below(4);
            const auto band = static_cast<std::uint32_t>(std::abs(position.x() + 2 * position.y()));
            for (std::uint32_t i = first; i < first + 4; ++i) {
                joints.push_back(static_cast<std::uint16_t>((band + i % 4) % 9 * stride));
                weights.push_back(static_cast<float>(1 + i % 4) / 10);
            }
        }
        for (std::uint32_t joint = 0; joint <= 8 * stride; ++joint)
            matrices.emplace_back(Eigen::Translation3f(random.point(1)) *
                                  Eigen::AngleAxisf(0.4F, random.point(1).normalized()));
        skins[0] = {joints, weights};
    }

    SolidPose pose() const { return {skins, matrices}; }
};

std::vector<Eigen::Vector3f> posed(const CarvedVertices& vertices, const SolidPose& pose) {
    std::vector<Eigen::Vector3f> positions(vertices.size());
    must(vertices.write_posed(pose, positions));
    return positions;
}

/// As a vertex shader would, from the channel.
std::vector<Eigen::Vector3f> skinned(const CarvedVertices& vertices, const SolidPose& pose) {
    struct Vertex {
        std::array<std::uint16_t, 4> joints;
        std::array<float, 4> weights;
    };
    std::vector<Vertex> written(vertices.size());
    must(vertices.write(
        std::array{Channel::skin(offsetof(Vertex, joints), offsetof(Vertex, weights), pose.skins)},
        std::as_writable_bytes(std::span{written}), sizeof(Vertex)));
    std::vector<Eigen::Vector3f> positions(vertices.size(), Eigen::Vector3f::Zero());
    for (std::size_t i = 0; i < positions.size(); ++i) {
        for (std::size_t k = 0; k < 4; ++k)
            positions[i] +=
                written[i].weights[k] * (pose.matrices[written[i].joints[k]] * vertices.positions[i]);
    }
    return positions;
}

bool is_watertight_at(MeshView view, const std::vector<Eigen::Vector3f>& positions) {
    view.positions = positions;
    return is_watertight(view);
}

TEST(SolidCharacter, NoPoseOpensACrack) {
    for (std::uint32_t seed = 0; seed < 30; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        const Mesh mesh = heap(random);
        const Rig rig(mesh, random);
        const Solid solid = solid_of(mesh, 28, {.anchors = low_faces(mesh, 0.05F)});
        Carving carving = must(Carving::create(solid, pattern_for(random, solid.cell())));
        for (const Edit& edit : random_edits(random, mesh, solid.cell(), 12)) must(edit.apply(carving));
        for (const Debris& piece : must(carving.update()).debris())
            EXPECT_TRUE(is_watertight_at(piece.view(), posed(piece.whole().vertices, rig.pose())));
        const CarvedMesh all = must(carving.to_mesh());
        const std::vector on_cpu = posed(all.whole().vertices, rig.pose());
        const std::vector on_gpu = skinned(all.whole().vertices, rig.pose());
        EXPECT_TRUE(is_watertight_at(all.view(), on_cpu));
        EXPECT_TRUE(is_watertight_at(all.view(), on_gpu));
        for (std::size_t i = 0; i < on_cpu.size(); ++i) ASSERT_LT((on_cpu[i] - on_gpu[i]).norm(), 1e-5F);
    }
}

/// A sword through a body, each on a joint of its own.
TEST(SolidCharacter, CapsMoveWithTheirOwnPartAndRigidPartsNeedNoWeights) {
    const Mesh mesh = joined({ball({0, 0, 0}, 2), box({-4, -0.4F, -0.4F}, {4, 0.4F, 0.4F})});
    const Carving carving =
        carved(solid_of(mesh, 40), {}, std::array{Edit{.brush = {.from = {0, 1, 0}, .radius = 1.3F}}});
    const std::array skins{SkinWeights{.rigid_joint = 1}, SkinWeights{}};
    const std::array matrices{Transform{Eigen::Translation3f(0, 0, 50)}, Transform::Identity()};
    const CarvedMesh all = must(carving.to_mesh());
    const std::vector positions = posed(all.whole().vertices, {skins, matrices});
    std::array<std::size_t, 2> caps{};
    for (std::size_t i = positions.size() - all.whole().vertices.cap_normals.size(); i < positions.size();
         ++i) {
        const bool moves = positions[i].z() > 40;
        ++caps[moves ? 1 : 0];
        EXPECT_LT(moves ? std::abs(positions[i].y()) - 0.4F : positions[i].norm() - 2, 1e-5F);
    }
    EXPECT_GT(std::ranges::min(caps), 50U);
    EXPECT_TRUE(is_watertight_at(all.view(), positions));
}

TEST(SolidCharacter, AHitInAPoseComesBackToRest) {
    Random random(4);
    const Mesh mesh = ball({0, 0, 0}, 3, 6);
    Rig rig(mesh, random);
    for (const auto& [progress, stride] : {std::pair{0.0, 1U}, {0.3, 1U}, {0.3, 37U}, {0.0, 64U}}) {
        if (stride != 1) rig = Rig(mesh, random, stride);
        const Carving carving = eroded(solid_of(mesh, 24), {}, progress);
        const CarvedMesh all = must(carving.to_mesh());
        const std::vector positions = posed(all.whole().vertices, rig.pose());
        MeshView view = all.view();
        const plain::Faces at_rest = plain::faces_of(view);
        view.positions = positions;
        const plain::Faces in_pose = plain::faces_of(view);
        for (int round = 0; round < 40; ++round) {
            const std::size_t face = random.below(in_pose.size());
            const auto middle = [](const plain::Face& of) -> Eigen::Vector3f {
                return ((of[0] + of[1] + of[2]) / 3).cast<float>();
            };
            const Eigen::Vector3f normal = (in_pose[face][1] - in_pose[face][0])
                                               .cross(in_pose[face][2] - in_pose[face][0])
                                               .normalized()
                                               .cast<float>();
            const Eigen::Vector3f from = middle(in_pose[face]) + 1e-4F * normal;
            const SolidHit hit = must(carving.raycast({from, -normal}, rig.pose())).value();
            EXPECT_LT((hit.position - middle(at_rest[face])).norm(), 2e-3F);
            EXPECT_NEAR(hit.distance, 1e-4F, 2e-5F);
            // Where the pose folds the surface, another place may be nearer still.
            const SolidHit near = must(carving.nearest(from, rig.pose())).value();
            EXPECT_TRUE((near.position - hit.position).norm() < 2e-3F || near.distance < 5e-5F);
        }
    }
    // Where it stood at rest, there is now nothing to hit.
    for (Transform& matrix : rig.matrices) matrix.pretranslate(Eigen::Vector3f{50, 0, 0});
    EXPECT_FALSE(must(eroded(solid_of(mesh, 8), {}, 0).raycast({{0, 0, 9}, {0, 0, -1}}, rig.pose())));
}

TEST(SolidCharacter, BadSkinsAndPosesAreNamedAndWriteNothing) {
    Random random(5);
    const Mesh mesh = wall();
    Rig rig(mesh, random);
    const Carving carving = eroded(solid_of(mesh, 12), {}, 0.3);
    const CarvedMesh all = must(carving.to_mesh());
    std::vector<Eigen::Vector3f> out(all.whole().vertices.size(), Eigen::Vector3f::Ones());
    const auto refuses = [&](const SolidPose& pose, ErrorCode code, const char* words) {
        EXPECT_TRUE(fails(all.whole().vertices.write_posed(pose, out), code, words));
        EXPECT_TRUE(fails(carving.raycast({{0, 0, 9}, {0, 0, -1}}, pose), code, words));
        EXPECT_TRUE(fails(carving.nearest({0, 0, 9}, pose), code, words));
    };
    refuses({rig.skins, std::span{rig.matrices}.first(8)}, ErrorCode::index_out_of_range, "joint 8");
    refuses({{}, rig.matrices}, ErrorCode::invalid_argument, "no skin");
    refuses({std::array{rig.skins[0], rig.skins[0]}, rig.matrices}, ErrorCode::invalid_argument, "2 skins");
    refuses({std::array{SkinWeights{rig.joints, rig.weights, 8}}, rig.matrices},
            ErrorCode::index_out_of_range, "12 vertices");
    refuses({std::array{SkinWeights{rig.joints, {}}}, rig.matrices}, ErrorCode::invalid_argument,
            "0 weights");
    EXPECT_TRUE(fails(all.whole().vertices.write_posed(rig.pose(), std::span{out}.first(3)),
                      ErrorCode::invalid_argument, "room"));
    rig.matrices[2](1, 1) = float_nan;
    refuses(rig.pose(), ErrorCode::not_finite, "joint 2");

    const auto write = [&](const Channel& channel) {
        return all.whole().vertices.write({&channel, 1}, std::as_writable_bytes(std::span{out}), 12);
    };
    EXPECT_TRUE(fails(write(Channel::skin(10, 0, rig.skins, 2)), ErrorCode::bad_stride, "offset 10"));
    EXPECT_TRUE(fails(write(Channel::skin(8, 0, rig.skins, 9)), ErrorCode::invalid_argument, "9 components"));
    EXPECT_TRUE(fails(write(Channel::skin(8, 0, {}, 2)), ErrorCode::invalid_argument, "0 skins"));
    EXPECT_THAT(out, testing::Each(Eigen::Vector3f(1, 1, 1)));
}

/// Legs and hips that only overlap, and a ball that touches nothing.
Mesh legs() {
    return joined({box({-2, 0, 0}, {-0.7F, 10, 1.3F}), box({0.7F, 0, 0}, {2, 10, 1.3F}),
                   box({-2.2F, 9.5F, 0}, {2.2F, 11, 1.3F}), ball({-4, 1, 0.6F}, 0.7F)});
}

/// The first of a hundred steps of progress at which each point is gone.
std::vector<int> steps_to_burn(const Solid& solid, std::span<const Source> sources, bool through_material,
                               const std::vector<Eigen::Vector3f>& points) {
    Carving carving =
        must(Carving::create(solid, {.noise_scale = 0, .sources = sources}, {through_material}));
    std::vector<int> steps(points.size());
    for (int step = 1; step <= 100; ++step) {
        for (std::size_t i = 0; i < points.size(); ++i) steps[i] += carving.contains(points[i]) ? 1 : 0;
        must(carving.set_progress(step / 100.0));
        must(carving.update());
        EXPECT_NEAR(carving.volume() / solid.volume(), 1 - step / 100.0, 0.01);
    }
    return steps;
}

TEST(SolidCharacter, AWoundClimbsOneLegBeforeItReachesTheOther) {
    const Solid solid = must(Solid::build(legs().view(), {.cell = 0.3}));
    const std::vector<Eigen::Vector3f> path{{-1.3F, 0.5F, 0.6F}, {-1.3F, 5, 0.6F},   {0, 10.2F, 0.6F},
                                            {1.3F, 5, 0.6F},     {1.3F, 0.5F, 0.6F}, {-4, 1, 0.6F}};
    // On the foot, in it, and well short of it.
    for (const float z : {1.3F, 0.6F, 4.0F}) {
        const std::vector steps =
            steps_to_burn(solid, std::array{Source::point({-1.3F, 0.3F, z})}, true, path);
        EXPECT_EQ(std::ranges::adjacent_find(steps, std::greater_equal{}), steps.end())
            << testing::PrintToString(steps);
    }
    const std::vector in_air = steps_to_burn(solid, std::array{Source::point(path[0])}, false, path);
    EXPECT_LT(in_air[4], in_air[1]);

    const std::vector both =
        steps_to_burn(solid, std::array{Source::point(path[0]), Source::point(path[4], 3)}, true, path);
    EXPECT_TRUE(both[0] < both[4] && both[4] < both[1] && both[1] < both[3] && both[3] < both[2])
        << testing::PrintToString(both);
}

/// Wherever the lattice falls, and though the feet then share nodes.
TEST(SolidCharacter, AGapOfJustOverACellDoesNotConduct) {
    const std::array sources{Source::point({-1.3F, 0.3F, 0.6F})};
    for (const double cell : {0.9, 1.0, 1.1, 1.2, 1.3}) {
        const Solid solid = must(Solid::build(legs().view(), {.cell = cell}));
        const std::vector steps = steps_to_burn(solid, sources, true, {{-1.9F, 7, 0.6F}, {1.9F, 0.5F, 0.6F}});
        EXPECT_LT(steps[0], steps[1]) << cell;
    }
}

TEST(SolidCharacter, WhereNothingIsInTheWayTheFrontIsRound) {
    const Mesh mesh = box({-5, -5, -5}, {5, 5, 5});
    const std::array sources{Source::point({0, 0, 0})};
    Carving carving =
        must(Carving::create(solid_of(mesh, 48), {.noise_scale = 0, .sources = sources}, {true}));
    must(carving.set_progress(0.268));  // A ball of radius 4.
    must(carving.update());
    const CarvedMesh all = must(carving.to_mesh());
    const CarvedVertices& vertices = all.whole().vertices;
    ASSERT_GT(vertices.cap_normals.size(), 1000U);
    for (const Eigen::Vector3f& position : vertices.positions.last(vertices.cap_normals.size()))
        ASSERT_NEAR(position.norm(), 4, carving.solid().cell());
}

TEST(SolidCharacter, ThroughTheMaterialAnyMeshStaysSound) {
    for (std::uint32_t seed = 0; seed < 12; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        const Mesh mesh = heap(random);
        const Solid solid = solid_of(mesh, 24);
        const std::vector sources = random_sources(random, 1 + seed % 3);
        Pattern pattern = pattern_for(random, solid.cell());
        pattern.sources = sources;
        Carving carving = must(Carving::create(solid, pattern, {true}));
        const double progress = random.between(0.1, 0.9);
        must(carving.set_progress(progress));
        must(carving.update());
        expect_sound(mesh, carving);
        EXPECT_NEAR(carving.volume() / solid.volume(), 1 - progress, 0.01);
    }
}

}  // namespace
