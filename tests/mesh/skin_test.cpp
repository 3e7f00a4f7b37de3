#include "tests/support/checks.hpp"
#include "tests/support/meshes.hpp"
#include "tests/support/plain_model.hpp"

namespace {

using namespace mordant;
using namespace support;

TEST(Skin, ANewVertexKeepsItsParentsStrongestJoints) {
    const std::array vertices{NewVertex{3, {0, 1, 2}, {0.5F, 0.5F, 0}}, NewVertex{4, {0, 1, 2}, {0, 0, 1}}};
    std::vector<std::uint16_t> joints{1, 2, 2, 3, 9, 0, 0, 0, 0, 0};
    std::vector<float> weights{0.75F, 0.25F, 0.75F, 0.25F, 1, 0, 0, 0, 0, 0};
    EXPECT_TRUE(
        fails(merge_skin_weights(vertices, joints, weights, 3), ErrorCode::invalid_argument, "10 joints"));
    EXPECT_TRUE(
        fails(merge_skin_weights(vertices, joints, weights, 5), ErrorCode::index_out_of_range, "too few"));
    must(merge_skin_weights(vertices, joints, weights, 2));
    EXPECT_THAT(joints, testing::ElementsAre(1, 2, 2, 3, 9, 0, 2, 1, 9, 0));
    EXPECT_THAT(std::span{weights}.last(4), testing::ElementsAre(4.0F / 7, 3.0F / 7, 1, 0));
}

TEST(Skin, APosedFaceIsTheFaceOfTheSkinnedVertices) {
    Random random(110);
    Mesh mesh = soup(random, 50);
    mesh.positions.emplace(mesh.positions.begin(), 0, 0, 0);
    mesh.submeshes = {{.index_count = 150, .base_vertex = 1}};
    std::vector<Transform> matrices(6);
    for (Transform& matrix : matrices)
        matrix =
            Eigen::Translation3f(random.point(3)) * Eigen::AngleAxisf(0.7F, random.point(1).normalized());
    std::vector<std::uint16_t> joints;
    std::vector<float> weights;
    Mesh skinned = mesh;
    for (Eigen::Vector3f& position : skinned.positions) {
        const auto share = static_cast<float>(random.between(0, 1));
        const auto a = static_cast<std::uint16_t>(random.below(6));
        const auto b = static_cast<std::uint16_t>(random.below(6));
        joints.insert(joints.end(), {a, b, 999, 999});
        weights.insert(weights.end(), {share, 1 - share, 0, 0});
        position = share * (matrices[a] * position) + (1 - share) * (matrices[b] * position);
    }
    const Catalog expected = must(Catalog::build(skinned.view()));
    MeshView clockwise = mesh.view();
    clockwise.winding = Winding::clockwise;
    for (std::uint32_t face = 0; face < 50; ++face) {
        const Face posed = must(pose_face(mesh.view(), face, {joints, weights, matrices}));
        EXPECT_LT((posed.centroid - expected.centroids()[expected.slots()[face]]).norm(), 1e-4);
        EXPECT_LT((posed.normal - expected.normals()[expected.slots()[face]]).norm(), 1e-3);
        EXPECT_EQ(must(pose_face(clockwise, face, {joints, weights, matrices})).normal, -posed.normal);
    }
    EXPECT_TRUE(fails(pose_face(mesh.view(), 50, {joints, weights, matrices}), ErrorCode::index_out_of_range,
                      "face 50"));
    EXPECT_TRUE(
        fails(pose_face(mesh.view(), 0, {joints, weights, {}}), ErrorCode::index_out_of_range, "0 matrices"));
    EXPECT_TRUE(fails(pose_face(mesh.view(), 0, {{}, {}, matrices}), ErrorCode::index_out_of_range,
                      "skin's weights"));
}

TEST(Skin, AVertexWithNoWeightFollowsItsSubmesh) {
    const Mesh mesh{.positions = {{0, 0, 0}, {3, 0, 0}, {0, 3, 0}},
                    .indices = {0, 1, 2},
                    .submeshes = {{.index_count = 3, .transform = Transform{Eigen::Translation3f(0, 0, 5)}}}};
    const Face posed =
        must(pose_face(mesh.view(), 0, {std::array<std::uint16_t, 3>{}, std::array<float, 3>{}, {}, 1}));
    EXPECT_EQ(posed.centroid, Eigen::Vector3f(1, 1, 5));
    EXPECT_EQ(posed.normal, Eigen::Vector3f(0, 0, 1));
}

}  // namespace
