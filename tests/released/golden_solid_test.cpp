// The same edits give the same bits everywhere. Each case has two hashes:
//
//   state      its cell, and where it has material. This holds for ever, so never change one, unless a
//              release corrects what a progress means.
//   triangles  all that it draws, reports and saves. A release may change these.
#include <map>

#include "tests/released/frozen.hpp"
#include "tests/support/checks.hpp"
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
    std::vector<Eigen::Vector3f> probes{};
    std::vector<Matter> matter{};
};

/// Made in the default floating-point mode, as if loaded from a file.
struct SolidInputs {
    Random random{120};
    std::array<Transform, 1> matrices{
        Transform(Eigen::Translation3f(0.3F, 0.1F, 0) * Eigen::Scaling(1.1F, 0.9F, 1.0F))};
    std::array<SkinWeights, 1> skins{};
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
        for (const char* name : {"heap", "far", "crossed"}) {
            for (Edit& edit : (cases[std::string(name) + "_smooth"] = cases[name]).edits) {
                edit.brush.radius = std::max(edit.brush.radius, 0.7F);
                edit.brush.roughness = 0;
                if (edit.kind == Edit::Kind::heal) edit.brush.strength = 1;
            }
        }
        const Edit balm{Edit::Kind::heal, {.radius = 9, .strength = 0.15F}};
        cases["regrown"] = {wall(), 0.4, {}, {{.brush = {.radius = 3, .roughness = 0.3F}}, balm, balm, balm}};
        cases["tied"] = {wall(), 0.7, {.noise_scale = 0}, {{Edit::Kind::progress, {}, 0.4}}};
        Mesh spoilt =
            joined({without_faces(box({0, 0, 0}, {3, 2, 2}), 0, 2),
                    without_faces(box({0, 0, 0}, {3, 2, 2}, 3), 18, 90),
                    inside_out(box({3, 2, 0}, {5, 3, 2})), ball({1, 4, 1}, 1.5F, 2),
                    inside_out(ball({1, 4, 1}, 1.5F, 2)), without_faces(box({4, 0, 0}, {8, 1, 1}), 0, 6)});
        for (Eigen::Vector3f& position : spoilt.positions) position += random.point(2e-6);
        add("mended", spoilt, 0.5);
        const Mesh pile = joined({wall(), ball({3, 3, 0}, 2), moved(grid(3, 3), {-5, 3, 0})});
        SolidCase& cut =
            cases["cut"] = {pile, 0.4, {}, random_cuts(random, pile, 0.4, 9), {}, floor_faces(pile)};
        cut.edits.push_back({.kind = Edit::Kind::slice, .blade = {{0, -1, 0}, {0.2F, 1, 0}}});
        const Mesh porch = joined({box({-3, -4, -1}, {-2, 1, 1}), box({2, -4, -1}, {3, 1, 1}),
                                   box({-4, 1, -2}, {4, 3, 2}), box({2.3F, -4, -0.2F}, {2.7F, 2, 0.2F})});
        cases["loaded"] = {
            .mesh = porch,
            .cell = 0.4,
            .pattern = {},
            .edits = {{.brush = {{2, -1, -2}, {3, -1, 2}, 1.2F, 1, 0.2F}},
                      {Edit::Kind::progress, {}, 0.05},
                      {.brush = Brush::ball({-2.5F, -2, 0.9F}, 1.3F)}},
            .anchors = floor_faces(porch),
            .matter = {{.strength = 60}, {.strength = 60}, {0.7, 1.5, 90, 2}, {30, 3, 100, 1}}};
        for (auto& [name, of] : cases) of.probes = probes_of(of.mesh);
    }

    SolidCase& add(const char* name, const Mesh& mesh, double cell) {
        SolidCase& added =
            cases[name] = {mesh, cell, pattern_for(random, cell), random_edits(random, mesh, cell, 12)};
        added.edits.push_back({Edit::Kind::progress, {}, 0.25});
        return added;
    }
};

struct HashPair {
    std::uint64_t state;
    std::uint64_t triangles;
};

using Hashes = std::map<std::string, HashPair>;

void add_step(Carving& carving, const Brush& brush, Hash& hash) {
    hash.add(plain::bytes_of(must(carving.update({.max_embers = 16})))).add(must(carving.save()));
    const SolidHit hit = must(carving.raycast({brush.from, {1, 2, -3}})).value_or(SolidHit{});
    const SolidHit near = must(carving.nearest(brush.to)).value_or(SolidHit{});
    hash.add(std::array{hit.position, hit.normal, near.position})
        .add(std::array<std::uint64_t, 2>{carving.hash(), carving.contains(brush.to) ? 1U : 0U});
}

/// A posed slice, its pieces, and those at another cell.
void add_pieces(const SolidInputs& in, const SolidCase& of, Carving& carving, Hash& hash) {
    const SolidPose pose{in.skins, in.matrices};
    const Solid coarser = must(Solid::build(of.mesh.view(), {.cell = 0.5}));
    hash.add(must(carving.slice({{0, -2, 0}, {0.1F, 1, 0.3F}}, pose)));
    for (const Debris& piece : must(carving.update({.pose = pose})).debris()) {
        const RigidShape shape = must(piece.rigid_shape());
        hash.add(std::array{shape.mass()}).add(std::array{shape.inertia()});
        for (const std::span hull : shape.hulls()) hash.add(hull);
        hash.add(must(must(Carving::adapt(coarser, must(must(piece.carving()).save()))).save()));
    }
}

