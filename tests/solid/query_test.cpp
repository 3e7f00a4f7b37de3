// Rays and points against a carving, checked by trying every triangle.
#include "tests/solid/invariants.hpp"
#include "tests/support/global_heap.hpp"

namespace {

using namespace mordant;
using namespace support;

std::optional<double> first_crossing(const plain::Faces& faces, const Ray& ray) {
    const plain::Point direction = ray.direction.cast<double>().normalized();
    std::optional<double> first;
    for (const plain::Face& face : faces) {
        Eigen::Matrix3d edges;
        edges << face[1] - face[0], face[2] - face[0], -direction;
        const Eigen::Vector3d at = edges.inverse() * (ray.from.cast<double>() - face[0]);
        if (at.allFinite() && at.minCoeff() >= 0 && at.x() + at.y() <= 1 &&
            at.z() <= first.value_or(ray.reach))
            first = at.z();
    }
    return first;
}

void expect_true_answers(const Carving& carving, Random& random, std::size_t& hits) {
    const plain::Faces faces = faces_of(carving);
    for (int i = 0; i < 40; ++i) {
        const Eigen::Vector3f from = random.point(i % 2 == 0 ? 3 : 30);
        Ray ray{from, random.point(2) - from};
        if (i % 5 == 0) ray.reach = static_cast<float>(random.between(0, 4));
        const std::optional<double> expected = first_crossing(faces, ray);
        const std::optional<SolidHit> hit = must(carving.raycast(ray));
        ASSERT_EQ(hit.has_value(), expected.has_value());
        if (hit) {
            ++hits;
            EXPECT_NEAR(hit->distance, *expected, 1e-4);
            EXPECT_LT((from + ray.direction.normalized() * hit->distance - hit->position).norm(), 1e-4F);
            EXPECT_LT(plain::distance(faces_of(carving, hit->submesh), hit->position.cast<double>()), 1e-5);
        }
        const Eigen::Vector3f point = random.point(3);
        const double distance = plain::distance(faces, point.cast<double>());
        EXPECT_NEAR((must(carving.nearest(point)).value().position - point).norm(), distance, 1e-5);
        EXPECT_EQ(carving.contains(point), plain::winding(faces, point.cast<double>()) != 0) << distance;
    }
}

TEST(SolidQuery, AnswersAgreeWithTheTrianglesAsOfTheLastUpdate) {
    std::size_t hits = 0;
    for (std::uint32_t seed = 0; seed < 16; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        const Mesh mesh = heap(random);
        const Solid solid = solid_of(mesh, 28, {.kept_submeshes = std::vector(seed % 3 / 2, 0U)});
        Carving carving = carved(solid, pattern_for(random, solid.cell()),
                                 random_edits(random, mesh, solid.cell(), seed % 4 == 0 ? 0 : 10));
        must(carving.carve({.radius = 100}));
        expect_true_answers(carving, random, hits);
    }
    EXPECT_GT(hits, 200U);
}

TEST(SolidQuery, NoRaySlipsThroughAnEdgeOrAVertex) {
    for (const float far : {0.0F, 3e4F}) {
        const Eigen::Vector3f middle{far, 0, -far};
        const Solid solid = solid_of(moved(ball({0, 0, 0}, 4), middle), 24);
        const Carving carving = carved(
            solid, {}, std::array{Edit{.brush = {.from = middle + Eigen::Vector3f{0, 4, 0}, .radius = 2}}});
        const CarvedMesh mesh = must(carving.to_mesh());
        for (const Eigen::Vector3f& position : mesh.whole().vertices.positions) {
            ASSERT_TRUE(position.y() > 2.5F || must(carving.raycast({middle, position - middle})));
        }
    }
}

TEST(SolidQuery, AHitNamesItsSubmeshAndItsFront) {
    const Mesh mesh = wall();
    const Mesh turned = inside_out(mesh);
    MeshView clockwise = turned.view();
    clockwise.winding = Winding::clockwise;
    for (const MeshView& view : {mesh.view(), clockwise}) {
        Carving carving = must(Carving::create(must(Solid::build(view))));
        const Ray ray{{0, 0, 9}, {0, 0, -3}};
        SolidHit hit = must(carving.raycast(ray)).value();
        EXPECT_EQ(std::tuple(hit.submesh, hit.distance, hit.normal),
                  std::tuple(0U, 8.4F, Eigen::Vector3f(0, 0, 1)));
        EXPECT_FALSE(must(carving.raycast({ray.from, ray.direction, 8.3F})));

        must(carving.carve({.from = hit.position, .radius = 0.8F}));
        must(carving.update());
        const std::size_t calls = heap_calls();
        hit = must(carving.raycast(ray)).value();
        EXPECT_EQ(heap_calls(), calls);
        EXPECT_EQ(hit.submesh, carving.solid().inside_submesh());
        EXPECT_NEAR(hit.position.z(), -0.2F, 0.05F);
        EXPECT_GT(hit.normal.z(), 0.9F);
        EXPECT_EQ(must(carving.raycast({{0, 0, -0.4F}, {0, 0, -1}})).value().normal.z(), -1);

        must(carving.set_progress(1));
        must(carving.update());
        EXPECT_FALSE(must(carving.raycast({{3, 0, 9}, {0, 0, -1}})) || must(carving.nearest({0, 0, 0})) ||
                     carving.contains({3, 0, 0}));
    }
}

TEST(SolidQuery, OpenPartsHaveMaterialAndCavitiesAndSheetsHaveNone) {
    Random random(1);
    const Mesh mesh =
        joined({box({0, 0, 0}, {4, 4, 4}), inside_out(ball({2, 2, 2}, 1)),
                without_faces(ball({8, 2, 2}, 2), 0, 50), moved(tilted(grid(3, 3), random), {16, 2, 2})});
    for (const std::vector<std::uint32_t>& kept : {std::vector<std::uint32_t>{}, {0, 1, 2, 3}}) {
        const Carving carving = must(Carving::create(solid_of(mesh, 40, {.kept_submeshes = kept})));
        EXPECT_TRUE(carving.contains({0.5F, 2, 2}) && carving.contains({8, 2, 2}));
        for (const float x : {-1.0F, 2.0F, 5.0F, 11.0F, 15.0F, 17.0F, float_nan, float_infinity})
            EXPECT_FALSE(carving.contains({x, 2.1F, 2.2F})) << x;
    }
}

TEST(SolidQuery, BadQuestionsAreNamedAndAnEmptyMeshHasNoAnswers) {
    const Carving carving = must(Carving::create(solid_of(wall(), 8)));
    EXPECT_TRUE(fails(carving.raycast({}), ErrorCode::invalid_argument, "no direction"));
    EXPECT_TRUE(fails(carving.raycast({{float_nan, 0, 0}, {0, 0, 1}}), ErrorCode::not_finite, "`from`"));
    EXPECT_TRUE(
        fails(carving.raycast({{0, 0, 0}, {0, float_infinity, 1}}), ErrorCode::not_finite, "`direction`"));
    EXPECT_TRUE(fails(carving.raycast({{0, 0, 0}, {0, 0, 1}, -1}), ErrorCode::invalid_argument, "reach"));
    EXPECT_TRUE(fails(carving.raycast({{0, 0, 0}, {0, 0, 1}, float_nan}), ErrorCode::not_finite, "reach"));
    EXPECT_TRUE(fails(carving.nearest({0, float_nan, 0}), ErrorCode::not_finite, "point"));
    EXPECT_TRUE(must(carving.raycast({{0, 0, 1e6F}, {0, 0, -1e-40F}})));

    const Carving empty = must(Carving::create(must(Solid::build({}))));
    EXPECT_FALSE(must(empty.raycast({{0, 0, 1}, {0, 0, -1}})) || must(empty.nearest({0, 0, 0})) ||
                 empty.contains({0, 0, 0}));
}

}  // namespace
