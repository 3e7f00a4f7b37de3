#include <cmath>

#include "tests/catalog/options.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/global_heap.hpp"
#include "tests/support/meshes.hpp"

namespace {

using namespace mordant;
using namespace support;

static_assert(std::ranges::input_range<Change> && std::ranges::input_range<DrawRanges>);

TEST(Surface, DrawsAndReportsWhatAWalkOverTheFacesWould) {
    Random random(6);
    for (int round = 0; round < 40; ++round) {
        const Mesh mesh = round % 4 == 0 ? soup(random, random.below(200)) : scene(random, random.below(200));
        const Catalog catalog = must(Catalog::build(mesh.view(), random_pattern(random)));
        Surface surface{catalog};
        std::vector<bool> present(catalog.face_count(), true);
        for (int step = 0; step < 25; ++step) {
            const double progress = random.between(-0.2, 1.2);
            const bool knits = progress < surface.progress();
            std::vector<std::uint32_t> changed;
            for (const std::uint32_t face : catalog.faces()) {
                if (present[face] == (catalog.rank(face) < progress)) changed.push_back(face);
                present[face] = !(catalog.rank(face) < progress);
            }
            if (knits) std::ranges::reverse(changed);

            const Change change = must(surface.set_progress(progress));
            ASSERT_EQ(change.size(), changed.size());
            EXPECT_EQ(change.is_knit(), knits && !changed.empty());
            for (std::size_t i = 0; const Face face : change) {
                ASSERT_EQ(face.number, changed[i++]);
                EXPECT_EQ(face.centroid, catalog.centroids()[catalog.slots()[face.number]]);
                EXPECT_EQ(face.normal, catalog.normals()[catalog.slots()[face.number]]);
            }
            EXPECT_THAT(to_vector(catalog.faces().subspan(change.first_slot(), change.size())),
                        testing::UnorderedElementsAreArray(changed));
            EXPECT_EQ(surface.progress(), std::clamp(progress, 0.0, 1.0));
            for (std::uint32_t face = 0; face < present.size(); ++face)
                ASSERT_EQ(surface.is_present(face), present[face]);
            ASSERT_EQ(drawn(catalog, surface.draw_ranges()), drawn(mesh.view(), present));
        }
    }
}

TEST(Surface, KeepsAFaceAtExactlyItsRankAndLosesItJustAbove) {
    Random random(7);
    for (const std::uint32_t faces : {1U, 3U, 10U, 49U, 192U, 100003U}) {
        Surface surface{must(Catalog::build(soup(random, faces).view()))};
        for (std::uint32_t slot = 0; slot < faces; ++slot) {
            const double rank = (slot + 0.5) / faces;
            for (const double progress : {std::nextafter(rank, 0), rank, std::nextafter(rank, 1)}) {
                must(surface.set_progress(progress));
                ASSERT_EQ(surface.gone_count(), progress > rank ? slot + 1 : slot);
            }
        }
    }
}

TEST(Surface, ClampsInfinityAndReportsNaN) {
    Surface surface{must(Catalog::build(grid(4, 4).view()))};
    EXPECT_EQ(must(surface.set_progress(infinity)).size(), 32U);
    EXPECT_TRUE(surface.draw_ranges().empty());
    EXPECT_TRUE(fails(surface.set_progress(not_a_number), ErrorCode::not_finite, "NaN"));
    EXPECT_EQ(surface.gone_count(), 32U);
    EXPECT_EQ(must(surface.set_progress(-infinity)).size(), 32U);
    EXPECT_FALSE(surface.is_present(32));
}

TEST(Surface, AllocatesNothing) {
    Random random(8);
    const Catalog catalog = must(Catalog::build(scene(random, 500).view()));
    const std::size_t before = heap_calls();
    Surface surface{catalog};
    std::uint32_t indices = 3 * surface.set_progress(0.5)->size();
    for (const DrawRange range : surface.draw_ranges()) indices += range.index_count;
    EXPECT_EQ(heap_calls(), before);
    EXPECT_EQ(indices, 1500U);
}

TEST(Surface, ABatchSetsEveryOneOrNone) {
    std::vector<Surface> surfaces(3, Surface{must(Catalog::build(grid(5, 10).view()))});
    std::vector<Change> changes(3);
    const auto gone = [&] {
        return std::array{surfaces[0].gone_count(), surfaces[1].gone_count(), surfaces[2].gone_count()};
    };
    must(set_progress(surfaces, std::array{0.1, 0.5, 7.0}, changes));
    EXPECT_THAT(gone(), testing::ElementsAre(10, 50, 100));
    EXPECT_EQ(changes[1].size(), 50U);
    EXPECT_TRUE(fails(set_progress(surfaces, std::array{0.0, 0.0, not_a_number}), ErrorCode::not_finite,
                      "surface 2"));
    EXPECT_TRUE(fails(set_progress(surfaces, std::array{0.0}), ErrorCode::invalid_argument, "3 surfaces"));
    EXPECT_THAT(gone(), testing::ElementsAre(10, 50, 100));
}

TEST(Surface, TakesExactlyTheGoneCountsThatSomeProgressGives) {
    Random random(9);
    const Mesh mesh = scene(random, 250);
    std::size_t refusals = 0;
    for_each_option(random, 250, [&](const CatalogOptions& options) {
        const Catalog catalog = must(Catalog::build(mesh.view(), {}, options));
        Surface sender{catalog};
        std::vector<bool> is_possible(252);
        is_possible[0] = true;
        for (const std::uint32_t face : catalog.faces()) {
            must(sender.set_progress(std::nextafter(catalog.rank(face), 2.0)));
            is_possible[sender.gone_count()] = true;
        }
        Surface peer{catalog};
        for (std::uint32_t turn = 0; turn < 252; ++turn) {
            const std::uint32_t count = turn * 101 % 252;
            const Surface before = peer;
            const Result<Change> change = peer.set_gone_count(count);
            ASSERT_EQ(change.has_value(), is_possible[count]) << count;
            if (!change) {
                ASSERT_EQ(std::pair(peer.progress(), peer.gone_count()),
                          std::pair(before.progress(), before.gone_count()));
                refusals += fails(change, ErrorCode::invalid_argument, "go together") ? 1U : 0U;
                continue;
            }
            ASSERT_EQ(peer.gone_count(), count);
            ASSERT_EQ(change->first_slot(), std::min(count, before.gone_count()));
            must(sender.set_progress(peer.progress()));
            ASSERT_EQ(sender.gone_count(), count);
            if (turn % 20 == 0) must(sender.set_catalog(must(catalog.hit(count, Source{}))));
            sender = Surface{catalog};
        }
    });
    EXPECT_GT(refusals, 10U);
}

TEST(Surface, AGoneCountSetsTheProgressThatOneWouldExpect) {
    Kit kit;
    std::uint32_t reported = 0;
    const SurfaceId id = must(kit.add(must(Catalog::build(grid(5, 10).view())),
                                      {.on_face_gone = [&](const GoneFace&) { ++reported; }}));
    for (const std::uint32_t count : {37U, 100U, 0U}) {
        must(kit.set_gone_count(id, count));
        EXPECT_EQ(kit.find(id)->progress(), count / 100.0);
    }
    EXPECT_EQ(reported, 100U);
    EXPECT_TRUE(fails(kit.set_gone_count(id, 101), ErrorCode::invalid_argument, "past the 100 faces"));
    EXPECT_TRUE(fails(kit.set_gone_count({}, 1), ErrorCode::dead_surface, "dead"));
}

TEST(Surface, AChangeAndAPieceDrawJustTheirOwnFaces) {
    Random random(10);
    const Mesh mesh = scene(random, 250);
    for_each_option(random, 250, [&](const CatalogOptions& options) {
        const Catalog catalog = must(Catalog::build(mesh.view(), {}, options));
        const auto expected = [&](std::uint32_t first, std::uint32_t count) {
            std::vector<bool> marks(250);
            for (const std::uint32_t face : catalog.faces().subspan(first, count)) marks[face] = true;
            return drawn(mesh.view(), marks);
        };
        Surface surface{catalog};
        for (const double progress : {0.0, 0.01, 0.4, 1.0, 0.93, 1.0, 0.0}) {
            const Change change = must(surface.set_progress(progress));
            ASSERT_TRUE(drawn(catalog, change.draw_ranges()) == expected(change.first_slot(), change.size()));
        }
        for (const Piece& piece : catalog.pieces()) {
            ASSERT_TRUE(drawn(catalog, catalog.draw_ranges(piece.first_slot, piece.face_count)) ==
                        expected(piece.first_slot, piece.face_count));
        }
        EXPECT_TRUE(drawn(catalog, catalog.draw_ranges(240, ~0U)) == expected(240, 10));
        EXPECT_TRUE(catalog.draw_ranges(~0U, 5).empty());
    });
    EXPECT_TRUE(Change{}.draw_ranges().empty());
}

}  // namespace
