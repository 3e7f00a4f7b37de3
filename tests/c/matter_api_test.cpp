// The C API for matter gives what the C++ API does.
#include "tests/c/c_mesh.hpp"
#include "tests/solid/statics.hpp"

namespace {

using namespace mordant;
using namespace support;

mordant_matter usual_matter() {
    mordant_matter matter;
    mordant_matter_init(&matter, sizeof matter);
    return matter;
}

/// Two beams that are held at one end. The first has a bar along it, and a knob.
struct CMatter : testing::Test {
    Mesh mesh = joined({box({0, 0, -1}, {10, 2, 1}), box({0, 0.8F, -0.2F}, {6, 1.2F, 0.2F}),
                        box({8, -1, 0}, {9, 0, 1}), box({0, 4, -1}, {16, 6, 1})});
    CMesh c{mesh.view()};
    std::array<float, 6> held{-1, -9, -9, 0, 9, 9};
    std::vector<mordant_matter> matter = std::vector(4, usual_matter());
    mordant_matter knob = usual_matter();
    mordant_solid_options options = sized<mordant_solid_options>();
    mordant_solid* solid = nullptr;
    mordant_carving* carving = nullptr;
    mordant_error error{};

    CMatter() {
        matter[0].strength = matter[3].strength = 300;
        matter[1] = {sizeof(mordant_matter), 1, 0, 50, 4, 20};
        knob.face = 30;
        knob.inside = 2;
        options.cell = 0.3;
        options.anchor_box = held.data();
        options.matter = matter.data();
        options.matter_count = 4;
        options.part_matter = &knob;
        options.part_matter_count = 1;
    }
    void TearDown() override {
        mordant_solid_release(solid);
        mordant_carving_destroy(carving);
    }

    void ok(mordant_status status) const {
        if (status != MORDANT_OK) raise(error.message);
    }

    /// Builds both. The blade stops at the bar, and each beam is eaten at a place of its own.
    Carving start(const Eigen::Vector3f& down) {
        ok(mordant_solid_build(&c.mesh, &options, nullptr, &solid, &error));
        ok(mordant_carving_create(solid, nullptr, nullptr, nullptr, &carving, &error));
        const Matter plaster{.strength = 300};
        Carving twin = must(Carving::create(must(Solid::build(
            mesh.view(), {.cell = 0.3,
                          .choices = std::array{PartChoice{.face = 30, .matter = Matter{.inside = 2}}},
                          .anchor_box = between({-1, -9, -9}, {0, 9, 9}),
                          .matter = std::array{plaster, Matter{50, 4, 20, 1}, Matter{}, plaster},
                          .down = down}))));
        const mordant_blade blade{sizeof blade, {}, {3, 0, 0}, {1, 0, 0}, 2.3F, 10};
        ok(mordant_carving_slice(carving, &blade, &error));
        must(twin.slice({.point = {3, 0, 0}, .normal = {1, 0, 0}, .radius = 2.3F, .max_hardness = 10}));
        for (const Eigen::Vector3f& centre : {Eigen::Vector3f(3, 1, 0), Eigen::Vector3f(8, 5, 1.5F)}) {
            mordant_brush ball;
            mordant_brush_init(&ball, sizeof ball, centre.data(), 2.2F);
            ok(mordant_carving_carve(carving, &ball, &error));
            must(twin.carve(Brush::ball(centre, 2.2F)));
        }
        return twin;
    }
};

TEST_F(CMatter, ACollapseGoesTheSameWay) {
    options.down[2] = 2;
    Carving twin = start({0, 0, 1});
    EXPECT_EQ(mordant_solid_inside_count(solid), 3U);
    int updates = 0;
    do {
        auto update = sized<mordant_update>();
        ok(mordant_carving_update(carving, nullptr, &update, &error));
        EXPECT_EQ(update.debris_count, must(twin.update()).debris().size());
        Strain strain;
        strain.value = mordant_carving_greatest_strain(carving, strain.position.data());
        EXPECT_EQ(std::pair(strain.value, strain.position),
                  std::pair(twin.greatest_strain().value, twin.greatest_strain().position));
        EXPECT_EQ(mordant_carving_strain_at(carving, strain.position.data()), strain.value);
        EXPECT_EQ(mordant_carving_hash(carving), twin.hash());
        ++updates;
    } while (mordant_carving_is_collapsing(carving) != 0);
    EXPECT_GT(updates, 1);
    EXPECT_FALSE(twin.is_collapsing());
    EXPECT_EQ(mordant_carving_greatest_strain(nullptr, nullptr) + mordant_carving_strain_at(carving, nullptr),
              0);
}

TEST_F(CMatter, CapsGetTheSameChannels) {
    Carving twin = start({0, -1, 0});
    auto update = sized<mordant_update>();
    ok(mordant_carving_update(carving, nullptr, &update, &error));
    must(twin.update());
    std::vector channels(4, sized<mordant_channel>());
    for (std::uint32_t i = 0; i < 4; ++i) {
        channels[i].kind = std::array{MORDANT_CHANNEL_PAINT, MORDANT_CHANNEL_UV, MORDANT_CHANNEL_UV,
                                      MORDANT_CHANNEL_DEPTH}[i];
        channels[i].offset = std::size_t{8} * i;
        channels[i].source = {mesh.positions.data(), mesh.positions.size(), 12};
    }
    channels[0].components = 2;
    std::ranges::copy(std::array{0.5F, 0.25F, 1.0F, 0.5F}, channels[1].rectangle);
    channels[1].span = 3;
    const std::array twins{
        Channel::paint(0, 2, mesh.positions),
        Channel::uv(8, mesh.positions, {Eigen::Vector2f(0.5F, 0.25F), Eigen::Vector2f(1, 0.5F)}, 3),
        Channel::uv(16, mesh.positions, Channel{}.rectangle), Channel::depth(24)};
    std::size_t caps = 0;
    for (const std::uint32_t number : std::span{update.tiles, update.tile_count}) {
        auto tile = sized<mordant_tile>();
        ok(mordant_carving_tile(carving, number, &tile, &error));
        std::vector<std::byte> given(std::size_t{28} * tile.vertices.count);
        std::vector wanted = given;
        ok(mordant_vertices_write(&tile.vertices, channels.data(), 4, given.data(), given.size(), 28,
                                  &error));
        must(twin.tile(number).vertices.write(twins, wanted, 28));
        EXPECT_TRUE(given == wanted);
        caps += tile.vertices.cap_count;
    }
    EXPECT_GT(caps, 0U);
}

TEST_F(CMatter, BadMatterIsNamed) {
    const auto message = [&] {
        EXPECT_NE(mordant_solid_build(&c.mesh, &options, nullptr, &solid, &error), MORDANT_OK);
        return std::string(error.message);
    };
    knob.density = 0;
    EXPECT_THAT(message(), testing::HasSubstr("density"));
    knob.density = 1;
    options.matter_count = 2;
    EXPECT_THAT(message(), testing::HasSubstr("its 4 submeshes"));
    options.matter = nullptr;
    EXPECT_THAT(message(), testing::HasSubstr("matter is null"));
}

}  // namespace
