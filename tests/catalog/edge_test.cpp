#include "tests/support/checks.hpp"
#include "tests/support/meshes.hpp"

namespace {

using namespace mordant;
using namespace support;

/// A scene with a few faces that never erode, in each layout and pace.
void for_each_scene(const std::function<void(const Mesh&, const Catalog&)>& body) {
    Random random(71);
    for (const Layout layout : {Layout::sorted, Layout::banded, Layout::stepped}) {
        for (const Pace pace : {Pace::faces, Pace::area}) {
            const Mesh mesh = scene(random, 400);
            std::vector<float> resistance(400);
            if (layout == Layout::sorted) resistance[7] = resistance[300] = never;
            body(mesh, must(Catalog::build(mesh.view(), {},
                                           {.resistance = resistance, .pace = pace, .layout = layout})));
        }
    }
}

float as_shader_rank(const Catalog& catalog, std::uint32_t face) {
    return static_cast<float>(std::min(catalog.rank(face), 2.0));
}

TEST(Edge, IsThePresentFacesThatGoWithinTheWidth) {
    for_each_scene([](const Mesh& mesh, const Catalog& catalog) {
        Surface surface{catalog};
        for (const double progress : {0.02, 0.3, 0.5, 0.95}) {
            must(surface.set_progress(progress));
            std::vector<bool> glows(400);
            for (std::uint32_t face = 0; face < 400; ++face) {
                glows[face] =
                    surface.is_present(face) && catalog.rank(face) < progress + std::min(0.1, progress);
            }
            EXPECT_FALSE(surface.edge_ranges(0.1).empty());
            EXPECT_TRUE(drawn(catalog, surface.edge_ranges(0.1)) == drawn(mesh.view(), glows));
            for (const double width : {0.0, -1.0, not_a_number})
                EXPECT_TRUE(surface.edge_ranges(width).empty());
        }
        for (const double progress : {0.0, 1.0}) {
            must(surface.set_progress(progress));
            EXPECT_TRUE(drawn(catalog, surface.edge_ranges(infinity)).empty());
        }
    });
}

TEST(Edge, FaceAndPrimitiveRanksFollowTheirFaces) {
    for_each_scene([](const Mesh& /*mesh*/, const Catalog& catalog) {
        std::vector<float> by_face(400);
        must(catalog.write_face_ranks(by_face));
        for (std::uint32_t face = 0; face < 400; ++face)
            ASSERT_EQ(by_face[face], as_shader_rank(catalog, face));

        std::vector<std::uint32_t> gpu(catalog.index_count());
        std::vector<float> by_primitive(gpu.size() / 3);
        must(catalog.write_indices(std::span{gpu}));
        must(catalog.write_primitive_ranks(by_primitive));
        for (std::size_t i = 0; i < by_primitive.size(); ++i) {
            const Triangle triangle{gpu[3 * i], gpu[3 * i + 1], gpu[3 * i + 2]};
            ASSERT_TRUE(std::ranges::any_of(catalog.faces(), [&](std::uint32_t face) {
                return by_face[face] == by_primitive[i] &&
                       catalog.triangles()[catalog.slots()[face]] == triangle;
            }));
        }
        EXPECT_TRUE(fails(catalog.write_face_ranks(std::span{by_face}.first(399)),
                          ErrorCode::invalid_argument, "needs 400"));
        EXPECT_TRUE(fails(catalog.write_primitive_ranks({}), ErrorCode::invalid_argument, "holds 0"));
    });
}

TEST(Edge, AVertexRankIsTheLowestOfItsFaces) {
    for_each_scene([](const Mesh& mesh, const Catalog& catalog) {
        std::vector<float> shared(500, 2);
        std::vector<std::vector<float>> of_sharers;
        std::vector<float> ranks(500);
        for (std::uint32_t s = 0; const Submesh& submesh : mesh.submeshes) {
            std::vector<float> own(500, 2);
            for (std::uint32_t i = submesh.first_index; i < submesh.first_index + submesh.index_count; ++i) {
                const std::uint32_t vertex =
                    mesh.indices[i] + static_cast<std::uint32_t>(submesh.base_vertex);
                own[vertex] = std::min(own[vertex], as_shader_rank(catalog, i / 3));
                if (!submesh.positions) shared[vertex] = std::min(shared[vertex], own[vertex]);
            }
            must(catalog.write_vertex_ranks(ranks, s++));
            if (submesh.positions || submesh.index_count == 0) {
                EXPECT_EQ(ranks, own);
            } else {
                of_sharers.push_back(ranks);
            }
        }
        must(catalog.write_vertex_ranks(of_sharers.emplace_back(500)));
        EXPECT_THAT(of_sharers, testing::Each(shared));
        EXPECT_TRUE(fails(catalog.write_vertex_ranks(ranks, 99), ErrorCode::invalid_argument, "submesh 99"));
    });
    std::vector<float> ranks(3, 7);
    EXPECT_TRUE(fails(must(Catalog::build(grid(1, 1).view())).write_vertex_ranks(ranks),
                      ErrorCode::invalid_argument, "needs 4"));
    Mesh apart = grid(1, 1);
    apart.submeshes = {{.index_count = 6, .positions = apart.positions}};
    EXPECT_TRUE(fails(must(Catalog::build(apart.view())).write_vertex_ranks(ranks),
                      ErrorCode::invalid_argument, "name one"));
    EXPECT_THAT(ranks, testing::Each(7));
}

}  // namespace
