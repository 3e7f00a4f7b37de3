#include "tests/solid/invariants.hpp"

namespace {

using namespace mordant;
using namespace support;

TEST(SolidCollider, TheyAreWeldedClosedCoarserAndWithinACellOfWhatIsDrawn) {
    for (std::uint32_t seed = 0; seed < 12; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        const Mesh mesh = heap(random);
        const Solid solid = solid_of(mesh, random.between(10, 40));
        std::vector edits = random_edits(random, mesh, solid.cell(), 8);
        edits.push_back({Edit::Kind::progress, {}, 0.15});
        const Carving carving = carved(solid, pattern_for(random, solid.cell()), edits);
        EXPECT_TRUE(has_true_colliders(carving));
        EXPECT_LT(colliders_of(carving).size(), faces_of(carving).size() * 3 / 4);
    }
}

TEST(SolidCollider, AHoleTwoCellsWideStaysOpen) {
    const Solid solid = must(Solid::build(box({-9, -9, -3}, {9, 9, 3}).view(), {.cell = 1}));
    Random random(1);
    for (int i = 0; i < 100; ++i) {
        const Eigen::Vector3f middle = random.point(2);
        const Eigen::Vector3f way = random.point(4) + Eigen::Vector3f(0, 0, 9);
        const plain::Faces faces = colliders_of(
            carved(solid, {}, std::array{Edit{.brush = Brush::capsule(middle - way, middle + way, 1)}}));
        for (int step = -100; step <= 100; ++step)
            ASSERT_GT(
                plain::distance(faces, (middle + way * (static_cast<float>(step) / 100)).cast<double>()), 0.1)
                << i;
    }
}

TEST(SolidCollider, ThoseThatWereReadBeforeTheFirstUpdateNeedOnlyItsChangedTiles) {
    const Solid solid = must(Solid::build(box({-40, -9, -1}, {40, 9, 1}, 40).view(), {.cell = 0.25}));
    Carving carving = must(Carving::create(solid));
    for (const float x : {-30.0F, 30.0F}) {
        std::vector<Collider> known;
        known.reserve(solid.tile_count());
        for (std::uint32_t tile = 0; tile < solid.tile_count(); ++tile)
            known.push_back(must(carving.collider(tile)));
        must(carving.carve(Brush::ball({x, 0, 1}, 1)));
        const Update update = must(carving.update());
        EXPECT_LT(update.changed_tiles().size(), update.tiles().size() / 3);
        EXPECT_TRUE(std::ranges::includes(update.tiles(), update.changed_tiles()));
        for (const std::uint32_t tile : update.changed_tiles()) known[tile] = must(carving.collider(tile));
        for (std::uint32_t tile = 0; tile < solid.tile_count(); ++tile) {
            const Collider now = must(carving.collider(tile));
            ASSERT_TRUE(std::ranges::equal(known[tile].positions(), now.positions()) &&
                        std::ranges::equal(known[tile].indices(), now.indices()))
                << tile;
        }
        carving = must(Carving::load(solid, must(carving.save())));
    }
}

TEST(SolidCollider, ItWindsAsTheMeshDoesAndOutlivesTheCarving) {
    const Mesh mesh = inside_out(box({0, 0, 0}, {2, 3, 4}, 4));
    MeshView view = mesh.view();
    view.winding = Winding::clockwise;
    const Solid solid = must(Solid::build(view));
    EXPECT_NEAR(plain::volume(colliders_of(eroded(solid, {.noise_scale = 1}, 0.25))), 18, 0.6);
    const Collider kept = must(must(Carving::create(solid)).collider(0));
    EXPECT_EQ(kept.view().winding, Winding::clockwise);
    EXPECT_GT(plain::area(plain::faces_of(kept.view())), 1);
}

}  // namespace
