// When each face goes, under the options that space ranks unevenly and through a run of hits, and all that is
// derived from that. As with every golden hash, a change to the library must never change one.
#include "tests/support/checks.hpp"
#include "tests/support/hash.hpp"
#include "tests/support/meshes.hpp"

namespace {

using namespace mordant;
using namespace support;

void add_timeline(const Catalog& catalog, Hash& hash) {
    std::vector<double> ranks(catalog.face_count());
    for (std::uint32_t face = 0; face < ranks.size(); ++face) ranks[face] = catalog.rank(face);
    hash.add(ranks).add(catalog.pieces());

    std::vector<float> shader(catalog.index_count());
    must(catalog.write_primitive_ranks(shader));
    hash.add(shader);
    must(catalog.write_vertex_ranks(shader));
    hash.add(shader);

    Surface surface{catalog};
    for (const double progress : {0.0, 0.125, 0.5, 0.96875, 1.0}) {
        must(surface.set_progress(progress));
        hash.add(to_vector(surface.draw_ranges())).add(to_vector(surface.edge_ranges(0.0625)));
    }
}

/// The hashes of a catalog as it is built, and of three hits in a row.
std::array<std::uint64_t, 2> timelines(const Mesh& mesh, const CatalogOptions& options) {
    Surface surface{must(Catalog::build(mesh.view(), {.seed = 11, .noise_scale = 0.3}, options))};
    Hash built;
    add_timeline(surface.catalog(), built);
    Hash struck;
    for (const float at : {8.0F, 20.0F, 33.0F}) {
        must(surface.set_progress(at / 64));
        const Source impact = Source::point({at, 40 - at, 0});
        must(surface.set_catalog(must(surface.catalog().hit(surface.gone_count(), impact))));
        add_timeline(surface.catalog(), struck);
    }
    return {built.value, struck.value};
}

TEST(Golden, RanksWithAnchorsAndAfterHits) {
    Random random(141);
    Mesh wall = unwelded_grid(random, 40, 40);
    wall.submeshes = {{.first_index = 6000, .index_count = 3600}, {.index_count = 6000}};
    std::vector<std::uint32_t> anchors;
    std::vector<float> resistance;
    for (std::uint32_t face = 0; face < 3200; ++face) {
        if (face < 80) anchors.push_back(face);
        resistance.push_back(random.chance(0.002) ? never : static_cast<float>(random.between(0, 0.5)));
    }
    using testing::ElementsAre;
    EXPECT_THAT(timelines(wall, {}), ElementsAre(0x424725332269F360U, 0x7B5D6815C125ACC1U));
    EXPECT_THAT(timelines(wall, {.resistance = resistance}),
                ElementsAre(0x661A4D1F535917BBU, 0xBECE24D962F88ECDU));
    EXPECT_THAT(timelines(wall, {.pace = Pace::area}), ElementsAre(0xDE319D32A6016F21U, 0xA144968ECCDF2E50U));
    EXPECT_THAT(timelines(wall, {.anchors = anchors}), ElementsAre(0x3234280649BB6C22U, 0x18C0B95751A16D0CU));
    EXPECT_THAT(timelines(wall, {{}, resistance, anchors, Pace::area, Layout::banded}),
                ElementsAre(0x4C6DCDB86DA909E0U, 0x8C582A50E1A669ABU));
}

TEST(Golden, TheVerticesOfRefinedInstances) {
    Random random(142);
    const Mesh prop = soup(random, 30);
    Mesh mesh;
    for (std::uint32_t copy = 0; copy < 20; ++copy) {
        mesh.indices.insert(mesh.indices.end(), prop.indices.begin(), prop.indices.end());
        mesh.submeshes.push_back(
            {90 * copy, 90, 0, prop.positions, Transform{Eigen::Scaling(static_cast<float>(copy + 1) / 16)}});
    }
    const RefinedMesh fine = must(refine(mesh.view(), 9));
    const MeshView view = fine.view();
    Hash hash;
    hash.add(std::span{static_cast<const std::uint32_t*>(view.indices.data), view.indices.count});
    for (std::uint32_t copy = 0; copy < 20; ++copy) {
        const Positions own = view.submeshes[copy].positions.value();
        hash.add(std::span{static_cast<const float*>(own.data), 3 * own.count}).add(fine.new_vertices(copy));
    }
    EXPECT_EQ(hash.value, 0xFF28426FA4077695U);
}

}  // namespace
