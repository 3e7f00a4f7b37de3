#include "tests/catalog/options.hpp"
#include "tests/support/hosts.hpp"
#include "tests/support/twins.hpp"

namespace {

using namespace mordant;
using namespace support;

/// A grid in `count` submeshes of uneven sizes, listed from the last.
Mesh grid_in_parts(std::uint32_t side, std::uint32_t count) {
    Mesh mesh = grid(side, side);
    const auto start = [&](std::uint64_t part) {
        return static_cast<std::uint32_t>(3 * (2 * part * part * side * side / count / count));
    };
    for (std::uint32_t part = count; part != 0; --part)
        mesh.submeshes.push_back({start(part - 1), start(part) - start(part - 1)});
    return mesh;
}

void expect_draws_as_a_full_one(const Mesh& mesh, CatalogOptions options) {
    const Catalog full = must(Catalog::build(mesh.view(), {.seed = 3}, options));
    TestHeap heap;
    options.lean = true;
    options.resources = heap.resources();
    const Catalog lean = must(Catalog::build(mesh.view(), {.seed = 3}, options));
    EXPECT_EQ(hash_drawing(lean), hash_drawing(full));
    EXPECT_TRUE(lean.centroids().empty() && lean.normals().empty());
}

TEST(Lean, ErodesAndDrawsAsAFullCatalogUnderEveryOption) {
    Random random(161);
    for (const std::uint32_t faces : {0U, 1U, 10U, 300U, 8202U}) {
        const Mesh mesh = scene(random, faces);
        for_each_option(random, faces,
                        [&](const CatalogOptions& options) { expect_draws_as_a_full_one(mesh, options); });
    }
}

TEST(Lean, DrawsAsAFullCatalogWithAnyNumberOfSubmeshes) {
    for (const std::uint32_t parts : {1U, 2U, 15U, 64U, 65U, 1000U}) {
        expect_draws_as_a_full_one(grid_in_parts(128, parts), {.layout = Layout::banded});
        expect_draws_as_a_full_one(grid_in_parts(128, parts), {.layout = Layout::stepped});
    }
}

TEST(Lean, GivesZeroVectorsAndRefusesAHit) {
    const Catalog lean = must(Catalog::build(grid(3, 3).view(), {}, {.lean = true}));
    Surface surface{lean};
    const Face last = must(surface.set_progress(1))[17];
    EXPECT_EQ(last.number, lean.faces()[17]);
    EXPECT_TRUE(last.centroid.isZero(0) && last.normal.isZero(0));
    EXPECT_TRUE(fails(lean.hit(0, Source{}), ErrorCode::wrong_state, "lean"));

    Kit kit;
    std::vector<GoneFace> gone;
    must(kit.set_progress(
        must(kit.add(lean, {.on_face_gone = [&](const GoneFace& face) { gone.push_back(face); }})), 1));
    ASSERT_EQ(gone.size(), 18U);
    EXPECT_TRUE(gone[0].world_centroid.isZero(0) && gone[0].world_normal.isZero(0));
}

TEST(Lean, EachOptionTakesTheBytesThatTheManualSays) {
    const auto bytes = [](const Mesh& mesh, CatalogOptions options) {
        std::array<double, 2> each{};
        for (const bool is_lean : {false, true}) {
            TestHeap heap;
            options.lean = is_lean;
            options.resources = heap.resources();
            const Catalog catalog = must(Catalog::build(mesh.view(), {}, options));
            const std::size_t held = heap.bytes - catalog.pieces().size_bytes();
            each[is_lean ? 1 : 0] = std::round(10 * static_cast<double>(held) / catalog.face_count()) / 10;
        }
        return each;
    };
    const Mesh mesh = grid(250, 250);
    const std::vector resistance(125'000, 0.0F);
    const std::array anchors{0U};
    using testing::ElementsAre;
    EXPECT_THAT(bytes(mesh, {}), ElementsAre(44, 20));
    EXPECT_THAT(bytes(mesh, {.layout = Layout::banded}), ElementsAre(44, 20));
    EXPECT_THAT(bytes(mesh, {.resistance = resistance}), ElementsAre(48, 20));
    EXPECT_THAT(bytes(mesh, {.pace = Pace::area}), ElementsAre(60, 28));
    EXPECT_THAT(bytes(mesh, {.anchors = anchors}), ElementsAre(73, 28));
    EXPECT_THAT(bytes(mesh, {{}, resistance, anchors, Pace::area}), ElementsAre(77, 28));
    EXPECT_THAT(bytes(grid_in_parts(250, 64), {}), ElementsAre(48, 20));
    EXPECT_THAT(bytes(grid_in_parts(250, 65), {}), ElementsAre(48, 24));
}

TEST(Lean, EachRefusedAllocationIsAnErrorAndNoLeak) {
    const Mesh mesh = grid_in_parts(10, 3);
    const auto build = [&](const Resources& resources) {
        return Catalog::build(mesh.view(), {},
                              {.anchors = std::array{0U},
                               .resources = resources,
                               .lean = true,
                               .contact_distance = 0.1F})
            .map([](const Catalog& /*catalog*/) {});
    };
    EXPECT_GT(refuse_each_allocation(build), 10U);
}

}  // namespace
