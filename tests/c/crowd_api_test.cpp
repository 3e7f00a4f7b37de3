// The C API for crowds gives what the C++ API does.
#include "tests/c/c_mesh.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/shapes.hpp"

namespace {

using namespace mordant;
using namespace support;

struct CCrowd : testing::Test {
    Mesh mesh = wall();
    CMesh c{mesh.view()};
    Solid twin = must(Solid::build(mesh.view(), {.cell = 1}));
    mordant_solid* solid = nullptr;
    mordant_kit* kit = nullptr;
    mordant_error error{};

    CCrowd() {
        auto options = sized<mordant_solid_options>();
        options.cell = 1;
        ok(mordant_solid_build(&c.mesh, &options, nullptr, &solid, &error));
        ok(mordant_kit_create(nullptr, &kit, &error));
    }
    void TearDown() override {
        mordant_kit_destroy(kit);
        mordant_solid_release(solid);
    }

    void ok(mordant_status status) const {
        if (status != MORDANT_OK) raise(error.message);
    }
};

TEST_F(CCrowd, AFlipbookIsBakedSavedLoadedAndPlayed) {
    const Flipbook expected = must(Flipbook::bake(twin));
    mordant_flipbook* baked = nullptr;
    ok(mordant_flipbook_bake(solid, nullptr, nullptr, nullptr, &baked, &error));
    std::size_t size = 0;
    ok(mordant_flipbook_save(baked, nullptr, 0, &size, &error));
    std::vector<std::byte> file(size);
    EXPECT_EQ(mordant_flipbook_save(baked, file.data(), size - 1, &size, &error), MORDANT_INVALID_ARGUMENT);
    ok(mordant_flipbook_save(baked, file.data(), size, &size, &error));
    mordant_flipbook_release(baked);
    EXPECT_EQ(file, to_vector(must(expected.save())));

    mordant_flipbook* book = nullptr;
    EXPECT_EQ(mordant_flipbook_load(solid, file.data(), size - 1, nullptr, &book, &error), MORDANT_BAD_DATA);
    ok(mordant_flipbook_load(solid, file.data(), size, nullptr, &book, &error));
    EXPECT_EQ(std::pair(mordant_flipbook_steps(book), mordant_flipbook_memory(book)),
              std::pair(48U, expected.memory()));
    mordant_vertices vertices;
    mordant_flipbook_vertices(book, &vertices);
    ASSERT_EQ(vertices.count, expected.vertices().size());
    EXPECT_TRUE(same_bytes(vertices.origins, expected.vertices().origins));
    const std::uint32_t* indices = nullptr;
    ASSERT_EQ(mordant_flipbook_indices(book, &indices), expected.indices().size());
    EXPECT_TRUE(same_bytes(indices, expected.indices()));

    mordant_surface_id surface = 0;
    ok(mordant_kit_add_flipbook(kit, book, &surface, &error));
    mordant_flipbook_release(book);  // The kit keeps it.
    ok(mordant_kit_play(kit, surface, 4, nullptr, &error));
    ok(mordant_kit_step(kit, 1, &error));
    const mordant_draw_range* draws = nullptr;
    ASSERT_EQ(mordant_flipbook_draws(book, mordant_kit_progress(kit, surface), &draws), 2U);
    EXPECT_TRUE(same_bytes(draws, expected.draws(0.25)));
}

TEST_F(CCrowd, CarvingsArePlayedAndUpdatedTogether) {
    std::array<mordant_carving*, 2> carvings{};
    std::array<mordant_surface_id, 2> surfaces{};
    for (std::size_t i = 0; i < 2; ++i) {
        ok(mordant_carving_create(solid, nullptr, nullptr, nullptr, &carvings[i], &error));
        ok(mordant_kit_add_carving(kit, carvings[i], &surfaces[i], &error));
        ok(mordant_kit_play(kit, surfaces[i], i == 0 ? 2 : 4, nullptr, &error));
    }
    EXPECT_EQ(mordant_kit_add_carving(kit, carvings[0], surfaces.data(), &error), MORDANT_ALREADY_BOUND);
    std::size_t size = 0;
    ok(mordant_carving_save(carvings[1], nullptr, 0, &size, &error));
    ok(mordant_kit_step(kit, 1, &error));
    Carving expected = must(Carving::create(twin));
    must(expected.set_progress(0.25));
    std::vector<std::byte> file(size);
    ok(mordant_carving_save(carvings[1], file.data(), size, &size, &error));
    EXPECT_EQ(file, to_vector(must(expected.save())));

    std::array updates{sized<mordant_update>(), mordant_update{}};  // The first one's size goes for all.
    const mordant_update_options options{sizeof options, 0, 5, 0};
    const std::array twice{carvings[0], carvings[0]};
    EXPECT_EQ(mordant_carving_update_all(twice.data(), 2, nullptr, nullptr, &error),
              MORDANT_INVALID_ARGUMENT);
    ok(mordant_carving_update_all(carvings.data(), 2, &options, updates.data(), &error));
    const Update update = must(expected.update({.max_embers = 5}));
    // A call that is refused leaves the last update to be read.
    const std::array again{carvings[1], carvings[1]};
    const mordant_update_options bad{sizeof bad, -1, 0, 0};
    EXPECT_EQ(mordant_carving_update_all(again.data(), 2, nullptr, updates.data(), &error),
              MORDANT_INVALID_ARGUMENT);
    EXPECT_EQ(mordant_carving_update(carvings[1], &bad, &updates[1], &error), MORDANT_INVALID_ARGUMENT);
    EXPECT_EQ(mordant_carving_changed_tiles(carvings[1], nullptr), update.changed_tiles().size());
    ASSERT_EQ(std::pair(std::size_t{updates[1].tile_count}, updates[1].embers.count),
              std::pair(update.tiles().size(), 5U));
    EXPECT_TRUE(same_bytes(updates[1].embers.positions, update.embers().points.positions));
    EXPECT_EQ(mordant_carving_volume(carvings[1]), expected.volume());
    EXPECT_LT(mordant_carving_volume(carvings[0]), expected.volume());
    for (mordant_carving* carving : carvings) mordant_carving_destroy(carving);
    EXPECT_EQ(mordant_kit_progress(kit, surfaces[0]), -1);
}

TEST_F(CCrowd, NullsAreRefusedOrEmpty) {
    mordant_flipbook* book = nullptr;
    mordant_carving* none = nullptr;
    mordant_surface_id surface = 0;
    EXPECT_EQ(mordant_flipbook_bake(nullptr, nullptr, nullptr, nullptr, &book, &error),
              MORDANT_INVALID_ARGUMENT);
    EXPECT_EQ(mordant_kit_add_flipbook(kit, nullptr, &surface, &error), MORDANT_INVALID_ARGUMENT);
    EXPECT_EQ(mordant_kit_add_carving(kit, nullptr, &surface, &error), MORDANT_INVALID_ARGUMENT);
    EXPECT_EQ(mordant_carving_update_all(&none, 1, nullptr, nullptr, &error), MORDANT_INVALID_ARGUMENT);
    EXPECT_EQ(mordant_flipbook_draws(nullptr, 0, nullptr) + mordant_flipbook_indices(nullptr, nullptr), 0U);
    mordant_flipbook_release(nullptr);
}

}  // namespace
