// A call that fails names the cause and changes nothing.
#include "tests/solid/invariants.hpp"
#include "tests/support/hosts.hpp"

namespace {

using namespace mordant;
using namespace support;

TEST(SolidFailure, BadOptionsAreNamed) {
    const Mesh mesh = wall();
    const auto build = [&](const SolidOptions& options) { return Solid::build(mesh.view(), options); };
    EXPECT_TRUE(fails(build({.cell = not_a_number}), ErrorCode::not_finite, "the cell is not finite"));
    EXPECT_TRUE(fails(build({.cell = infinity}), ErrorCode::not_finite, "the cell is not finite"));
    EXPECT_TRUE(fails(build({.cell = -0.5}), ErrorCode::invalid_argument, "the cell is negative: -0.5"));
    EXPECT_TRUE(
        fails(build({.kept_submeshes = std::array{1U}}), ErrorCode::index_out_of_range, "kept submesh 1"));
    EXPECT_TRUE(
        fails(build({.choices = std::array{PartChoice{12}}}), ErrorCode::index_out_of_range, "face 12"));
    EXPECT_TRUE(fails(build({.choices = std::array{PartChoice{3, SolidPart::Kind{9}}}}),
                      ErrorCode::invalid_argument, "face 3"));
}

TEST(SolidFailure, BadMeshesAreNamed) {
    Mesh mesh = wall();
    mesh.positions[5].y() = float_nan;
    EXPECT_TRUE(fails(Solid::build(mesh.view()), ErrorCode::not_finite, "vertex 5"));
    mesh = wall();
    mesh.indices[7] = 24;
    EXPECT_TRUE(fails(Solid::build(mesh.view()), ErrorCode::index_out_of_range, "24"));
    EXPECT_TRUE(fails(Solid::build(box({0, 0, 0}, {3e38F, 1, 1}).view()), ErrorCode::overflow, "float32"));
}

TEST(SolidFailure, ALatticePastALimitIsRefusedBeforeItIsAllocated) {
    const std::vector<std::tuple<Eigen::Vector3f, double, const char*>> cases{
        {{9000, 1, 1}, 1, "more than 8000 cells along an axis"},
        {{1, 1, 1}, 5e-324, "more than 8000 cells along an axis"},
        {{3000, 3000, 3000}, 1, "more than 16777216 bricks"}};
    for (const auto& [size, cell, words] : cases) {
        TestHeap heap;
        EXPECT_TRUE(
            fails(Solid::build(box({0, 0, 0}, size).view(), {.cell = cell, .resources = heap.resources()}),
                  ErrorCode::too_large, words));
        EXPECT_LT(heap.peak, size.y() == 1 ? 20'000U : 1'000'000U);
    }
}

TEST(SolidFailure, OneThatIsTooLargeToCutWholeSaysSoAndStillTakesBrushes) {
    for (const auto& [size, words] :
         {std::pair{Eigen::Vector3f{2000, 2000, 9}, "more than 2097152 cells on the surface"},
          {{300, 300, 300}, "more than 16777216 cells inside"}}) {
        const Solid solid = must(Solid::build(box({0, 0, 0}, size).view(), {.cell = 1}));
        Carving carving = must(Carving::create(solid));
        EXPECT_TRUE(fails(solid.prepare(), ErrorCode::too_large, words));
        EXPECT_TRUE(fails(carving.set_progress(0.1), ErrorCode::too_large, words));
        EXPECT_TRUE(fails(carving.carve({.radius = 5000}), ErrorCode::too_large, "more than 32768 bricks"));
        EXPECT_EQ(carving.hash(), must(Carving::create(solid)).hash());
        must(carving.carve({.from = {100, 100, 0}, .radius = 4}));
        must(carving.update());
        EXPECT_NEAR(solid.volume() - carving.volume(), 130, 5);
        EXPECT_TRUE(is_closed(carving));
        must(carving.heal({.radius = 5000}));
        must(carving.update());
        EXPECT_TRUE(carving.draws_source(0));
        EXPECT_LT(solid.memory() + carving.memory(), 2'000'000U);
    }
}

TEST(SolidFailure, BadPatternsAreNamed) {
    const Solid solid = solid_of(wall(), 8);
    EXPECT_TRUE(
        fails(Carving::create(solid, {.noise_scale = not_a_number}), ErrorCode::not_finite, "noise_scale"));
    EXPECT_TRUE(fails(Carving::create(solid, {.octaves = 9}), ErrorCode::invalid_argument, "octaves"));
    EXPECT_TRUE(fails(Carving::create(solid, {.noise_scale = 1e308}), ErrorCode::overflow, "overflow"));
}

TEST(SolidFailure, BadEditsAreNamedAndChangeNothing) {
    Carving carving = carved(solid_of(wall(), 16), {},
                             std::array{Edit{.brush = {.radius = 2}}, Edit{Edit::Kind::progress, {}, 0.25}});
    const std::vector<std::tuple<Brush, ErrorCode, const char*>> brushes{
        {{.from = {float_nan, 0, 0}, .radius = 3}, ErrorCode::not_finite, "`from` is not finite"},
        {{.to = {0, 0, -float_infinity}, .radius = 3}, ErrorCode::not_finite, "`to` is not finite"},
        {{.radius = float_infinity}, ErrorCode::not_finite, "radius is not finite"},
        {{.radius = -3}, ErrorCode::invalid_argument, "radius is negative: -3"},
        {{.radius = 3, .strength = float_nan}, ErrorCode::not_finite, "strength is not finite"},
        {{.radius = 3, .strength = -1}, ErrorCode::invalid_argument, "strength is negative"},
        {{.radius = 3, .strength = 2}, ErrorCode::invalid_argument, "strength is above 1"},
        {{.radius = 3, .roughness = float_nan}, ErrorCode::not_finite, "roughness is not finite"},
        {{.radius = 3, .roughness = -1}, ErrorCode::invalid_argument, "roughness is negative"},
        {{.radius = 3, .roughness = 2}, ErrorCode::invalid_argument, "roughness is above 1"}};
    for (const auto& [brush, code, words] : brushes) {
        EXPECT_TRUE(fails(carving.carve(brush), code, words));
        EXPECT_TRUE(fails(carving.heal(brush), code, words));
    }
    EXPECT_TRUE(
        fails(carving.set_progress(not_a_number), ErrorCode::not_finite, "the progress is not finite"));
    EXPECT_TRUE(fails(carving.carve({.radius = 3, .only = {std::array{0U, 1U}}}),
                      ErrorCode::index_out_of_range, "part 1"));
    EXPECT_TRUE(fails(carving.batch(std::array{1U}), ErrorCode::index_out_of_range, "submesh 1"));
    EXPECT_TRUE(fails(carving.batch({}), ErrorCode::invalid_argument, "no submeshes"));
    EXPECT_TRUE(fails(carving.collider(9999), ErrorCode::index_out_of_range, "tile 9999"));
    EXPECT_EQ(carving.progress(), 0.25);
    EXPECT_THAT(must(carving.update()).tiles(), testing::IsEmpty());
}

Mesh one_of_each_part() {
    return joined({box({0, 0, 0}, {4, 4, 4}), inside_out(box({1, 1, 1}, {2, 2, 2})),
                   moved(grid(2, 2), {0, 0, 5}), inside_out(box({5, 0, 0}, {6, 1, 2})),
                   without_faces(box({3, 0, 0}, {8, 1, 1}), 2, 4)});
}

TEST(SolidFailure, EachAllocationOfABuildMayFail) {
    Mesh mesh = one_of_each_part();
    // With a T-junction, a crack, a reversed face, doubles, and a corner that only fills have.
    const Mesh crate = box({0, 5, 0}, {1, 6, 1});
    append(mesh, without_faces(crate, 0, 4));
    append(mesh, moved(without_faces(box({0, 5, 0}, {1, 6, 1}, 2), 8, 40), {1e-6F, 0, 0}));
    append(mesh, inside_out(without_faces(without_faces(crate, 4, 8), 0, 2)));
    append(mesh, inside_out(moved(grid(2, 2), {0, 0, 5})));
    append(mesh, without_faces(without_faces(without_faces(moved(crate, {2, 0, 0}), 10, 2), 6, 2), 2, 2));
    EXPECT_GT(refuse_each_allocation([&](const Resources& resources) {
                  return Solid::build(mesh.view(),
                                      {.cell = 0.9, .kept_submeshes = std::array{3U}, .resources = resources})
                      .map([](const Solid&) {});
              }),
              50U);
}

/// Whatever fails is checked to have changed nothing, and is then tried again.
TEST(SolidFailure, EachAllocationOfACarvingMayFail) {
    Random random(1);
    const Mesh mesh = one_of_each_part();
    const Solid solid = solid_of(mesh, 20);
    const std::array sources{Source::point({0, 0, 0})};
    std::vector<Edit> edits = random_edits(random, mesh, solid.cell(), 4);
    edits.insert(edits.begin() + 2, {Edit::Kind::progress, {}, 0.3});
    const Carving expected = carved(solid, {.sources = sources}, edits);

    const std::size_t refusals = refuse_each_allocation([&](Resources resources) -> Result<void> {
        resources.jobs = with_threads(2).jobs;
        auto carving = Carving::create(solid, {.sources = sources}, {.resources = resources});
        if (!carving) return tl::unexpected{carving.error()};
        Result<void> outcome;
        const auto insist = [&](const auto& call, bool is_edit = false) {
            const std::tuple before{plain::bytes_of(*carving), carving->volume(), carving->draws_source()};
            const auto first = call();
            if (first) return;
            outcome = tl::unexpected{first.error()};
            if (is_edit) must(carving->update());
            EXPECT_EQ((std::tuple{plain::bytes_of(*carving), carving->volume(), carving->draws_source()}),
                      before);
            EXPECT_TRUE(call());
        };
        for (const Edit& edit : edits) {
            insist([&] { return edit.apply(*carving); }, true);
            insist([&] { return carving->update(); });
            insist([&] { return carving->batch(); });
            insist([&] { return carving->batch(std::array{4U, 0U}); });
        }
        insist([&] { return carving->collider(0); });
        insist([&] { return carving->to_mesh(); });
        EXPECT_EQ(plain::bytes_of(*carving), plain::bytes_of(expected));
        return outcome;
    });
    EXPECT_GT(refusals, 40U);
}

/// Nothing is lost when an update fails: the next one drops the same pieces.
TEST(SolidFailure, EachAllocationOfAFallOrASnapshotMayFail) {
    const Mesh mesh = wall();
    const std::vector anchors = floor_faces(mesh);
    const std::array sources{Source::point({0, 0, 0})};
    const auto play = [&](const Resources& resources, std::string& seen) -> Result<void> {
        auto solid = Solid::build(mesh.view(), {.cell = 1, .anchors = anchors, .resources = resources});
        if (!solid) return tl::unexpected{solid.error()};
        auto carving = Carving::create(*solid, {.sources = sources}, {true, resources});
        if (!carving) return tl::unexpected{carving.error()};
        Result<void> outcome;
        const auto insist = [&](const auto& call) {
            const std::pair before{plain::bytes_of(*carving), carving->hash()};
            auto first = call();
            if (first) return first;
            outcome = tl::unexpected{first.error()};
            EXPECT_TRUE((std::pair{plain::bytes_of(*carving), carving->hash()}) == before);
            return call();
        };
        for (const float height : {1.8F, -1.5F}) {
            must(insist([&] { return carving->carve({{-9, height, 0}, {9, height, 0}, 1.3F}); }));
            must(carving->set_progress(0.1 - height / 40));
            const auto file = must(insist([&] { return carving->save(); }));
            seen += plain::bytes_of(must(insist([&] { return Carving::load(*solid, file, resources); })))[0];
            const Update update = must(insist([&] { return carving->update({.max_embers = 9}); }));
            EXPECT_FALSE(update.debris().empty());
            seen += plain::bytes_of(update) + std::to_string(carving->hash());
        }
        return outcome;
    };
    std::string expected;
    must(play({}, expected));
    EXPECT_GT(refuse_each_allocation([&](Resources resources) {
                  resources.jobs = with_threads(1).jobs;
                  std::string seen;
                  Result<void> outcome = play(resources, seen);
                  EXPECT_TRUE(seen.empty() || seen == expected);
                  return outcome;
              }),
              200U);
}

/// What a solid cuts is shared, so one carving's failure must not spoil it for the next.
TEST(SolidFailure, EachAllocationOfCuttingMayFail) {
    const Mesh mesh = one_of_each_part();
    const std::vector anchors = floor_faces(mesh);
    const std::array edits{Edit{.brush = Brush::ball({4, 1, 1}, 2)}, Edit{Edit::Kind::progress, {}, 0.2}};
    const Carving expected = carved(solid_of(mesh, 14, {.anchors = anchors}), {}, edits);
    std::size_t refusals = 0;
    for (;; ++refusals) {
        TestHeap heap;
        const Solid solid = solid_of(mesh, 14, {.anchors = anchors, .resources = heap.resources()});
        heap.refuse_call = heap.calls + refusals;
        Carving carving = must(Carving::create(solid, {}, {.resources = with_threads(2)}));
        Result<void> outcome = edits[0].apply(carving).and_then([&] { return edits[1].apply(carving); });
        if (outcome) outcome = refusals % 2 == 0 ? solid.prepare() : Result<void>{};
        if (outcome) outcome = carving.update().map([](const Update&) {});
        if (outcome && heap.calls <= heap.refuse_call) break;
        ASSERT_TRUE(fails(outcome, ErrorCode::out_of_memory, "memory"));
        ASSERT_TRUE(carving.draws_source());
        ASSERT_TRUE(plain::bytes_of(carved(solid, {}, edits)) == plain::bytes_of(expected)) << refusals;
    }
    EXPECT_GT(refusals, 50U);
}

/// The caller need not try the same update again: it may first take the edit back.
TEST(SolidFailure, AFailedUpdateLeavesNoTraceInTheNext) {
    const Solid solid = solid_of(wall(), 24);
    const std::array edits{Edit{.brush = {.radius = 2}}, Edit{Edit::Kind::progress, {}, 0.1}};
    const Carving expected = carved(solid, {}, edits);
    for (std::size_t call = 0;; ++call) {
        TestHeap heap;
        Carving carving = carved(solid, {}, std::span{edits}.first(1), heap.resources());
        heap.refuse_call = heap.calls + call;
        must(carving.set_progress(0.5));
        if (carving.update()) break;
        must(carving.set_progress(0.1));
        must(carving.update());
        ASSERT_EQ(plain::bytes_of(carving), plain::bytes_of(expected));
    }
}

}  // namespace
