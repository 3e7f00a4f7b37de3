// A level is one solid, and an engine still draws each of its objects apart.
#include "tests/solid/invariants.hpp"
#include "tests/support/hosts.hpp"

namespace {

using namespace mordant;
using namespace support;

Solid level_of(const Mesh& mesh, double cell = 0.2) {
    return must(
        Solid::build(mesh.view(), {.cell = cell,
                                   .anchor_box = Eigen::AlignedBox3f(Eigen::Vector3f::Constant(-999),
                                                                     Eigen::Vector3f(999, -0.24F, 999))}));
}

/// Holds only what a group's batches told it to upload, and places that by its first submesh's transform.
struct Object {
    std::vector<std::uint32_t> group;
    std::vector<std::array<Eigen::Vector3f, 2>> vertices{};  ///< Positions and normals.
    std::vector<std::uint32_t> indices{};
    std::vector<DrawRange> draws{};

    void upload(Carving& carving) {
        const Batch batch = must(carving.batch(group));
        vertices.resize(batch.vertex_count);
        indices.resize(batch.indices.size());
        for (std::size_t i = 0; i < batch.placed.size(); ++i) {
            must(batch.vertices[i].write(
                std::array{Channel::position(0), Channel::normal(12)},
                std::as_writable_bytes(std::span{vertices}.subspan(batch.placed[i].first_vertex)), 24));
        }
        for (const auto [first, count] : batch.dirty)
            std::ranges::copy(batch.indices.subspan(first, count), &indices[first]);
        draws = to_vector(batch.draws);
    }