/// Until nothing more gives way. The state does not follow it, since a release may break things elsewhere.
void add_collapse(const SolidCase& of, Carving& carving, Hash& hash) {
    for (const Edit& edit : of.edits) {
        must(edit.apply(carving));
        do {
            add_step(carving, edit.brush, hash);
            hash.add(std::array{carving.greatest_strain().value, carving.strain_at({-2.5F, 0, 0})});
        } while (carving.is_collapsing());
    }
    EXPECT_LT(carving.volume(), 30);
    const CarvedMesh mesh = must(carving.to_mesh());
    std::vector<std::byte> vertices(mesh.whole().vertices.size() * 40);
    must(mesh.whole().vertices.write(std::array{Channel::paint(0, 3, of.mesh.positions),
                                                Channel::uv(12, of.mesh.positions, Channel{}.rectangle, 3),
                                                Channel::depth(20), Channel::tangent(24)},
                                     vertices, 40));
    hash.add(vertices);
}

/// It does no arithmetic of its own, so any floating-point mode may be on.
Hashes carve(const SolidInputs& in, const Resources& resources) {
    Hashes hashes;
    for (const auto& [name, of] : in.cases) {
        const Solid solid = must(Solid::build(of.mesh.view(), {.cell = of.cell,
                                                               .kept_submeshes = of.kept,
                                                               .anchors = of.anchors,
                                                               .resources = resources,
                                                               .matter = of.matter}));
        Carving carving = must(Carving::create(solid, of.pattern, {!of.anchors.empty(), resources}));
        Hash state;
        Hash hash;
        if (!of.matter.empty()) {
            add_collapse(of, carving, hash);
            hashes[name] = {0, hash.value};
            continue;
        }
        for (const Edit& edit : of.edits) {
            must(edit.apply(carving));
            if (of.anchors.empty()) continue;
            add_step(carving, edit.brush, hash);
            state.add(material_at(carving, std::span{of.probes}.first(200)));
        }
        hash.add(must(carving.update()).tiles()).add(std::array{solid.volume(), carving.volume()});
        for (const std::string& tile : plain::bytes_of(carving)) hash.add(tile);
        for (std::uint32_t tile = 0; tile < solid.tile_count(); ++tile) {
            const Collider shape = must(carving.collider(tile));
            hash.add(shape.positions()).add(shape.indices());
        }

        const CarvedMesh mesh = must(carving.to_mesh());
        std::vector<std::byte> vertices(mesh.whole().vertices.size() * 24);
        must(mesh.whole().vertices.write(
            std::array{Channel::normal(0, of.mesh.positions), Channel::blend(12, 3, of.mesh.positions)},
            vertices, 24));
        state.add(std::array{solid.cell(), carving.progress()}).add(material_at(carving, of.probes));
        if (name == "cut") add_pieces(in, of, carving, hash);
        hashes[name] = {state.value, hash.add(vertices).value};
    }
    return hashes;
}

void expect_golden_solids(const Hashes& hashes) {
    static const Hashes golden{
        {"crossed", {0x65CC3B0FEF7F2D62, 0x57721F3DD178ED1A}},
        {"crossed_falling", {0x5882860737D7AA52, 0xAB5BF930CF42FB2C}},
        {"crossed_smooth", {0xAAD5D7CF5166B2D5, 0x2C0FDC15B4D1B39D}},
        {"cut", {0x9B252D6D0736184A, 0xEACBF8D491E11BEF}},
        {"denormal", {0xA05E4FF5637E957A, 0x4D803F4AAAE8AEC2}},
        {"far", {0xC24AC3196F5B1DF3, 0x7E9F55A282D1DB2B}},
        {"far_smooth", {0x14B3AD6E96529F30, 0xC05778D58DD64A63}},
        {"heap", {0x9898D5FA6668421A, 0xCE5E7C497BE2CB68}},
        {"heap_smooth", {0x4F7683E164FFCCEC, 0x360181F48403DF2A}},
        {"loaded", {0, 0xACEE545765D5AD8E}},
        {"mended", {0xF16CBCC4963EC291, 0x71AFBF4C17383485}},
        {"parts", {0x933BAC9FC1508B95, 0x831606AB4E7B8EF6}},
        {"parts_falling", {0x37B768804954EBB8, 0x1A17AB6D681011C7}},
        {"regrown", {0x7D86426374526996, 0xD3741CFA26045551}},
        {"tied", {0x3FC4A1301C036676, 0x45D1EEF4F491E092}},
        {"wall", {0x77C235141FC3A87D, 0x3CBF2CEB55368DEE}},
        {"wall_falling", {0x35DC8D89986283C4, 0x6279831421C028A8}},
    };
    EXPECT_EQ(hashes.size(), golden.size());
    for (const auto& [name, hash] : hashes) {
        const HashPair expected = golden.contains(name) ? golden.at(name) : HashPair{};
        EXPECT_EQ(hash.state, expected.state)
            << "the state of " << name << " is 0x" << std::hex << hash.state;
        EXPECT_EQ(hash.triangles, expected.triangles)
            << "the triangles of " << name << " are 0x" << std::hex << hash.triangles;
    }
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
