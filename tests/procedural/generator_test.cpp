#include "tests/procedural/server.hpp"
#include "tests/support/topology.hpp"

namespace {

using namespace mordant::procedural;
using mordant::ErrorCode;
using support::fails;
using support::infinity;
using support::must;

Geometry generate(const Generator& generator, Parameters parameters, const Eigen::Vector3f& size) {
    parameters.insert(generator.defaults.begin(), generator.defaults.end());
    Geometry blocks;
    Build build = generator.run(parameters, size, blocks);
    for (std::size_t pauses = 1; !must(build.resume()); ++pauses) EXPECT_EQ(blocks.size(), pauses);
    return blocks;
}

TEST(Generators, RandomIsSplitMix64) {
    EXPECT_EQ(Random(0).next(), (0xE220A8397B1DCDAFU >> 11U) * 0x1p-53);
    EXPECT_EQ(Random(-0.0).next(), Random(0).next());
    EXPECT_NE(Random(0.5).next(), Random(0).next());
}

TEST(Generators, AStackFillsItsHeightAndRecolouringMovesNothing) {
    const Geometry plain = generate(block_stack(), {{"Seed", 3}, {"Jitter", 0.5}}, {2, 8, 6});
    const Geometry red =
        generate(block_stack(), {{"Seed", 3}, {"Jitter", 0.5}, {"BlockColor", Colour{255, 0, 0}}}, {2, 8, 6});
    ASSERT_EQ(plain.size(), 4U);
    Random random(3);
    for (std::size_t i = 0; i < 4; ++i) {
        const double x = (random.next() - 0.5) * 2 * 0.5;
        const double z = (random.next() - 0.5) * 6 * 0.5;
        EXPECT_EQ(plain[i].pose.translation(),
                  Eigen::Vector3d(x, 2 * static_cast<double>(i) - 3, z).cast<float>());
        EXPECT_EQ(plain[i].size, Eigen::Vector3f(2, 2, 6));
        EXPECT_TRUE((plain[i].colour == Colour{163, 119, 76} && red[i].colour == Colour{255, 0, 0}));
        EXPECT_EQ(red[i].pose.matrix(), plain[i].pose.matrix());
    }
}

TEST(Generators, AFenceHasItsPostsAndPlanks) {
    const Geometry solid = generate(fence(), {}, {10, 12, 1});
    ASSERT_EQ(solid.size(), 9U);
    for (std::size_t i = 0; i < 6; ++i) {
        EXPECT_EQ(solid[i].pose.translation().x(), 2 * static_cast<float>(i) - 5);
        EXPECT_NEAR(solid[i].pose.translation().z(), 0, 0.05);
        EXPECT_EQ(solid[i].size, Eigen::Vector3f(0.4F, 12, 0.4F));
    }
    EXPECT_EQ(solid[6].pose.translation(), Eigen::Vector3f(0, -3, 0));
    EXPECT_EQ(solid[8].size, Eigen::Vector3f(10, 2, 0.2F));
    const Geometry gapped = generate(fence(), {{"Style", "Gapped"}, {"Posts", 1}}, {10, 12, 1});
    ASSERT_EQ(gapped.size(), 3U);
    EXPECT_EQ(gapped[0].pose.translation().x(), -5);
    EXPECT_EQ(gapped[2].pose.translation().y(), 2);
    EXPECT_EQ(gapped[2].size.y(), 3);
}

TEST(Generators, CountsAreFlooredAndCappedUnderAnySeed) {
    for (const auto& [asked, blocks, posts] :
         {std::tuple{2.9, 2U, 2U}, {-5, 1, 1}, {1e300, 64, 256}, {infinity, 64, 256}}) {
        EXPECT_EQ(generate(block_stack(), {{"Blocks", asked}, {"Seed", asked}}, {1, 1, 1}).size(), blocks);
        EXPECT_EQ(generate(fence(), {{"Posts", asked}, {"Seed", -asked}}, {1, 1, 1}).size(), posts + 3);
    }
}

TEST(Generators, TheirOwnDefaultsFillGapsAndNonFiniteBlocksFail) {
    Service service =
        must(Service::create({{.name = "Loose", .generator = block_stack(), .defaults = {{"Jitter", 0}}}}));
    const Model model = must(service.spawn("Loose"));
    must(model.set("Jitter", infinity));
    must(must(service.spawn("Loose")).wait_for_generation());
    EXPECT_TRUE(fails(model.wait_for_generation(), ErrorCode::not_finite, "block 0"));
    EXPECT_EQ(model.parameters().size(), 1U);
}

TEST(Generators, BlocksBecomeAClosedMeshThatErodes) {
    const Geometry blocks{
        {.size = {2, 1, 0.5F}, .colour = {1, 2, 3}},
        {.pose = mordant::Transform(Eigen::Translation3f(9, 0, 0) * Eigen::Scaling(-2.0F, 1.0F, 1.0F))}};
    const Mesh mesh = must(to_mesh(blocks, 0.5F));
    EXPECT_TRUE(support::is_watertight(mesh.view()));
    const auto catalog = must(mordant::Catalog::build(mesh.view()));
    EXPECT_EQ(catalog.face_count(), 4U * (8 + 2 + 4) + 4 * (8 + 4 + 8));
    for (std::uint32_t slot = 0; slot < catalog.face_count(); ++slot) {
        const std::uint32_t vertex = catalog.triangles()[slot][0];
        const Eigen::Vector3f centre(mesh.colours[vertex].blue == 3 ? 0 : 9, 0, 0);
        EXPECT_EQ(catalog.normals()[slot], mesh.normals[vertex]);
        EXPECT_GT(mesh.normals[vertex].dot(catalog.centroids()[slot] - centre), 0);
    }
    EXPECT_EQ(must(to_mesh(blocks)).indices.size(), 72U);
    EXPECT_TRUE(fails(to_mesh(blocks, 1e-30F), ErrorCode::too_large, "limit"));
    EXPECT_TRUE(fails(to_mesh(blocks, support::float_nan), ErrorCode::invalid_argument, "cell size"));
}

Build paint_as_told(const Parameters& parameters, const Eigen::Vector3f& /*size*/, Geometry& out) {
    Colour colour = parameters.at("BlockColor").as<Colour>();
    colour.green *= static_cast<float>(parameters.at("Jitter").as<double>());
    out.push_back({.colour = colour});
    co_return;
}

TEST(Generators, NoColourOutsideItsRangeReachesGeometry) {
    const Colour hostile{support::float_infinity, -5, 999};
    const Colour tamed{255, 0, 255};
    const Archetype custom{.name = "Custom", .generator = {{}, paint_as_told}, .defaults = crate().defaults};
    Service service = must(Service::create({crate(), custom}, {.regen_seconds_per_model = 0}));
    for (const char* name : {"Crate", "Custom"}) {
        const Model model = must(service.spawn(name));
        must(model.set("BlockColor", hostile));
        must(model.wait_for_generation());
        EXPECT_TRUE(model.geometry().at(0).colour == tamed) << name;
    }
    EXPECT_TRUE(generate(fence(), {{"PlankColor", hostile}}, {1, 1, 1}).back().colour == tamed);
    EXPECT_TRUE(must(to_mesh(Geometry{{.colour = hostile}})).colours[0] == tamed);

    const Model spoilt =
        must(service.spawn("Custom", {.params = {{"BlockColor", Colour{}}, {"Jitter", infinity}}}));
    EXPECT_TRUE(fails(spoilt.wait_for_generation(), ErrorCode::not_finite, "colour of block 0"));
}

}  // namespace
