#include "tests/support/checks.hpp"
#include "tests/support/hosts.hpp"
#include "tests/support/topology.hpp"

namespace {

using namespace mordant;
using namespace support;

TEST(Box, Has192FacesByDefault) {
    const BoxMesh box = must(make_box({1, 1, 1}));
    EXPECT_EQ(box.indices.size(), 192U * 3);
    EXPECT_EQ(box.positions.size(), 6U * 25);
}

void expect_closed_outward_box(const BoxMesh& box, const Eigen::Vector3f& size) {
    EXPECT_TRUE(is_watertight(box.view()));
    double volume = 0;
    double uv_area = 0;
    for (std::size_t i = 0; const plain::Corners& corners : plain::corners(box.view())) {
        const Eigen::Vector3d cross = plain::cross(corners);
        volume += corners[0].cast<double>().dot(cross) / 6;
        const Eigen::Vector2f u = box.uvs[box.indices[i + 1]] - box.uvs[box.indices[i]];
        const Eigen::Vector2f v = box.uvs[box.indices[i + 2]] - box.uvs[box.indices[i]];
        uv_area += (u.x() * v.y() - u.y() * v.x()) / 2;
        for (const Eigen::Vector3f& corner : corners) {
            const Eigen::Vector3f normal = box.normals[box.indices[i++]];
            ASSERT_EQ(normal, cross.normalized().cast<float>());
            ASSERT_EQ(corner.dot(normal), size.dot(normal.cwiseAbs()) / 2);
        }
    }
    EXPECT_NEAR(volume, size.prod(), 1e-5);
    EXPECT_NEAR(uv_area, 6, 1e-4);
}

TEST(Box, IsClosedWoundOutwardAndUnwrappedAtAnySubdivisions) {
    const Eigen::Vector3f size{3.1F, 0.7F, 1.9F};
    for (const Subdivisions s : {Subdivisions{1}, {7}, {2, 5, 3}, {1, 1, 255}, {256, 2, 1}, {1100, 13, 2}}) {
        TestHeap heap;
        const BoxMesh box = must(make_box(size, s, {heap.resources().allocator, with_threads(3).jobs}));
        EXPECT_EQ(box.indices.size(), 12 * (s.x * s.y + s.y * s.z + s.z * s.x));
        expect_closed_outward_box(box, size);
    }
}

TEST(Box, IsTheSameOnEveryTargetAndThreadCount) {
    const BoxMesh expected = must(make_box({1, 2, 3}, {301, 200, 7}, with_threads(1)));
    on_every_target([&] {
        const BoxMesh box = must(make_box({1, 2, 3}, {301, 200, 7}));
        EXPECT_TRUE(std::ranges::equal(box.positions, expected.positions));
        EXPECT_TRUE(std::ranges::equal(box.normals, expected.normals));
        EXPECT_TRUE(std::ranges::equal(box.uvs, expected.uvs));
        EXPECT_TRUE(std::ranges::equal(box.indices, expected.indices));
    });
}

TEST(Box, NamesABadSizeOrSubdivision) {
    EXPECT_TRUE(fails(make_box({1, float_nan, 1}), ErrorCode::not_finite, "size"));
    EXPECT_TRUE(fails(make_box({1, -1, 1}), ErrorCode::invalid_argument, "size"));
    EXPECT_TRUE(fails(make_box({1, 1, 1}, {1, 0, 1}), ErrorCode::invalid_argument, "subdivisions"));
    EXPECT_TRUE(fails(make_box({1, 1, 1}, 26754), ErrorCode::too_large, "32-bit"));
    EXPECT_TRUE(fails(make_box({1, 1, 1}, INT32_MAX), ErrorCode::too_large, "32-bit"));
    TestHeap heap{.refuse_call = 0};
    EXPECT_TRUE(fails(make_box({1, 1, 1}, 26753, heap.resources()), ErrorCode::out_of_memory, "memory"));
}

}  // namespace
