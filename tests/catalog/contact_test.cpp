// Which faces the anchors reach.
#include <numeric>

#include "tests/support/checks.hpp"
#include "tests/support/meshes.hpp"
#include "tests/support/plain_model.hpp"

namespace {

using namespace mordant;
using namespace support;

TEST(Contact, ABoxStackedByATransformFallsOnlyIfNearVerticesAreJoined) {
    const BoxMesh box = must(make_box({1, 2.7F, 1}, 2));
    std::vector<std::uint32_t> indices = to_vector(box.indices);
    indices.insert(indices.end(), box.indices.begin(), box.indices.end());
    const auto at = [](float height) { return Transform{Eigen::Translation3f(0, height, 0)}; };
    const std::array submeshes{Submesh{0, 144, 0, {}, at(1.35F)}, Submesh{144, 144, 0, {}, at(4.05F)}};
    const MeshView stack{box.positions, indices, submeshes};
    const Pattern from_below{.bias = {0, 50, 0}};
    const std::array ground{24U, 25U};
    std::vector<std::uint32_t> upper(48);
    std::iota(upper.begin(), upper.end(), 48U);

    Surface exact{must(Catalog::build(stack, from_below, {.anchors = ground}))};
    must(exact.set_progress(0.4));
    EXPECT_EQ(to_vector(exact.catalog().unreached_faces()), upper);
    EXPECT_TRUE(exact.is_present(95));
    EXPECT_EQ(to_vector(must(exact.catalog().hit(exact.gone_count(), Source{})).unreached_faces()), upper);

    Surface joined{must(Catalog::build(stack, from_below, {.anchors = ground, .contact_distance = 1e-3F}))};
    must(joined.set_progress(0.4));
    EXPECT_TRUE(joined.catalog().unreached_faces().empty());
    for (const std::uint32_t face : upper) EXPECT_FALSE(joined.is_present(face));
    EXPECT_TRUE(must(Catalog::build(stack, {}, {.contact_distance = 1})).unreached_faces().empty());
}

/// Moves each vertex onto the first that a chain of near ones ties it to.
void snap(Mesh& mesh, double distance) {
    const std::vector<Eigen::Vector3f> given = mesh.positions;
    std::vector<bool> is_seen(given.size());
    for (std::size_t first = 0; first < given.size(); ++first) {
        for (std::vector open{first}; !open.empty();) {
            const std::size_t vertex = open.back();
            open.pop_back();
            if (is_seen[vertex]) continue;
            is_seen[vertex] = true;
            mesh.positions[vertex] = given[first];
            for (std::size_t other = 0; other < given.size(); ++other) {
                const auto gap = [&](int axis) { return double{given[vertex][axis]} - given[other][axis]; };
                if (gap(0) * gap(0) + gap(1) * gap(1) + gap(2) * gap(2) <= distance * distance)
                    open.push_back(other);
            }
        }
    }
}

TEST(Contact, JoinsWhatComparingEveryPairWould) {
    Random random(162);
    for (const float distance : {1e-30F, 0.02F, 0.05F, 0.1F, 0.3F, 0.7F, 3e38F}) {
        Mesh mesh = unwelded_grid(random, 11, 12);
        for (Eigen::Vector3f& position : mesh.positions) position += random.point(0.05);
        std::vector<double> scores(264);
        for (double& score : scores) score = random.between(0, 1);
        const std::array anchors{0U, 100U};
        const Catalog ours = must(Catalog::build(
            mesh.view(), {}, {.scores = scores, .anchors = anchors, .contact_distance = distance}));
        snap(mesh, distance);
        const Catalog theirs = must(Catalog::build(mesh.view(), {}, {.scores = scores, .anchors = anchors}));
        EXPECT_EQ(to_vector(ours.faces()), to_vector(theirs.faces())) << distance;
        EXPECT_EQ(to_vector(ours.unreached_faces()), to_vector(theirs.unreached_faces())) << distance;
        EXPECT_EQ(ours.pieces().size(), theirs.pieces().size());
    }
}

TEST(Contact, ExactlyTheDistanceJoinsAndABadOneIsNamed) {
    const Mesh mesh{{{0, 0, 0}, {-9, 0, 0}, {0, -9, 0}, {3, 4, 0}, {30, 4, 0}, {3, 40, 0}},
                    {0, 1, 2, 3, 4, 5}};
    const auto with = [&](float distance) {
        return Catalog::build(mesh.view(), {}, {.anchors = std::array{0U}, .contact_distance = distance});
    };
    EXPECT_TRUE(must(with(5)).unreached_faces().empty());
    EXPECT_EQ(to_vector(must(with(std::nextafter(5.0F, 0.0F))).unreached_faces()), std::vector{1U});
    EXPECT_TRUE(fails(with(-0.1F), ErrorCode::invalid_argument, "contact_distance is -0.1,"));
    EXPECT_TRUE(fails(with(float_nan), ErrorCode::not_finite, "contact_distance"));
}

}  // namespace
