// Plays that take no random input, so that the tests of each binding can repeat them and expect the same
// hashes.
#include <fstream>
#include <map>
#include <numeric>

#include "tests/support/checks.hpp"
#include "tests/support/hash.hpp"
#include "tests/support/hosts.hpp"

namespace {

using namespace mordant;
using namespace support;

Pattern pattern_with(std::span<const Source> sources) {
    return {7, 0.41, {0.01F, 0.02F, 0}, 2, {0, 1, 4}, sources, 0.25, {1.5, -7, 3}};
}

const std::array play_sources{Source::point({-5, 3, 0}), Source::segment({1, 2, 0}, {4, 1, 0}, 2)};

std::uint64_t play_box() {
    const BoxMesh box = must(make_box({3.3F, 7.1F, 0.9F}, {41, 47, 13}));
    const Catalog catalog = must(Catalog::build(box.view()));
    std::vector<std::uint32_t> indices(catalog.index_count());
    must(catalog.write_indices(std::span{indices}));
    std::vector<double> ranks(catalog.face_count());
    for (std::uint32_t face = 0; face < ranks.size(); ++face) ranks[face] = catalog.rank(face);
    return Hash{}
        .add(catalog.faces())
        .add(ranks)
        .add(indices)
        .add(catalog.centroids())
        .add(catalog.normals())
        .value;
}

std::uint64_t play_shell() {
    const RefinedMesh fine = must(refine(must(make_box({12, 8, 1.25F}, 1)).view(), 0.5));
    const Pattern pattern = must(fit_pattern(fine.view(), pattern_with(play_sources)));
    const std::array anchors{0U, 1U, 2U};
    Surface surface{must(Catalog::build(
        fine.view(), pattern,
        {.anchors = anchors, .pace = Pace::area, .layout = Layout::banded, .contact_distance = 0.001F}))};
    must(surface.set_progress(0.25));
    must(surface.set_catalog(
        must(surface.catalog().hit(surface.gone_count(), Source::point({4, 2, 0}), {3}))));
    const Change change = must(surface.set_progress(0.5));
    EXPECT_FALSE(change.pieces().empty());
    return Hash{}
        .add(must(surface.catalog().save()))
        .add(change.pieces())
        .add(to_vector(surface.draw_ranges()))
        .add(to_vector(surface.edge_ranges(0.125)))
        .value;
}

void add_tile(const Tile& tile, const BoxMesh& box, Hash& hash) {
    hash.add(tile.vertices.positions).add(tile.vertices.rim_distances).add(tile.indices).add(tile.draws);
    for (const Channel& channel : {Channel::normal(0, box.normals), Channel::blend(0, 2, box.uvs)}) {
        const std::size_t stride = channel.components * sizeof(float);
        std::vector<std::byte> column(tile.vertices.size() * stride);
        must(tile.vertices.write(std::array{channel}, column, stride));
        hash.add(column);
    }
}

std::uint64_t play_solid() {
    const BoxMesh box = must(make_box({12, 8, 1.25F}, 1));
    std::array<std::uint32_t, 12> faces{};
    std::iota(faces.begin(), faces.end(), 0U);
    const Eigen::AlignedBox3f feet(Eigen::Vector3f(-9, -9, -9), Eigen::Vector3f(9, -4, 9));
    const Solid solid = must(Solid::build(box.view(), {.cell = 0.25, .anchors = faces, .anchor_box = feet}));
    Carving wall = must(Carving::create(solid, pattern_with(play_sources), {.through_material = true}));
    Hash hash;
    const auto step = [&] {
        const Update update = must(wall.update({.crumb_volume = 0.01, .max_embers = 16}));
        hash.add(update.tiles()).add(update.embers().points.positions).add(update.embers().faces);
        for (const std::uint32_t tile : update.tiles()) add_tile(wall.tile(tile), box, hash);
        for (const Debris& piece : update.debris()) {
            add_tile(piece.whole(), box, hash);
            hash.add(piece.hull())
                .add(std::array{piece.volume()})
                .add(std::array{piece.centre()})
                .add(std::array{piece.inertia()});
        }
        const SolidHit hit = must(wall.raycast({{0, -3, 5}, {0.125F, 0, -1}})).value();
        hash.add(std::array{hit.position, hit.normal}).add(std::array{wall.volume()});
        return update.debris().size();
    };
    must(wall.set_progress(0.125));
    step();
    must(wall.carve({{-9, 1, 0}, {9, 1.5F, 0}, 1, 0.875F, 0.125F}));
    EXPECT_GT(step(), 0U);
    must(wall.heal({.from = {2, 1, 0}, .radius = 2}));
    step();
    add_tile(must(wall.to_mesh()).whole(), box, hash);
    return hash.add(must(wall.save())).add(std::array{wall.hash()}).value;
}

TEST(Golden, ThePlaysThatBindingsRepeat) {
    std::map<std::string, std::uint64_t> golden;
    std::ifstream file(MORDANT_SOURCE_DIR "/tests/released/golden_bindings.txt");
    for (std::string name; file >> name;) file >> std::hex >> golden[name];
    on_every_target([&] {
        for (const auto& [name, hash] :
             {std::pair{"box", play_box()}, {"shell", play_shell()}, {"solid", play_solid()}})
            EXPECT_EQ(hash, golden[name]) << name << ' ' << std::hex << hash;
    });
}

}  // namespace
