// Which catalogs are of the same mesh.
#include "tests/kit/fake_engine.hpp"

namespace {

using namespace mordant;
using namespace support;

Mesh in_two_parts() {
    Mesh mesh = grid(5, 10);
    mesh.positions.emplace_back(9.0F, 9.0F, 9.0F);
    mesh.submeshes = {{0, 150}, {150, 150}};
    return mesh;
}

TEST(Identity, OtherIndicesOrSubmeshesMakeAnotherMesh) {
    const Catalog original = must(Catalog::build(in_two_parts().view()));
    const std::vector<std::function<void(Mesh&)>> edits{
        [](Mesh& mesh) { mesh.indices[299] = 66; },
        [](Mesh& mesh) { std::swap(mesh.indices[0], mesh.indices[1]); },
        [](Mesh& mesh) { std::swap_ranges(&mesh.indices[3], &mesh.indices[6], &mesh.indices[6]); },
        [](Mesh& mesh) { mesh.submeshes[1].base_vertex = 1; },
        [](Mesh& mesh) { std::swap(mesh.submeshes[0], mesh.submeshes[1]); },
        [](Mesh& mesh) { mesh.submeshes = {{0, 147}, {147, 153}}; },
        [](Mesh& mesh) { mesh.submeshes.emplace_back(); }};
    for (const auto& edit : edits) {
        Mesh mesh = in_two_parts();
        edit(mesh);
        const Catalog other = must(Catalog::build(mesh.view()));
        EXPECT_EQ(other.fingerprint(), must(fingerprint(mesh.view())));
        Surface surface{original};
        EXPECT_TRUE(fails(surface.set_catalog(other), ErrorCode::invalid_argument, "another mesh"));
        EXPECT_TRUE(surface.catalog() == original);
    }
}

TEST(Identity, PositionsTransformsWidthAndOptionsDoNot) {
    Mesh mesh = in_two_parts();
    Surface surface{must(Catalog::build(mesh.view()))};
    const std::vector<std::uint16_t> narrow(mesh.indices.begin(), mesh.indices.end());
    for (Eigen::Vector3f& position : mesh.positions) position *= 3;
    mesh.submeshes[0].transform = Transform{Eigen::Scaling(-1.0F)};
    must(surface.set_catalog(must(Catalog::build({mesh.positions, narrow, mesh.submeshes}, {.seed = 9},
                                                 {.layout = Layout::banded, .lean = true}))));
    EXPECT_EQ(must(fingerprint({.indices = narrow, .submeshes = mesh.submeshes})),
              surface.catalog().fingerprint());
    EXPECT_EQ(must(fingerprint({.indices = narrow})),
              must(fingerprint({.indices = narrow, .submeshes = std::array{Submesh{0, 300}}})));
    EXPECT_TRUE(
        fails(fingerprint({.indices = std::span{narrow}.first(4)}), ErrorCode::partial_triangle, "face 1"));
}

TEST(Identity, AHitAndItsOriginalHaveTheFingerprintOfTheMesh) {
    for (const std::uint32_t rows : {0U, 1U, 157U}) {  // The last takes several uneven tasks.
        const Mesh mesh = grid(101, rows);
        const std::uint64_t expected = must(fingerprint(mesh.view()));
        const Catalog original = must(Catalog::build(mesh.view()));
        const Catalog first = must(original.hit(rows, Source::point({1, 2, 3})));
        const Catalog second = must(first.hit(rows, Source::point({3, 2, 1})));
        for (const Catalog& catalog : {original, first, second}) EXPECT_EQ(catalog.fingerprint(), expected);
    }
}

using IdentityInKit = WithKit;

TEST_F(IdentityInKit, AnEngineThatOffersAFingerprintRefusesAnotherMeshWithoutARead) {
    const PartId part = engine.add({.mesh = grid(10, 5)});
    engine.offers_fingerprints = true;
    EXPECT_TRUE(fails(kit.bind(part, catalog), ErrorCode::invalid_argument, "another mesh"));
    EXPECT_TRUE(engine.is_untouched(1));
    const SurfaceId id = must(kit.bind(engine.add(), catalog));
    EXPECT_EQ(engine.calls["read_mesh"], 0);
    EXPECT_TRUE(fails(kit.set_catalog(id, must(Catalog::build(grid(10, 5).view()))),
                      ErrorCode::invalid_argument, "another mesh"));
    EXPECT_EQ(engine.calls["upload"], 1);
}

}  // namespace
