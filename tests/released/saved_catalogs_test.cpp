// Catalogs as each format version wrote them. Users have such files, so never write one of these again.
#include "tests/released/frozen.hpp"
#include "tests/support/meshes.hpp"
#include "tests/support/saved.hpp"
#include "tests/support/twins.hpp"

namespace {

using namespace mordant;
using namespace support;

/// What the files were saved from.
std::map<std::string, Catalog> originals() {
    Random random(143);
    Mesh mesh = unwelded_grid(random, 8, 6);
    for (Eigen::Vector3f& position : mesh.positions) position += random.point(0.01);
    mesh.submeshes = {
        {252, 36, -252, std::span{mesh.positions}.subspan(252), Transform{Eigen::Translation3f(0, 0, 4)}},
        {},
        {0, 252}};
    std::vector<float> resistance(96, 0.25F);
    resistance[9] = never;
    const Pattern pattern{
        .seed = 6, .noise_scale = 0.7, .octaves = 3, .through = {1, 0, 4}, .noise_offset = {1.5, -700.25, 3}};
    const std::array anchors{0U, 2U};
    CatalogOptions options{{}, resistance, anchors, Pace::area, Layout::banded, {}, false, 0.05F};
    Surface surface{must(Catalog::build(mesh.view(), pattern, options))};
    must(surface.set_progress(0.125));
    options.lean = true;
    return {{"plain", must(Catalog::build(grid(3, 2).view()))},
            {"struck", must(surface.catalog().hit(surface.gone_count(), Source::point({4, 2, 0})))},
            {"lean", must(Catalog::build(mesh.view(), pattern, options))}};
}

TEST(Golden, SavedCatalogsOfVersion1LoadWhole) {
    for (const auto& [name, original] : originals()) {
        const Bytes file = frozen("catalog_1_" + name + ".bin");
        EXPECT_EQ(hash_behaviour(must(Catalog::load(file))), hash_behaviour(original)) << name;
        // While this is the version that is written.
        EXPECT_TRUE(to_vector(must(original.save())) == file) << name;
    }
}

TEST(Golden, AFingerprint) {
    EXPECT_EQ(originals().at("struck").fingerprint(), 0x2738A7DE7F6B750DU);
}

}  // namespace
