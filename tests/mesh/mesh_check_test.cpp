#include "tests/support/checks.hpp"
#include "tests/support/hosts.hpp"
#include "tests/support/meshes.hpp"

namespace {

using namespace mordant;
using namespace support;

testing::AssertionResult refused(const MeshView& mesh, ErrorCode code, const std::string& words) {
    return fails(Catalog::build(mesh), code, words);
}

TEST(BadMesh, NamesTheFirstIndexOutOfRange) {
    Mesh mesh = grid(100, 100);
    mesh.indices[59999] = 0xFFFFFFFF;
    mesh.indices[913] = 10201;
    on_every_target([&] {
        EXPECT_TRUE(refused(mesh.view(), ErrorCode::index_out_of_range,
                            "index 10201 of face 304 is past the 10201 vertices"));
    });
    EXPECT_TRUE(refused({.indices = mesh.indices}, ErrorCode::index_out_of_range, "past the 0 vertices"));
}

TEST(BadMesh, CountsTheBaseVertexWithoutWrapping) {
    Mesh mesh = grid(1, 1);
    mesh.submeshes = {{.index_count = 6, .base_vertex = -1}};
    EXPECT_TRUE(
        refused(mesh.view(), ErrorCode::index_out_of_range, "index 0 of face 0, with base vertex -1"));
    mesh.submeshes[0].base_vertex = 1;
    mesh.indices = {0, 1, 2, 0, 1, 0xFFFFFFFF};
    EXPECT_TRUE(refused(mesh.view(), ErrorCode::index_out_of_range, "face 1"));
}

TEST(BadMesh, NamesAFaultInTheLayout) {
    const Mesh mesh = grid(2, 2);
    const void* points = mesh.positions.data();
    const std::uint32_t* indices = mesh.indices.data();
    EXPECT_TRUE(refused({mesh.positions, {indices, 7, 4}}, ErrorCode::partial_triangle, "face 2 "));
    EXPECT_TRUE(refused({mesh.positions, {indices, 6, 1}}, ErrorCode::invalid_argument, "width"));
    EXPECT_TRUE(refused({mesh.positions, {nullptr, 6, 4}}, ErrorCode::invalid_argument, "null"));
    EXPECT_TRUE(refused({{nullptr, 9, 12}, mesh.indices}, ErrorCode::invalid_argument, "null"));
    EXPECT_TRUE(refused({{points, 9, 11}, mesh.indices}, ErrorCode::bad_stride, "11 bytes"));
    EXPECT_TRUE(refused({{points, 9, 0}, mesh.indices}, ErrorCode::bad_stride, "0 bytes"));
    EXPECT_TRUE(
        refused({{points, 9, SIZE_MAX / 4}, mesh.indices}, ErrorCode::bad_stride, "more than memory"));
    EXPECT_TRUE(refused({mesh.positions, {indices, (std::size_t{max_faces} + 1) * 3, 4}},
                        ErrorCode::too_large, "134217729 faces"));
}

TEST(BadMesh, NamesTheSubmeshAtFault) {
    Mesh mesh = grid(2, 2);
    const auto with = [&](std::vector<Submesh> submeshes) {
        mesh.submeshes = std::move(submeshes);
        return mesh.view();
    };
    EXPECT_TRUE(
        refused(with({{9, 15}, {0, 12}}), ErrorCode::bad_submeshes, "submeshes 1 and 0 overlap at face 3"));
    EXPECT_TRUE(refused(with({{0, 6}, {9, 15}}), ErrorCode::bad_submeshes, "face 2 is in no submesh"));
    EXPECT_TRUE(refused(with({{0, 21}}), ErrorCode::bad_submeshes, "face 7 is in no submesh"));
    EXPECT_TRUE(refused(with({{0, 6}, {6, 0xFFFFFFFF}}), ErrorCode::bad_submeshes, "submesh 1 reaches past"));
    EXPECT_TRUE(refused(with({{0, 4}, {4, 20}}), ErrorCode::partial_triangle, "submesh 0"));
    EXPECT_TRUE(refused(with({{0, 24, 0, Positions{mesh.positions.data(), 9, 8}}}), ErrorCode::bad_stride,
                        "submesh 0"));
    EXPECT_TRUE(refused(with({{0, 24, 0, {}, Transform{Eigen::Scaling(float_nan)}}}), ErrorCode::not_finite,
                        "transform of submesh 0"));
    EXPECT_TRUE(
        refused(with({{0, 24, 0, {}, Transform{Eigen::Scaling(2e38F)}}}), ErrorCode::overflow, "face 0"));
}

TEST(BadMesh, NamesAUsedPositionThatIsNotFinite) {
    for (const float bad : {float_nan, float_infinity}) {
        Mesh mesh = grid(2, 2);
        mesh.positions[8].z() = bad;
        on_every_target([&] {
            EXPECT_TRUE(fails(Catalog::build(mesh.view(), {.noise_scale = 0}), ErrorCode::not_finite,
                              "vertex 8 of face 6"));
        });
    }
}

TEST(BadMesh, NamesACentroidOrScoreThatOverflows) {
    Mesh mesh = grid(1, 1);
    mesh.positions[2].x() = mesh.positions[3].x() = 3e38F;
    on_every_target([&] { EXPECT_TRUE(refused(mesh.view(), ErrorCode::overflow, "centroid of face 1")); });
    mesh.positions[2].x() = 0;
    EXPECT_TRUE(
        fails(Catalog::build(mesh.view(), {.bias = {10, 0, 0}}), ErrorCode::overflow, "score of face 0"));
}

TEST(BadMesh, RefusesHalfAnAllocator) {
    TestHeap heap;
    Resources resources = heap.resources();
    resources.allocator.deallocate = nullptr;
    EXPECT_TRUE(
        fails(Catalog::build({}, {}, {.resources = resources}), ErrorCode::invalid_argument, "allocator"));
}

}  // namespace
