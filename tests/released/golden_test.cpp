// One order everywhere. These hashes are a promise to players on different machines and different releases:
// a change to the library must never change one.
#include <map>

#include "tests/support/checks.hpp"
#include "tests/support/hash.hpp"
#include "tests/support/hosts.hpp"
#include "tests/support/meshes.hpp"

namespace {

using namespace mordant;
using namespace support;

/// Made in the default floating-point mode, as if loaded from a file.
struct Inputs {
    Random random{140};
    Mesh parts = scene(random, 9'000);
    Mesh wall = unwelded_grid(random, 70, 64);
    Mesh coarse = scene(random, 40);
    Mesh dust = soup(random, 300);  // Its coordinates are denormal.
    std::vector<Source> sources = random_sources(random, 6);
    std::vector<float> resistance;
    std::vector<double> scores;
    std::vector<std::uint32_t> anchors;

    Inputs() {
        for (Eigen::Vector3f& position : dust.positions) position *= 0x1p-135F;
        for (std::uint32_t face = 0; face < 9'000; ++face) {
            resistance.push_back(random.chance(0.01) ? never : static_cast<float>(random.between(-1, 1)));
            scores.push_back(random.between(-1, 1) * 0x1p-1060);
            if (face < 140) anchors.push_back(face);
        }
    }
};

using Results = std::map<std::string, Catalog>;

/// It does no arithmetic of its own, so any floating-point mode may be on.
Results erode(const Inputs& in, const Resources& resources) {
    Results out;
    const auto add = [&](const char* name, const MeshView& mesh, const Pattern& pattern,
                         CatalogOptions options = {}) {
        options.resources = resources;
        return out.emplace(name, must(Catalog::build(mesh, pattern, options))).first->second;
    };
    const auto hit = [&](const char* name, const Catalog& catalog) {
        Surface surface{catalog};
        must(surface.set_progress(0.25));
        out.emplace(name, must(catalog.hit(surface.gone_count(), std::span{in.sources}.first(2),
                                           {.resources = resources})));
    };
    hit("hit", add("default", in.parts.view(), {}));
    add("biased", in.wall.view(),
        {.seed = 4'000'000'000U, .noise_scale = 0.11, .bias = {0.01F, 0.6F, -0.3F}});
    add("fitted", in.coarse.view(), must(fit_pattern(in.coarse.view(), {.bias = {0, 0.3F, 0}}, resources)));
    add("denormal", in.dust.view(), {.noise_scale = 1e39, .bias = {1, 1, 1}}, {.pace = Pace::area});
    add("octaves", in.parts.view(), {.octaves = max_octaves});
    add("through", in.parts.view(), {.through = {1, 2, 3}});
    add("sources", in.parts.view(), {.sources = in.sources, .spread = 0.7});
    add("resistance", in.parts.view(), {}, {.resistance = in.resistance});
    add("scores", in.parts.view(), {}, {.scores = in.scores});
    add("area", in.parts.view(), {}, {.pace = Pace::area, .layout = Layout::banded});
    add("stepped", in.coarse.view(), {}, {.layout = Layout::stepped});
    hit("hit with anchors", add("anchors", in.wall.view(), {}, {.anchors = in.anchors, .pace = Pace::area}));
    add("refined", must(refine(in.coarse.view(), 1.7, resources)).view(), {});
    add("box", must(make_box({3.3F, 7.1F, 0.9F}, {41, 47, 13}, resources)).view(), {});
    return out;
}

void expect_golden(const Results& results) {
    static const std::map<std::string, std::uint64_t> golden{
        {"anchors", 0x07564C7D1FCFDF85},          {"area", 0x459841A78E679AA4},
        {"biased", 0xEEB5AC606F773DFB},           {"box", 0x3DFFD39363C3F7C3},
        {"default", 0x96E572EC5D69E3CE},          {"denormal", 0xB0E3B21FFA53AE65},
        {"fitted", 0x66F36446DB5EA283},           {"hit", 0x12583AF8FF3E22BA},
        {"hit with anchors", 0x4EE5CC1289418AD0}, {"octaves", 0x4789473655C65AE2},
        {"refined", 0xEE9F45CBA21CF5AA},          {"resistance", 0x5F96581792819C3F},
        {"scores", 0x0FBECC7F6FD026BA},           {"sources", 0x036C3867AAAED6D2},
        {"stepped", 0x4229857DCD0CDEB9},          {"through", 0x60056A4CD4FD62E2},
    };
    EXPECT_EQ(results.size(), golden.size());
    for (const auto& [name, catalog] : results) {
        std::vector<std::uint32_t> indices(catalog.index_count());
        must(catalog.write_indices(std::span{indices}));
        std::vector<double> ranks(catalog.face_count());
        for (std::uint32_t face = 0; face < ranks.size(); ++face) ranks[face] = catalog.rank(face);
        Hash hash;
        hash.add(catalog.faces())
            .add(ranks)
            .add(indices)
            .add(catalog.centroids())
            .add(catalog.normals())
            .add(catalog.pieces());
        EXPECT_EQ(hash.value, golden.at(name)) << '"' << name << "\" is 0x" << std::hex << hash.value;
    }
}

TEST(Golden, OnEveryInstructionSet) {
    const Inputs inputs;
    on_every_target([&] { expect_golden(erode(inputs, {})); });
}

TEST(Golden, WithOneToThirtyTwoWorkers) {
    const Inputs inputs;
    for (const std::uint32_t workers : {1U, 2U, 3U, 8U, 32U})
        expect_golden(erode(inputs, with_threads(workers)));
}

/// The inputs above make two tasks a pass. This makes enough for every worker to take some.
TEST(Golden, ForALargeMeshWithOneToThirtyTwoWorkers) {
    const Mesh mesh = grid(400, 350);
    for (const std::uint32_t workers : {1U, 2U, 5U, 16U, 32U}) {
        const Catalog catalog = must(Catalog::build(
            mesh.view(), {.noise_scale = 0.03}, {.pace = Pace::area, .resources = with_threads(workers)}));
        EXPECT_EQ(Hash{}
                      .add(must(catalog.hit(1000, Source{}, {.resources = with_threads(workers)})).faces())
                      .add(catalog.faces())
                      .value,
                  0x23B5BC880C0C9A35U);
    }
}

TEST(Golden, ForACallerThatFlushesDenormalsAndRoundsUp) {
    const Inputs inputs;
    std::vector<Results> results;
    in_odd_float_mode([&] { results = {erode(inputs, {}), erode(inputs, with_threads(3))}; });
    for (const Results& result : results) expect_golden(result);
}

}  // namespace
