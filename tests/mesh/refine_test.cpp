#include <set>

#include "tests/support/checks.hpp"
#include "tests/support/hosts.hpp"
#include "tests/support/meshes.hpp"
#include "tests/support/topology.hpp"

namespace {

using namespace mordant;
using namespace support;

double longest_edge(const plain::Corners& p) {
    const auto edge = [&](std::size_t i) {
        return (p[i].cast<double>() - p[(i + 1) % 3].cast<double>()).norm();
    };
    return std::max({edge(0), edge(1), edge(2)});
}

Eigen::Vector3f vertex_at(const Positions& positions, std::size_t vertex) {
    return static_cast<const Eigen::Vector3f*>(positions.data)[vertex];
}

void expect_refines(const MeshView& source, double max_edge) {
    const RefinedMesh refined = must(refine(source, max_edge));
    const auto before = plain::corners(source);
    const auto after = plain::corners(refined.view());
    ASSERT_EQ(refined.source_faces().size(), after.size());
    std::vector<Eigen::Vector3d> sums(before.size(), Eigen::Vector3d::Zero());
    std::vector<double> areas(before.size());
    for (std::size_t face = 0; face < after.size(); ++face) {
        const std::uint32_t parent = refined.source_faces()[face];
        ASSERT_LE(longest_edge(after[face]), max_edge);
        ASSERT_TRUE(longest_edge(before[parent]) > max_edge || after[face] == before[parent]);
        sums[parent] += plain::cross(after[face]);
        areas[parent] += plain::cross(after[face]).norm();
    }
    // The plain sum shows that no face is turned over.
    for (std::size_t face = 0; face < before.size(); ++face) {
        ASSERT_LT((sums[face] - plain::cross(before[face])).norm(), 2e-3) << face;
        ASSERT_NEAR(areas[face], plain::cross(before[face]).norm(), 2e-3) << face;
    }
    for (std::uint32_t s = 0; s < std::max<std::size_t>(source.submeshes.size(), 1); ++s) {
        const auto buffer = [&](const MeshView& mesh) {
            return mesh.submeshes.empty() ? mesh.positions
                                          : mesh.submeshes[s].positions.value_or(mesh.positions);
        };
        const Positions positions = buffer(refined.view());
        std::size_t next = buffer(source).count;
        ASSERT_EQ(positions.count, next + refined.new_vertices(s).size());
        for (const NewVertex& vertex : refined.new_vertices(s)) {
            ASSERT_EQ(vertex.vertex, next);
            Eigen::Vector3f blend = Eigen::Vector3f::Zero();
            for (std::size_t i = 0; i < 3; ++i)
                blend += vertex.weights[i] * vertex_at(buffer(source), vertex.parents[i]);
            ASSERT_NEAR(vertex.weights[0] + vertex.weights[1] + vertex.weights[2], 1, 1e-6);
            ASSERT_LT((blend - vertex_at(positions, next++)).norm(), 1e-4);
        }
    }
}

TEST(Refine, KeepsAreaAndShortFacesAndLeavesNoLongEdge) {
    Random random(100);
    for (const std::uint32_t faces : {0U, 1U, 5U, 60U}) {
        for (const double max_edge : {1.1, 6.0, 25.0}) {
            expect_refines(soup(random, faces).view(), max_edge);
            expect_refines(scene(random, faces).view(), max_edge);
        }
    }
}

TEST(Refine, AClosedMeshStaysWatertightAcrossSeamsAndSlivers) {
    Random random(101);
    for (int round = 0; round < 30; ++round) {
        const Eigen::Vector3f size = random.point(9).cwiseAbs().cwiseProduct(
            Eigen::Vector3f(1, round % 2 == 0 ? 1 : 0.003F, round % 3 == 0 ? 0 : 1));
        const BoxMesh box = must(make_box(size, {1, 1 + round % 3, 2}));
        std::array submeshes{Submesh{.index_count = 12},
                             Submesh{.first_index = 12,
                                     .index_count = static_cast<std::uint32_t>(box.indices.size() - 12),
                                     .positions = box.positions}};
        Transform placement;
        for (int column = 0; column < 4; ++column) placement.matrix().col(column) = random.point(1.5);
        for (Submesh& submesh : submeshes) submesh.transform = placement;
        const MeshView mesh{box.positions, box.indices, submeshes};
        const double max_edge = random.between(0.3, 3);
        expect_refines(mesh, max_edge);
        EXPECT_TRUE(is_watertight(must(refine(mesh, max_edge)).view()));
    }
}

TEST(Refine, SharesNewVerticesAndSpendsFacesOnASliverInProportionToItsLength) {
    const RefinedMesh wall = must(refine(grid(1, 1).view(), 0.18));
    EXPECT_EQ(wall.source_faces().size(), 128U);
    EXPECT_EQ(wall.view().positions.count, 81U);

    const Mesh sliver{.positions = {{0, 0, 0}, {4000, 0, 0}, {1300, 0.01F, 0}}, .indices = {0, 1, 2}};
    EXPECT_LT(must(refine(sliver.view(), 1)).source_faces().size(), 4 * 4000U);
}

TEST(Refine, GivesTheSameOnAnyThreadsAndOneMiddleToAnEdgeThatManyFacesShare) {
    Random random(102);
    Mesh fins{.positions = {{0, 0, 0}, {9, 0, 0}}};
    for (std::uint32_t tip = 2; tip < 60; ++tip) {
        fins.positions.push_back(random.point(9));
        fins.indices.insert(fins.indices.end(), {0, 1, tip, tip, 1, 0});
    }
    const RefinedMesh fine = must(refine(fins.view(), 0.7));
    std::set<std::array<float, 3>> places;
    for (std::size_t i = 0; i < fine.view().positions.count; ++i) {
        const Eigen::Vector3f place = vertex_at(fine.view().positions, i);
        ASSERT_TRUE(places.insert({place.x(), place.y(), place.z()}).second) << i;
    }

    const Mesh parts = scene(random, 300);
    for (const MeshView& mesh : {fins.view(), parts.view()}) {
        const RefinedMesh alone = must(refine(mesh, 0.7, with_threads(1)));
        const RefinedMesh shared = must(refine(mesh, 0.7, with_threads(5)));
        ASSERT_GT(alone.source_faces().size(), 30'000U);
        EXPECT_EQ(must(fingerprint(alone.view())), must(fingerprint(shared.view())));
    }
}

TEST(Refine, IndicesWidenOnlyWhenTheyMust) {
    const Mesh mesh = grid(1, 1);
    const std::vector<std::uint16_t> indices(mesh.indices.begin(), mesh.indices.end());
    const MeshView narrow{.positions = mesh.positions, .indices = indices};
    EXPECT_EQ(must(refine(narrow, 0.008)).view().indices.width, 2U);
    EXPECT_EQ(must(refine(narrow, 0.0056)).view().indices.width, 4U);
    EXPECT_EQ(must(refine({.indices = std::span<const std::uint16_t>{}}, 1)).view().indices.width, 2U);
    EXPECT_EQ(must(refine(mesh.view(), 0.5)).view().indices.width, 4U);
    expect_refines(narrow, 0.008);
    expect_refines(narrow, 0.0056);
}

TEST(Refine, RefusesTooMuchBeforeAllocatingAndNamesBadInput) {
    Mesh mesh = grid(1, 1);
    TestHeap heap;
    // The last passes the estimate by area, and is only found out by counting.
    for (const double max_edge : {1e-300, 1e-6, 1.5e-4}) {
        EXPECT_TRUE(fails(refine(mesh.view(), max_edge, heap.resources()), ErrorCode::too_large,
                          "limit of 134217728"));
    }
    EXPECT_EQ(heap.calls, 0U);
    EXPECT_TRUE(fails(refine(mesh.view(), 0), ErrorCode::invalid_argument, "max_edge"));
    EXPECT_TRUE(fails(refine(mesh.view(), not_a_number), ErrorCode::not_finite, "max_edge"));
    for (Eigen::Vector3f& position : mesh.positions) position.x() += 1e6F;
    EXPECT_TRUE(fails(refine(mesh.view(), 0.1), ErrorCode::invalid_argument, "finer than float32"));
    mesh.indices[4] = 4;
    EXPECT_TRUE(fails(refine(mesh.view(), 5), ErrorCode::index_out_of_range, "index 4 of face 1"));
}

TEST(Refine, AnAttributeThatWasNotResizedIsRefusedAndASpareEndIsLeftAlone) {
    Mesh mesh{.positions = {{0, 0, 0}, {2, 0, 0}, {1, 0.1F, 0}}, .indices = {0, 1, 2}};
    mesh.positions.resize(6, {0, 0, 0});
    const RefinedMesh refined = must(refine(mesh.view(), 1.5));
    std::vector<float> values{0, 1, 2, 3, 4, 5, 6, 7};
    EXPECT_TRUE(fails(interpolate(refined.new_vertices(), {values.data(), 6, 4, 1}),
                      ErrorCode::index_out_of_range, "refined 7"));
    must(interpolate(refined.new_vertices(), {values.data(), 8, 4, 1}));
    EXPECT_THAT(values, testing::ElementsAre(0, 1, 2, 3, 4, 5, 0.5, 7));
}

TEST(Refine, InterpolatesOneAttributeOfAnInterleavedBuffer) {
    const Mesh mesh = grid(2, 1);
    const RefinedMesh refined = must(refine(mesh.view(), 0.3));
    const Positions positions = refined.view().positions;
    std::vector<Eigen::Vector3f> vertices(positions.count, {-1, -1, 7});
    const auto uv = [&](std::size_t i) {
        return Eigen::Vector3f(vertex_at(positions, i).x() / 2, 1 - vertex_at(positions, i).y(), 7);
    };
    for (std::size_t i = 0; i < mesh.positions.size(); ++i) vertices[i] = uv(i);
    EXPECT_TRUE(fails(interpolate(refined.new_vertices(), {vertices.data(), vertices.size() - 1, 12, 2}),
                      ErrorCode::index_out_of_range, "too few"));
    EXPECT_TRUE(fails(interpolate(refined.new_vertices(), {vertices.data(), vertices.size(), 4, 2}),
                      ErrorCode::bad_stride, "4 bytes"));
    must(interpolate(refined.new_vertices(), {vertices.data(), vertices.size(), 12, 2}));
    for (std::size_t i = 0; i < vertices.size(); ++i) ASSERT_EQ(vertices[i], uv(i));
}

/// A grid with a submesh for each cell, whose vertices `choose` picks from the whole grid's.
Mesh cell_by_cell(
    std::uint32_t side,
    const std::function<std::pair<std::uint32_t, std::uint32_t>(std::uint32_t, std::uint32_t)>& choose) {
    Mesh mesh = grid(side, side);
    for (std::uint32_t first = 0; first < mesh.indices.size(); first += 6) {
        const auto [low, end] = choose(mesh.indices[first], mesh.indices[first + 2] + 1);
        mesh.submeshes.push_back(
            {first, 6, -static_cast<std::int32_t>(low), std::span{mesh.positions}.subspan(low, end - low)});
    }
    return mesh;
}

TEST(Refine, ManySubmeshesThatNameTheSameVerticesShareThem) {
    const Mesh mesh = cell_by_cell(20, [](std::uint32_t, std::uint32_t) { return std::pair{0U, 441U}; });
    expect_refines(mesh.view(), 0.8);
    EXPECT_EQ(must(refine(mesh.view(), 0.8)).view().submeshes[7].positions.value().count, 41U * 41);
}

TEST(Refine, MemoryIsLinearHoweverTheSubmeshesVerticesOverlap) {
    constexpr std::uint32_t all = 61 * 61;
    for (const int kind : {0, 1, 2, 3}) {
        const Mesh mesh = cell_by_cell(60, [&](std::uint32_t low, std::uint32_t end) {
            return std::pair{kind % 2 == 0 ? 0 : low / 2, kind < 2 ? all : end};
        });
        TestHeap heap;
        const RefinedMesh fine = must(refine(mesh.view(), 0.8, heap.resources()));
        EXPECT_LT(heap.peak, 200 * fine.source_faces().size()) << kind;
        EXPECT_TRUE(plain::corners(fine.view()) ==
                    plain::corners(must(refine(grid(60, 60).view(), 0.8)).view()));

        for (const std::uint32_t s : {0U, 1234U, 3599U}) {
            const Submesh& submesh = fine.view().submeshes[s];
            const Positions source = mesh.submeshes[s].positions.value();
            std::vector<float> heights(submesh.positions.value().count, float_nan);
            for (std::size_t i = 0; i < source.count; ++i) heights[i] = vertex_at(source, i).y();
            must(interpolate(fine.new_vertices(s), {heights.data(), heights.size(), sizeof(float), 1}));
            for (std::uint32_t i = submesh.first_index; i < submesh.first_index + submesh.index_count; ++i) {
                const std::uint32_t vertex =
                    fine.view().indices[i] + static_cast<std::uint32_t>(submesh.base_vertex);
                ASSERT_EQ(heights.at(vertex), vertex_at(submesh.positions.value(), vertex).y());
            }
        }
    }
}

}  // namespace
