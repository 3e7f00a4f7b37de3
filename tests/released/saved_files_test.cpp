// Files as each format version wrote them. Users have such files, so never write one of these again.
#include <fstream>

#include "tests/support/meshes.hpp"
#include "tests/support/plain_solid.hpp"
#include "tests/support/saved.hpp"
#include "tests/support/shapes.hpp"
#include "tests/support/twins.hpp"

namespace {

using namespace mordant;
using namespace support;

Bytes frozen(const std::string& name) {
    std::ifstream file(MORDANT_SOURCE_DIR "/tests/released/" + name, std::ios::binary);
    const std::string bytes{std::istreambuf_iterator<char>(file), {}};
    return to_vector(std::as_bytes(std::span{bytes}));
}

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

/// One has only a dent. The other has every option, has dropped a piece, and will drop another at its next
/// update.
std::map<std::string, Carving> original_carvings() {
    const Mesh mesh = joined({wall(), box({6, -4, 0}, {7, -3, 1}), grid(2, 2)});
    std::map<std::string, Carving> carvings;
    Carving dented = must(Carving::create(must(Solid::build(mesh.view()))));
    must(dented.carve({.from = {-2, 1, 0.6F}, .radius = 0.5F}));
    carvings.emplace("dented", std::move(dented));

    const Solid solid = must(Solid::build(
        mesh.view(),
        {.cell = 0.7,
         .kept_submeshes = std::array{1U},
         .choices = std::array{PartChoice{24, SolidPart::Kind::sheet}},
         .anchors = low_faces(mesh, 0),
         .anchor_box = Eigen::AlignedBox3f(Eigen::Vector3f(-9, -9, -9), Eigen::Vector3f(9, -4, 9))}));
    const std::array sources{Source::point({-5, 3, 0}), Source::segment({1, 2, 0}, {4, 1, 0}, 2)};
    Carving falling = must(
        Carving::create(solid, {5, 0.4, {0.01F, 0, 0}, 2, {0, 1, 4}, sources, 0.5, {1.5, -7, 3}}, {true}));
    must(falling.set_progress(0.05));
    must(falling.carve({{-9, 2, 0}, {9, 2, 0}, 1.2F}));
    must(falling.update());
    must(falling.set_progress(0.125));
    must(falling.carve({{-9, -1.8F, 0}, {9, -1.8F, 0}, 1.2F, 0.9F, 0.2F}));
    carvings.emplace("falling", std::move(falling));
    return carvings;
}

TEST(Golden, SavedCarvingsOfVersion1LoadWhole) {
    for (auto& [name, original] : original_carvings()) {
        const Bytes file = frozen("carving_1_" + name + ".bin");
        // While this is the version that is written.
        EXPECT_TRUE(to_vector(must(original.save())) == file) << name;
        Carving loaded = must(Carving::load(original.solid(), file));
        const std::size_t pieces = must(loaded.update()).debris().size();
        EXPECT_EQ(pieces, must(original.update()).debris().size());
        EXPECT_EQ(pieces != 0, name == "falling");
        EXPECT_TRUE(plain::bytes_of(loaded) == plain::bytes_of(original)) << name;
    }
}

TEST(Golden, AFingerprint) {
    EXPECT_EQ(originals().at("struck").fingerprint(), 0x2738A7DE7F6B750DU);
}

}  // namespace
