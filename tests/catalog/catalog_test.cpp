#include <cstring>

#include "tests/support/checks.hpp"
#include "tests/support/hosts.hpp"
#include "tests/support/meshes.hpp"
#include "tests/support/plain_model.hpp"

namespace {

using namespace mordant;
using namespace support;

std::vector<double> front_signs(const MeshView& mesh) {
    std::vector<double> signs(mesh.indices.count / 3, mesh.winding == Winding::clockwise ? -1 : 1);
    for (const Submesh& submesh : mesh.submeshes) {
        if (!submesh.transform || submesh.transform->linear().determinant() >= 0) continue;
        for (std::uint32_t i = 0; i < submesh.index_count / 3; ++i) signs[submesh.first_index / 3 + i] *= -1;
    }
    return signs;
}

void expect_catalog_follows_the_rules(const MeshView& mesh, const Pattern& pattern,
                                      const Resources& resources = {}) {
    const auto corners = plain::corners(mesh);
    const auto centroids = plain::centroids(mesh);
    const auto slots = plain::slots(centroids, pattern);
    const auto signs = front_signs(mesh);
    on_every_target([&] {
        const Catalog catalog = must(Catalog::build(mesh, pattern, {.resources = resources}));
        ASSERT_TRUE(to_vector(catalog.slots()) == slots);
        for (std::uint32_t face = 0; face < slots.size(); ++face) {
            const std::uint32_t slot = slots[face];
            const std::size_t i = std::size_t{face} * 3;
            ASSERT_EQ(catalog.faces()[slot], face);
            ASSERT_EQ(catalog.rank(face), (slot + 0.5) / static_cast<double>(slots.size()));
            ASSERT_EQ(catalog.triangles()[slot],
                      (Triangle{mesh.indices[i], mesh.indices[i + 1], mesh.indices[i + 2]}));
            ASSERT_EQ(catalog.centroids()[slot], centroids[face]);
            const Eigen::Vector3d normal = plain::cross(corners[face]).normalized() * signs[face];
            ASSERT_LT((catalog.normals()[slot].cast<double>() - normal).norm(), 1e-3) << face;
        }
    });
}

TEST(Catalog, FollowsTheRulesForSeededMeshesAndScenes) {
    Random random(4);
    for (const std::uint32_t faces :
         {0U, 1U, 2U, 7U, 8U, 9U, 17U, 192U, 255U, 256U, 257U, 1000U, 8200U, 20011U}) {
        const Mesh mesh = soup(random, faces);
        expect_catalog_follows_the_rules(mesh.view(), random_pattern(random));
        const Mesh parts = scene(random, faces);
        MeshView view = parts.view();
        view.winding = faces % 2 == 0 ? Winding::clockwise : Winding::counter_clockwise;
        expect_catalog_follows_the_rules(view, random_pattern(random), with_threads(1 + random.below(8)));
    }
}

TEST(Catalog, NamesTheSubmeshOfEachFace) {
    Random random(6);
    const Mesh mesh = scene(random, 300);
    const Catalog catalog = must(Catalog::build(mesh.view()));
    for (std::uint32_t face = 0; face < 300; ++face) {
        const Submesh& submesh = mesh.submeshes.at(catalog.submesh_of(face));
        EXPECT_LT(3 * face - submesh.first_index, submesh.index_count);
    }
    EXPECT_EQ(catalog.submesh_of(300), mesh.submeshes.size());
}

TEST(Catalog, ReadsAnyStrideAndShortIndices) {
    Random random(5);
    const Mesh mesh = soup(random, 700);
    const std::vector<std::uint16_t> indices(mesh.indices.begin(), mesh.indices.end());
    for (const std::size_t stride : {12U, 13U, 32U, 44U}) {
        // Misaligned, and ending with the last position, so that a sanitizer sees any read past it.
        std::vector<char> bytes(1 + stride * (mesh.positions.size() - 1) + 12, '\xFF');
        for (std::size_t i = 0; i < mesh.positions.size(); ++i)
            std::memcpy(&bytes[1 + i * stride], mesh.positions[i].data(), 12);
        expect_catalog_follows_the_rules(
            {.positions = {&bytes[1], mesh.positions.size(), stride}, .indices = indices}, {});
    }
}

TEST(Catalog, ReadsSubmeshesThatShareOneBaseVertex) {
    Mesh mesh = grid(20, 20);
    mesh.positions.insert(mesh.positions.begin(), 5, Eigen::Vector3f::Constant(float_nan));
    mesh.submeshes = {{.first_index = 900, .index_count = 1500, .base_vertex = 5},
                      {.index_count = 900, .base_vertex = 5}};
    expect_catalog_follows_the_rules(mesh.view(), {.seed = 2});
}

TEST(Catalog, GivesUnitNormalsToTinyAndHugeFacesAndZeroToFlatOnes) {
    const Mesh mesh{
        .positions =
            {{0, 0, 0}, {1e-30F, 0, 0}, {0, 1e-30F, 0}, {1e30F, 0, 0}, {0, 1e30F, 0}, {float_nan, 0, 0}},
        .indices = {0, 1, 2, 0, 4, 3, 0, 1, 3, 2, 2, 2}};
    on_every_target([&] {
        const Catalog catalog = must(Catalog::build(mesh.view()));
        const auto normal = [&](std::size_t face) { return catalog.normals()[catalog.slots()[face]]; };
        EXPECT_EQ(normal(0), Eigen::Vector3f(0, 0, 1));
        EXPECT_EQ(normal(1), Eigen::Vector3f(0, 0, -1));
        EXPECT_EQ(normal(2), Eigen::Vector3f(0, 0, 0));
        EXPECT_EQ(normal(3), Eigen::Vector3f(0, 0, 0));
    });
}

TEST(Catalog, WritesTheLastFaceToErodeFirstInEitherWidth) {
    const Catalog catalog = must(Catalog::build(grid(9, 9).view()));
    std::vector<std::uint32_t> wide(catalog.index_count());
    std::vector<std::uint16_t> narrow(catalog.index_count());
    must(catalog.write_indices(std::span{wide}));
    must(catalog.write_indices(std::span{narrow}));
    for (std::size_t i = 0; i < wide.size(); ++i) {
        EXPECT_EQ(wide[i], catalog.triangles()[161 - i / 3][i % 3]);
        EXPECT_EQ(narrow[i], wide[i]);
    }
}

TEST(Catalog, WritesNothingIntoABufferThatCannotHoldItsIndices) {
    const Mesh mesh{.positions = std::vector<Eigen::Vector3f>(65537, {0, 0, 0}),
                    .indices = {0, 1, 65535, 0, 1, 65536}};
    const Catalog catalog = must(Catalog::build(mesh.view()));
    std::vector<std::uint16_t> narrow(6, 7);
    std::vector<std::uint32_t> wide(5, 7);
    EXPECT_TRUE(
        fails(catalog.write_indices(std::span{narrow}), ErrorCode::overflow, "index 65536 of face 1"));
    EXPECT_TRUE(fails(catalog.write_indices(std::span{wide}), ErrorCode::invalid_argument, "needs 6"));
    EXPECT_THAT(narrow, testing::Each(7));
    EXPECT_THAT(wide, testing::Each(7));
}

TEST(Catalog, TakesItsMemoryFromTheHooksAndKeepsItForItsSurfaces) {
    TestHeap heap;
    {
        const Surface surface{
            must(Catalog::build(grid(100, 100).view(), {}, {.resources = heap.resources()}))};
        EXPECT_EQ(heap.blocks.size(), 1U);
        EXPECT_TRUE(surface.is_present(19999));
    }
    EXPECT_TRUE(heap.blocks.empty());
}

TEST(Catalog, LeavesSmallJobsOnTheCallingThread) {
    int runs = 0;
    const auto run = [](void* user, std::uint32_t count, JobSystem::Task task, void* context) {
        ++*static_cast<int*>(user);
        for (std::uint32_t i = 0; i < count; ++i) task(context, i);
    };
    const CatalogOptions options{.resources = {.jobs = {.run = run, .user = &runs}}};
    must(Catalog::build(grid(30, 30).view(), {}, options));
    EXPECT_EQ(runs, 0);
    must(Catalog::build(grid(100, 100).view(), {}, options));
    EXPECT_GT(runs, 0);
}

}  // namespace
