// Saving a carving, and what a loader refuses.
#include <set>

#include "tests/solid/invariants.hpp"
#include "tests/support/hosts.hpp"
#include "tests/support/saved.hpp"

namespace {

using namespace mordant;
using namespace support;

Bytes snapshot(const Carving& carving) {
    return to_vector(must(carving.save()));
}

/// Both get the same edits and updates.
void expect_in_step(Carving& host, Carving& joiner, std::span<const Edit> edits, Random& random) {
    for (const Edit& edit : edits) {
        must(edit.apply(host));
        must(edit.apply(joiner));
        if (random.chance(0.3)) continue;
        ASSERT_TRUE(plain::bytes_of(must(joiner.update({.max_embers = 8}))) ==
                    plain::bytes_of(must(host.update({.max_embers = 8}))));
        ASSERT_TRUE(plain::bytes_of(joiner) == plain::bytes_of(host));
        ASSERT_EQ(joiner.hash(), host.hash());
    }
    EXPECT_TRUE(snapshot(joiner) == snapshot(host));
}

TEST(SolidSnapshot, ALateJoinerStaysBitEqualWheneverItWasSaved) {
    for (std::uint32_t seed = 0; seed < 40; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        const Mesh mesh = heap(random);
        const std::vector anchors = seed % 4 == 0 ? std::vector<std::uint32_t>{} : low_faces(mesh, 0.05F);
        const Solid solid = solid_of(mesh, 26, {.anchors = anchors});
        const std::vector sources = random_sources(random, seed % 3);
        Pattern pattern = pattern_for(random, solid.cell());
        pattern.sources = sources;
        Carving host = must(Carving::create(solid, pattern, {seed % 2 == 1}));
        for (const Edit& edit : random_edits(random, mesh, solid.cell(), 12)) {
            if (random.chance(0.5)) must(host.update());
            must(edit.apply(host));
        }
        if (seed % 5 == 0) must(host.update());

        const Bytes file = snapshot(host);
        Carving joiner = must(Carving::load(solid_of(mesh, 26, {.anchors = anchors}), file, with_threads(3)));
        EXPECT_EQ(std::pair(joiner.hash(), joiner.progress()), std::pair(host.hash(), host.progress()));
        EXPECT_TRUE(snapshot(joiner) == file);
        ASSERT_EQ(must(joiner.update()).debris().size(), must(host.update()).debris().size());
        expect_in_step(host, joiner, random_edits(random, mesh, solid.cell(), 12), random);
    }
}

TEST(SolidSnapshot, ALoadedCarvingIsReadyAndItsFirstUpdateListsAllToUpload) {
    const Solid solid = solid_of(wall(), 40);
    const Carving host = carved(solid, {}, std::array{Edit{.brush = {.radius = 2}}});
    Carving joiner = must(Carving::load(solid, snapshot(host)));
    EXPECT_EQ(joiner.volume(), host.volume());
    EXPECT_FALSE(joiner.draws_source() || joiner.contains({0, 0, 0}));
    const Update first = must(joiner.update());
    for (std::uint32_t tile = 0; tile < solid.tile_count(); ++tile)
        EXPECT_EQ(std::ranges::count(first.tiles(), tile), joiner.tile(tile).indices.empty() ? 0 : 1);
    EXPECT_THAT(first.submeshes(), testing::ElementsAre(0));
    EXPECT_TRUE(must(joiner.update()).tiles().empty());

    Carving untouched = must(Carving::load(solid, snapshot(must(Carving::create(solid)))));
    EXPECT_TRUE(must(untouched.update()).tiles().empty() && untouched.draws_source());
}

TEST(SolidSnapshot, SixHundredSplashesOnTheReferenceWallTakeAtMost32KB) {
    const Mesh mesh = wall();
    for (const bool is_scattered : {false, true}) {
        for (const float strength : {1.0F, 0.3F}) {
            Random random(1);
            Carving carving =
                must(Carving::create(must(Solid::build(mesh.view(), {.anchors = floor_faces(mesh)})),
                                     {.noise_scale = 1.5, .octaves = 2}));
            for (int number = 0; number < 600; ++number) {
                Eigen::Vector3f at = splash(number).from;
                if (is_scattered) at = random.point(1).cwiseProduct(Eigen::Vector3f{6, 4, 0.6F});
                must(carving.carve({.from = at,
                                    .radius = 0.45F,
                                    .strength = strength,
                                    .roughness = strength == 1 ? 0 : 0.5F}));
                if (number != 599) must(carving.update());
            }
            EXPECT_LE(snapshot(carving).size(), 32'000U);
        }
    }
}

TEST(SolidSnapshot, ItsSizeFollowsTheDamageAndNotTheObjectOrTheHistory) {
    const std::array dent{Edit{.brush = {.from = {-3, -1, 0.6F}, .radius = 0.45F}}};
    const Solid small = must(Solid::build(wall().view(), {.cell = 0.25}));
    const Solid large = must(Solid::build(box({-6, -4, -0.6F}, {42, 28, 0.6F}).view(), {.cell = 0.25}));
    const Bytes file = snapshot(carved(small, {}, dent));
    EXPECT_LT(file.size(), 1000U);
    EXPECT_EQ(snapshot(carved(large, {}, dent)).size(), file.size());
    EXPECT_EQ(snapshot(eroded(large, {}, 0.5)).size(), 188U);

    const std::array detour{Edit{Edit::Kind::progress, {}, 0.4},
                            Edit{.brush = {.radius = 3}},
                            Edit{Edit::Kind::heal, {.radius = 9}},
                            dent[0],
                            dent[0],
                            Edit{Edit::Kind::progress, {}, -0.0}};
    EXPECT_TRUE(snapshot(carved(small, {}, detour)) == file);
    EXPECT_EQ(carved(small, {}, detour).hash(), carved(small, {}, dent).hash());
}

TEST(SolidSnapshot, TheHashTellsStatesApart) {
    const Solid solid = solid_of(wall(), 24);
    const std::array sources{Source::point({1, 0, 0}), Source::point({2, 0, 0})};
    const auto dent = [&](float x) {
        return carved(solid, {}, std::array{Edit{.brush = {.from = {x, 0, 0}, .radius = 1}}}).hash();
    };
    const std::set hashes{eroded(solid, {}, 0).hash(),
                          eroded(solid, {}, 1e-9).hash(),
                          eroded(solid, {.seed = 1}, 0).hash(),
                          eroded(solid, {.sources = std::span{sources}.first(1)}, 0).hash(),
                          eroded(solid, {.sources = std::span{sources}.last(1)}, 0).hash(),
                          must(Carving::create(solid, {}, {true})).hash(),
                          eroded(solid_of(wall(), 25), {}, 0).hash(),
                          dent(0),
                          dent(0.01F)};
    EXPECT_EQ(hashes.size(), 9U);
}

TEST(SolidSnapshot, OneForAnotherSolidIsRefusedWithTheDifference) {
    const Mesh mesh = wall();
    const Bytes file = snapshot(eroded(must(Solid::build(mesh.view(), {.cell = 0.5})), {}, 0.2));
    const auto refuses = [&](const Mesh& other, const SolidOptions& options, const char* words) {
        EXPECT_TRUE(fails(Carving::load(must(Solid::build(other.view(), options)), file),
                          ErrorCode::invalid_argument, words));
    };
    refuses(moved(mesh, {0, 0.1F, 0}), {.cell = 0.5}, "another mesh");
    refuses(mesh, {.cell = 0.25}, "a cell of 0.5, and the solid one of 0.25");
    refuses(mesh, {.cell = 0.5, .anchors = std::array{0U}}, "other anchors");
    refuses(mesh, {.cell = 0.5, .kept_submeshes = std::array{0U}}, "kept submeshes");
    refuses(mesh, {.cell = 0.5, .choices = std::array{PartChoice{0, SolidPart::Kind::sheet}}}, "choices");

    // An exporter may weld or split vertices as it likes.
    Mesh unwelded;
    for (const std::uint32_t index : mesh.indices) unwelded.positions.push_back(mesh.positions[index]);
    EXPECT_TRUE(
        Carving::load(must(Solid::build({unwelded.positions, Indices::unindexed(36)}, {.cell = 0.5})), file));
}

struct SavedWall {
    static constexpr std::size_t source = body_start + 112;
    static constexpr std::size_t origin = source + 32;
    static constexpr std::size_t progress = origin + 24 + 8;
    static constexpr std::size_t first_block = progress + 8;

    Solid solid = solid_of(wall(), 16);
    Bytes file = snapshot(carved(solid, {.sources = std::array{Source::point({0, 0, 0})}},
                                 std::array{Edit{.brush = {.radius = 2}}}));

    template <class T>
    Result<Carving> with(std::size_t at, const T& value) const {
        Bytes forged = file;
        poke(forged, at, value);
        reseal(forged);
        return Carving::load(solid, forged);
    }
};

TEST(SolidSnapshot, OneThatIsCutChangedNewerOrSomethingElseSaysWhich) {
    const SavedWall saved;
    for (std::size_t at = 0; at < saved.file.size(); ++at) {
        ASSERT_TRUE(fails(Carving::load(saved.solid, std::span{saved.file}.first(at)), ErrorCode::bad_data,
                          "cut short"));
        Bytes changed = saved.file;
        changed[at] ^= std::byte{0x10};
        ASSERT_FALSE(Carving::load(saved.solid, changed));
        if (at < body_start) continue;
        changed.assign(saved.file.begin(), saved.file.begin() + static_cast<std::ptrdiff_t>(at));
        reseal(changed);
        ASSERT_TRUE(fails(Carving::load(saved.solid, changed), ErrorCode::bad_data, "damaged")) << at;
    }
    EXPECT_TRUE(fails(saved.with(8, 4U), ErrorCode::newer_data, "newer Mordant"));
    EXPECT_TRUE(fails(Carving::load(saved.solid, must(must(Catalog::build(wall().view())).save())),
                      ErrorCode::bad_data, "not a saved carving"));
    EXPECT_TRUE(fails(Catalog::load(saved.file), ErrorCode::bad_data, "not a saved catalog"));
}

TEST(SolidSnapshot, ForgedValuesAreRefusedUnderARightChecksum) {
    const SavedWall saved;
    const auto refuses = [&](std::size_t at, const auto& value, const char* words) {
        EXPECT_TRUE(fails(saved.with(at, value), ErrorCode::bad_data, words)) << at;
    };
    refuses(body_start + 32, not_a_number, "noise_scale");
    refuses(body_start + 96, 9U, "octaves");
    refuses(body_start + 100, 4U, "flags");
    refuses(body_start + 100, 8U, "flags");
    refuses(SavedWall::origin, not_a_number, "lattice");
    refuses(SavedWall::origin + 24, 3U, "stages");
    refuses(SavedWall::origin + 28, max_cuts + 1, "cuts");
    refuses(body_start + 104, std::uint64_t{1} << 59U, "ends too soon");
    refuses(SavedWall::source, 256U, "shape");
    for (const double progress : {-0.5, 1.5, not_a_number})
        refuses(SavedWall::progress, progress, "progress");
    refuses(SavedWall::first_block, 900U, "outside the lattice");
    refuses(SavedWall::first_block, 1024U + 1, "out of order");
    refuses(SavedWall::first_block + 4, std::uint8_t{0x81}, "out of range");
    refuses(SavedWall::first_block + 7, 0U, "out of range");

    Bytes longer = saved.file;
    longer.resize(longer.size() + 12, std::byte{0xFF});
    reseal(longer);
    EXPECT_TRUE(fails(Carving::load(saved.solid, longer), ErrorCode::bad_data, "12 bytes past its end"));
}

}  // namespace
