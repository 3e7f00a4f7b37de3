#include "tests/support/meshes.hpp"
#include "tests/support/plain_model.hpp"
#include "tests/support/twins.hpp"

namespace {

using namespace mordant;
using namespace support;

TEST(Unindexed, IsTheSameInEveryCallAsCountingIndices) {
    Random random(163);
    Mesh mesh = unwelded_grid(random, 70, 60);
    const std::span second_half = std::span{mesh.positions}.subspan(12'000);
    for (const bool has_parts : {false, true}) {
        if (has_parts)
            mesh.submeshes = {{0, 12'000},
                              {12'000, 13'200, -12'000, second_half, Transform{Eigen::Scaling(2.0F)}}};
        const MeshView bare{mesh.positions, Indices::unindexed(mesh.positions.size()), mesh.submeshes};
        const std::array anchors{0U};
        const CatalogOptions options{.anchors = anchors, .pace = Pace::area};
        EXPECT_EQ(hash_behaviour(must(Catalog::build(bare, {}, options))),
                  hash_behaviour(must(Catalog::build(mesh.view(), {}, options))));
        EXPECT_EQ(must(fingerprint(bare)), must(fingerprint(mesh.view())));
        EXPECT_EQ(must(fit_pattern(bare)).noise_scale, must(fit_pattern(mesh.view())).noise_scale);
        EXPECT_TRUE(plain::corners(must(refine(bare, 2)).view()) ==
                    plain::corners(must(refine(mesh.view(), 2)).view()));

        const std::vector<std::uint16_t> joints(25'200);
        const std::vector<float> weights(25'200);
        const Pose pose{joints, weights, {}, 1};
        EXPECT_EQ(must(pose_face(bare, 8000, pose)).centroid,
                  must(pose_face(mesh.view(), 8000, pose)).centroid);
    }
}

TEST(Unindexed, NamesACountThatDoesNotFit) {
    const Mesh mesh = grid(1, 1);
    EXPECT_TRUE(fails(Catalog::build({mesh.positions, Indices::unindexed(4)}), ErrorCode::partial_triangle,
                      "face 1"));
    EXPECT_TRUE(fails(Catalog::build({mesh.positions, Indices::unindexed(6)}), ErrorCode::index_out_of_range,
                      "past the 4 vertices"));
    EXPECT_TRUE(fails(Catalog::build({mesh.positions, {mesh.indices.data(), 3, 0}}),
                      ErrorCode::invalid_argument, "width is 0"));
}

}  // namespace
