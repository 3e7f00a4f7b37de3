// The same state gives the same tiles everywhere, to the bit.
#include <map>

#include "tests/support/checks.hpp"
#include "tests/support/hash.hpp"
#include "tests/support/hosts.hpp"
#include "tests/support/plain_solid.hpp"
#include "tests/support/shapes.hpp"

namespace {

using namespace mordant;
using namespace support;

struct SolidCase {
    Mesh mesh;
    double cell;
    Pattern pattern;
    std::vector<Edit> edits;
    std::vector<std::uint32_t> kept{};
    std::vector<std::uint32_t>
        anchors{};  ///< With these it is played a step at a time, through the material.
};

/// Made in the default floating-point mode, as if loaded from a file.
struct SolidInputs {
    Random random{120};
    std::vector<Source> sources = random_sources(random, 3);
    std::map<std::string, SolidCase> cases;

    SolidInputs() {
        cases["wall"] = {wall(), 0, {.noise_scale = 0.41, .octaves = 2}, {{Edit::Kind::progress, {}, 0.4}}};
        add("heap", heap(random), 0.3);
        add("crossed", tilted(ring(2, 3), random), 0.6).pattern.sources = sources;
        add("far", moved(ball({0, 0, 0}, 4), {3e4F, -1e5F, 9}), 0.5);
        add("denormal", ball({0, 0, 0}, 0x1p-60F), 0x1p-62).mesh.positions[0] *= 0x1p-70F;
        add("parts",
            joined({box({0, 0, 0}, {4, 4, 4}), inside_out(ball({2, 2, 2}, 1)), unwelded_grid(random, 5, 5),
                    inside_out(box({5, 0, 0}, {6, 1, 2})), without_faces(ball({5, 4, 2}, 2), 0, 50),
                    soup(random, 6)}),
            0.5)
            .kept = {3};
        for (const char* name : {"crossed", "parts", "wall"}) {
            SolidCase& falling = cases[std::string(name) + "_falling"] = cases[name];
            falling.anchors = low_faces(falling.mesh, 0.01F);
            if (falling.cell == 0) falling.anchors = floor_faces(falling.mesh);
            falling.pattern.sources = sources;
            falling.edits.push_back({Edit::Kind::progress, {}, 0.7});
        }
    }

    SolidCase& add(const char* name, const Mesh& mesh, double cell) {
        SolidCase& added =
            cases[name] = {mesh, cell, pattern_for(random, cell), random_edits(random, mesh, cell, 12)};
        added.edits.push_back({Edit::Kind::progress, {}, 0.25});
        return added;
    }
};

using Hashes = std::map<std::string, std::uint64_t>;

void add_step(Carving& carving, const Brush& brush, Hash& hash) {
    hash.add(plain::bytes_of(must(carving.update({.max_embers = 16})))).add(must(carving.save()));
    const SolidHit hit = must(carving.raycast({brush.from, {1, 2, -3}})).value_or(SolidHit{});
    const SolidHit near = must(carving.nearest(brush.to)).value_or(SolidHit{});
    hash.add(std::array{hit.position, hit.normal, near.position})
        .add(std::array<std::uint64_t, 2>{carving.hash(), carving.contains(brush.to) ? 1U : 0U});
}

/// It does no arithmetic of its own, so any floating-point mode may be on.
Hashes carve(const SolidInputs& in, const Resources& resources) {
    Hashes hashes;
    for (const auto& [name, of] : in.cases) {
        const Solid solid = must(Solid::build(
            of.mesh.view(),
            {.cell = of.cell, .kept_submeshes = of.kept, .anchors = of.anchors, .resources = resources}));
        Carving carving = must(Carving::create(solid, of.pattern, {!of.anchors.empty(), resources}));
        Hash hash;
        for (const Edit& edit : of.edits) {
            must(edit.apply(carving));
            if (!of.anchors.empty()) add_step(carving, edit.brush, hash);
        }
        hash.add(must(carving.update()).tiles()).add(std::array{solid.volume(), carving.volume()});
        for (const std::string& tile : plain::bytes_of(carving)) hash.add(tile);

        const CarvedMesh mesh = must(carving.to_mesh());
        std::vector<std::byte> vertices(mesh.whole().vertices.size() * 24);
        must(mesh.whole().vertices.write(
            std::array{Channel::normal(0, of.mesh.positions), Channel::blend(12, 3, of.mesh.positions)},
            vertices, 24));
        hashes[name] = hash.add(vertices).value;
    }
    return hashes;
}

void expect_golden_solids(const Hashes& hashes) {
    static const Hashes golden{
        {"crossed", 0x4B67F4CC21DFAB1B},
        {"denormal", 0x3E521062552EE07A},
        {"far", 0xFA6B94914B0F5911},
        {"heap", 0x7FB136E483CD1D14},
        {"parts", 0x130E202F87582449},
        {"wall", 0xFC900B57C1337C21},
        {"crossed_falling", 0x17F6FC04570967A2},
        {"parts_falling", 0xE02B45D215CA6ABC},
        {"wall_falling", 0x02B13E420B27C15C},
    };
    EXPECT_EQ(hashes.size(), golden.size());
    for (const auto& [name, hash] : hashes)
        EXPECT_EQ(hash, golden.at(name)) << '"' << name << "\" is 0x" << std::hex << hash;
}

TEST(GoldenSolid, OnEveryInstructionSet) {
    const SolidInputs inputs;
    on_every_target([&] { expect_golden_solids(carve(inputs, {})); });
}

TEST(GoldenSolid, WithOneToThirtyTwoWorkers) {
    const SolidInputs inputs;
    for (const std::uint32_t workers : {1U, 3U, 32U})
        expect_golden_solids(carve(inputs, with_threads(workers)));
}

TEST(GoldenSolid, ForACallerThatFlushesDenormalsAndRoundsUp) {
    const SolidInputs inputs;
    in_odd_float_mode([&] { expect_golden_solids(carve(inputs, with_threads(3))); });
}

}  // namespace