    /// Returns the area of the caps whose normals agree with their winding, less that of the rest.
    double add_faces(const Mesh& mesh, plain::Faces& faces) const {
        const Eigen::Affine3d placement(mesh.submeshes[group[0]].transform->cast<double>());
        double agreement = 0;
        for (const DrawRange& draw : draws) {
            EXPECT_TRUE(draw.submesh == mesh.submeshes.size() ||
                        std::ranges::count(group, draw.submesh) == 1);
            for (std::uint32_t i = draw.first_index; i < draw.first_index + draw.index_count; i += 3) {
                if (indices[i] == indices[i + 1]) continue;
                plain::Face face;
                for (std::uint32_t k = 0; k < 3; ++k) face[k] = vertices.at(indices[i + k])[0].cast<double>();
                agreement +=
                    (face[1] - face[0]).cross(face[2] - face[0]).dot(vertices[indices[i]][1].cast<double>());
                for (plain::Point& corner : face) corner = placement * corner;
                if (placement.linear().determinant() < 0) std::swap(face[1], face[2]);
                faces.push_back(face);
            }
        }
        return agreement;
    }
};

TEST(SolidLevel, WholeSubmeshesAndTheBatchesOfTheRestMakeUpTheCarving) {
    const Mesh mesh = village(3);
    const plain::Faces source = plain::faces_of(mesh.view());
    Carving carving = must(Carving::create(level_of(mesh)));
    std::vector<Object> objects;
    for (std::uint32_t first = 0; first < mesh.submeshes.size(); first += 3) {
        objects.push_back({{first + 2, first}});
        objects.push_back({{first + 1}});
    }
    Random random(1);
    std::size_t whole = 0;
    for (int step = 0; step < 40; ++step) {
        const Brush brush =
            Brush::ball(random.point(5).cwiseProduct(Eigen::Vector3f(1, 0.2F, 1)) + Eigen::Vector3f(4, 1, 4),
                        step % 4 == 3 ? 4.0F : 0.9F);
        must(step % 4 == 3 ? carving.heal(brush) : carving.carve(brush));
        const Update update = must(carving.update());
        plain::Faces drawn;
        for (Object& object : objects) {
            if (std::ranges::all_of(object.group,
                                    [&](std::uint32_t submesh) { return carving.draws_source(submesh); })) {
                for (const std::uint32_t submesh : object.group) {
                    const auto own = std::span{source}.subspan(mesh.submeshes[submesh].first_index / 3,
                                                               mesh.submeshes[submesh].index_count / 3);
                    drawn.insert(drawn.end(), own.begin(), own.end());
                }
                ++whole;
                continue;
            }
            if (std::ranges::find_first_of(object.group, update.submeshes()) != object.group.end())
                object.upload(carving);
            EXPECT_GE(object.add_faces(mesh, drawn), 0);
        }
        const plain::Faces expected = faces_of(carving);
        ASSERT_EQ(drawn.size(), expected.size()) << step;
        ASSERT_NEAR(plain::volume(drawn), plain::volume(expected), 1e-3);
        ASSERT_NEAR(plain::area(drawn), plain::area(expected), 1e-3);
    }
    EXPECT_THAT(whole, testing::AllOf(testing::Gt(100U), testing::Lt(650U)));
}

TEST(SolidLevel, ASubmeshIsWholeUntilItIsHitAndAgainOnceItIsHealed) {
    Carving carving = must(Carving::create(level_of(village(2))));
    const auto damaged = [&] {
        std::vector<std::uint32_t> found;
        for (std::uint32_t submesh = 0; submesh < 12; ++submesh) {
            if (!carving.draws_source(submesh)) found.push_back(submesh);
        }
        return found;
    };
    must(carving.carve(Brush::ball({4, 2, -1.5F}, 0.4F)));
    EXPECT_THAT(damaged(), testing::IsEmpty());
    EXPECT_THAT(must(carving.update()).submeshes(), testing::ElementsAre(4));
    EXPECT_THAT(damaged(), testing::ElementsAre(4));
    EXPECT_THAT(must(carving.update()).submeshes(), testing::IsEmpty());
    must(carving.heal(Brush::ball({4, 2, -1.5F}, 0.6F)));
    EXPECT_THAT(must(carving.update()).submeshes(), testing::ElementsAre(4));
    EXPECT_THAT(damaged(), testing::IsEmpty());
    EXPECT_FALSE(carving.draws_source(12));
}

TEST(SolidLevel, AGrenadeCutsAndDrawsTheSameInOneThatIsSixteenTimesAsLarge) {
    std::vector<std::array<double, 2>> added;
    for (const std::uint32_t count : {2U, 8U}) {
        const Solid solid = level_of(village(count), 0.1);
        Carving carving = must(Carving::create(solid, {}, {.resources = with_threads(1)}));
        // The first warms the scratch up.
        must(carving.carve(Brush::ball({0, 1, -1.6F}, 0.5F, 1, 0.3F)));
        must(carving.update());
        const std::pair before{solid.memory(), faces_of(carving).size()};
        must(carving.carve(Brush::ball({4, 0, 2}, 0.5F, 1, 0.3F)));
        must(carving.update());
        added.push_back({static_cast<double>(solid.memory() - before.first),
                         static_cast<double>(faces_of(carving).size() - before.second)});
    }
    EXPECT_NEAR(added[1][0] / added[0][0], 1, 0.1);
    EXPECT_NEAR(added[1][1] / added[0][1], 1, 0.05);
}

TEST(SolidLevel, ADoorThatHasMovedIsHitInALevelThatIsTooLargeToCutWhole) {
    const Mesh mesh = joined({box({-100, -9, -100}, {100, -1, 100}), box({0, 0, 0}, {2, 4, 0.5F})});
    const Solid solid = must(Solid::build(mesh.view(), {.cell = 0.1}));
    ASSERT_TRUE(fails(solid.prepare(), ErrorCode::too_large, "cut whole"));
    const std::array skins{SkinWeights{.rigid_joint = 0}, SkinWeights{.rigid_joint = 1}};
    const std::array matrices{Transform::Identity(), Transform(Eigen::Translation3f(10, 0, 0))};
    Carving carving = must(Carving::create(solid));
    must(carving.carve(Brush::ball({11, 2, 0.5F}, 0.4F), {skins, matrices}));
    must(carving.update());
    EXPECT_FALSE(carving.contains({1, 2, 0.3F}));
    EXPECT_TRUE(carving.contains({1, 3, 0.3F}));

    const std::uint64_t before = carving.hash();
    EXPECT_TRUE(fails(carving.carve(Brush::ball({0, 0, 0}, 150), {skins, matrices}), ErrorCode::too_large,
                      "so large a posed edit"));
    EXPECT_EQ(carving.hash(), before);
}

TEST(SolidLevel, AGroupWhoseSpaceIsFlatIsRefused) {
    Mesh mesh = village(1);
    mesh.submeshes[1].transform = Transform(Eigen::Scaling(1.0F, 1.0F, 0.0F));
    Carving carving = must(Carving::create(level_of(mesh)));
    EXPECT_TRUE(fails(carving.batch(std::array{1U, 0U}), ErrorCode::invalid_argument, "submesh 1 is flat"));
    EXPECT_TRUE(carving.batch(std::array{0U, 1U}));
}

}  // namespace
