// Carvings as each format version wrote them, and the matter that the release which wrote them found in them.
// Users have such files, so never write one of these again, and never change a figure.
#include "tests/released/frozen.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/plain_solid.hpp"
#include "tests/support/shapes.hpp"

namespace {

using namespace mordant;
using namespace support;

struct Matter {
    double volume;
    std::ptrdiff_t probes_inside;
    std::uint64_t which;
    /// Where parts overlap, `volume` is from a release that counted each in full. This counts the overlap
    /// once.
    std::optional<double> once{};
};

void expect_matter(const Carving& carving, const Mesh& mesh, const Matter& then) {
    const std::vector found = material_at(carving, probes_of(mesh));
    EXPECT_NEAR(carving.volume(), then.once.value_or(then.volume), 1e-5 * then.volume);
    if (then.once) {
        EXPECT_NEAR(plain::volume(plain::faces_of(must(carving.to_mesh()).view())), then.volume,
                    0.005 * then.volume);
    }
    EXPECT_EQ(std::ranges::count(found, 1), then.probes_inside);
    EXPECT_EQ(Hash{}.add(found).value, then.which) << std::hex << Hash{}.add(found).value;
}

Carving load_frozen(const std::string& name, const Mesh& mesh, const SolidOptions& options) {
    const Bytes file = frozen("carving_" + name + ".bin");
    Carving carving = must(Carving::load(must(Solid::build(mesh.view(), options)), file));
    const Bytes again = to_vector(must(carving.save()));
    const bool is_same_version = again[8] == file[8];
    EXPECT_TRUE(!is_same_version || again == file);
    EXPECT_EQ(must(Carving::load(carving.solid(), again)).hash(), carving.hash());
    return carving;
}

Mesh wall_with_a_block_and_a_sheet() {
    return joined({wall(), box({6, -4, 0}, {7, -3, 1}), grid(2, 2)});
}

TEST(SavedCarvingOfVersion1, WithOneDent) {
    const Mesh mesh = wall_with_a_block_and_a_sheet();
    const Carving loaded = load_frozen("1_dented", mesh, {});
    expect_matter(loaded, mesh, {115.967296, 691, 0xEDE2319FC7477478});
    Carving again = must(Carving::create(loaded.solid()));
    must(again.carve({.from = {-2, 1, 0.6F}, .radius = 0.5F}));
    EXPECT_EQ(again.hash(), loaded.hash());
}

/// It has dropped a piece, and was saved with an edit that drops another.
TEST(SavedCarvingOfVersion1, WithEveryOption) {
    const Mesh mesh = wall_with_a_block_and_a_sheet();
    Carving loaded = load_frozen(
        "1_falling", mesh,
        {.cell = 0.7,
         .kept_submeshes = std::array{1U},
         .choices = std::array{PartChoice{24, SolidPart::Kind::sheet}},
         .anchors = low_faces(mesh, 0),
         .anchor_box = Eigen::AlignedBox3f(Eigen::Vector3f(-9, -9, -9), Eigen::Vector3f(9, -4, 9))});
    EXPECT_EQ(loaded.progress(), 0.125);
    expect_matter(loaded, mesh, {71.136036, 437, 0xB3EDC5ADD52CEF4C});
    EXPECT_FALSE(must(loaded.update()).debris().empty());
    expect_matter(loaded, mesh, {19.370740, 107, 0xF3601A29845FE0BC});
}

/// Rough, weak and tiny brushes, and weak heals, on parts that overlap.
TEST(SavedCarvingOfVersion1, WornByEveryKindOfBrush) {
    const Mesh mesh = joined({ball({0, 0, 0}, 3), ring(3, 1), box({-1, -4, -1}, {1, 0, 1})});
    expect_matter(load_frozen("1_worn", mesh, {.cell = 0.4}), mesh,
                  {135.681858, 281, 0x3A3EBDEC0EFA8044, 109.273292});
}

/// At the fitted cell, with progress.
TEST(SavedCarvingOfVersion1, OfPartsThatAreOpenHollowAndInsideOut) {
    const Mesh mesh = joined({without_faces(box({0, 0, 0}, {4, 4, 4}), 6, 2),
                              inside_out(ball({2, 2, 2}, 1.5F)), inside_out(box({4.5F, 0, 0}, {6, 4, 3}))});
    expect_matter(load_frozen("1_open", mesh, {}), mesh, {47.654284, 525, 0x67DB7C07E28AAEAE});
}

/// A face of no area lies 30 from the wall, and counted toward its fitted cell and its lattice then.
TEST(SavedCarvingOfVersion1, OfAMeshWithAStrayFace) {
    const Mesh mesh = joined({wall(), Mesh{{{-30, -9, 0}}, {0, 0, 0}}});
    const Carving loaded = load_frozen("1_stray", mesh, {});
    EXPECT_EQ(loaded.solid().cell(), must(Solid::build(wall().view())).cell());
    EXPECT_NEAR(loaded.volume(), 91.865019, 0.3);
    for (const Eigen::Vector3f& way : {Eigen::Vector3f(1, 0, 0), {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}})
        EXPECT_NEAR(must(loaded.raycast({{2, 1, 0}, way})).value().distance, 2.5, 0.1);
}

/// Two of three parts that overlap have damage of their own, before and after the last update.
TEST(SavedCarvingOfVersion2, WithDamageForEachBody) {
    const Mesh mesh = joined({wall(), box({-1, -4, -1}, {1, 3, 1}), ball({3, 1, 0}, 2)});
    const std::vector anchors = floor_faces(mesh);
    Carving loaded = load_frozen("2_bodies", mesh, {.cell = 0.4, .anchors = anchors});
    expect_matter(loaded, mesh, {124.849541, 299, 0x7C6372B464065D1C, 101.549135});
    EXPECT_FALSE(must(loaded.update()).debris().empty());
    expect_matter(loaded, mesh, {30.085634, 66, 0x96C33198360D59E5, 25.260386});
}

Mesh wall_with_a_post() {
    return joined({wall(), box({-1, -4, -1}, {1, 3, 1})});
}

/// A box, a slice and a shatter have yet to be updated.
TEST(SavedCarvingOfVersion3, WithCutsPending) {
    const Mesh mesh = wall_with_a_post();
    const std::vector anchors = floor_faces(mesh);
    Carving loaded = load_frozen("3_cuts", mesh, {.cell = 0.5, .anchors = anchors});
    expect_matter(loaded, mesh, {121.520043, 640, 0xE26FDA445D9FD155});
    EXPECT_GT(must(loaded.update()).debris().size(), 3U);
    expect_matter(loaded, mesh, {64.193646, 348, 0xA53DD9C9D6F69829});
}

TEST(SavedCarvingOfVersion3, OfAPieceWithDamageOfItsOwn) {
    const Mesh mesh = wall_with_a_post();
    Carving loaded = load_frozen("3_piece", mesh, {.cell = 0.5});
    expect_matter(loaded, mesh, {40.659998, 223, 0x4731F81BB68579AA});
    must(loaded.heal({.radius = 99}));
    must(loaded.update());
    expect_matter(loaded, mesh, {45.655004, 242, 0xD7BFBBD1CE3B0D9B});
}

TEST(SavedEditOfVersion1, AWeakBrushAndASlice) {
    const Mesh mesh = wall_with_a_post();
    Carving carving = must(Carving::create(must(Solid::build(mesh.view(), {.cell = 0.5}))));
    must(carving.apply(frozen("edit_1_carve.bin")));
    must(carving.apply(frozen("edit_1_slice.bin")));
    EXPECT_EQ(must(carving.update()).debris().size(), 1U);
    expect_matter(carving, mesh, {94.340526, 498, 0xEFCE84DA7FF9C897});
}

}  // namespace
