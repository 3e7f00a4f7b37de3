#include "tests/kit/fake_engine.hpp"
#include "tests/support/hosts.hpp"
#include "tests/support/plain_model.hpp"

namespace {

using namespace mordant;
using namespace support;

TEST(Hit, KeepsTheGoneFacesAndErodesTheRestOutwardFromTheImpact) {
    Random random(90);
    for (const std::uint32_t faces : {0U, 1U, 300U, 20'000U}) {
        const Mesh mesh = scene(random, faces);
        Pattern pattern = random_pattern(random);
        pattern.octaves = 2;
        const Catalog old = must(Catalog::build(mesh.view(), pattern, {.layout = Layout::banded}));
        const std::vector<std::uint32_t> old_faces = to_vector(old.faces());
        const std::vector<Source> impacts = random_sources(random, 2);
        pattern.bias.setZero();
        pattern.sources = impacts;
        pattern.spread = 0.8;
        for (const std::uint32_t gone : {0U, faces / 3, faces}) {
            const Catalog hit = must(old.hit(gone, impacts, {0.8, with_threads(3)}));
            EXPECT_TRUE(std::ranges::equal(hit.faces().first(gone), old.faces().first(gone)));
            EXPECT_TRUE(std::ranges::equal(hit.faces(), must(old.hit(gone, impacts, {0.8})).faces()));
            double last = -infinity;
            for (std::uint32_t slot = 0; slot < faces; ++slot) {
                const std::uint32_t was = old.slots()[hit.faces()[slot]];
                ASSERT_EQ(hit.slots()[hit.faces()[slot]], slot);
                ASSERT_EQ(hit.triangles()[slot], old.triangles()[was]);
                ASSERT_EQ(hit.centroids()[slot], old.centroids()[was]);
                ASSERT_EQ(hit.normals()[slot], old.normals()[was]);
                if (slot < gone) continue;
                const double score = plain::score(hit.centroids()[slot], pattern);
                ASSERT_GT(score, std::exchange(last, score) - 1e-9);
            }
            Surface surface{hit};
            must(surface.set_progress(0.6));
            EXPECT_TRUE(drawn(hit, surface.draw_ranges()) == drawn(mesh.view(), present_faces(surface)));
        }
        EXPECT_EQ(to_vector(old.faces()), old_faces);
    }
}

TEST(Hit, KeepsResistance) {
    std::vector<float> resistance(200);
    resistance[0] = never;
    resistance[1] = 100;
    const Catalog old = must(Catalog::build(grid(10, 10).view(), {}, {.resistance = resistance}));
    EXPECT_THAT(must(old.hit(50, Source{})).faces().last(2), testing::ElementsAre(1, 0));
    EXPECT_TRUE(fails(old.hit(200, Source{}), ErrorCode::invalid_argument, "past the 199 faces"));
    EXPECT_TRUE(fails(old.hit(0, std::span<const Source>{}), ErrorCode::invalid_argument, "no impact"));
    EXPECT_TRUE(fails(old.hit(0, Source::point({float_nan, 0, 0})), ErrorCode::not_finite, "source 0"));
}

TEST(Hit, ASurfaceRefusesACatalogWithOtherFacesGone) {
    const Catalog old = must(Catalog::build(grid(10, 10).view()));
    Surface surface{old};
    must(surface.set_progress(0.5));
    EXPECT_TRUE(
        fails(surface.set_catalog(must(old.hit(10, Source{}))), ErrorCode::wrong_state, "other faces gone"));
    EXPECT_TRUE(fails(surface.set_catalog(must(Catalog::build(grid(9, 9).view()))),
                      ErrorCode::invalid_argument, "another mesh"));
    EXPECT_TRUE(surface.catalog() == old);
}

using HitInKit = WithKit;

TEST_F(HitInKit, APlayGoesOnWithOneUploadAndOtherInstancesKeepTheOldCatalog) {
    const PartId part = engine.add();
    std::vector<std::uint32_t> gone;
    const SurfaceId struck = must(kit.bind(
        part, catalog, {.on_face_gone = [&](const GoneFace& face) { gone.push_back(face.number); }}));
    const SurfaceId other = must(kit.bind(engine.add(), catalog));
    bool is_done = false;
    must(kit.play(struck, 1, {.on_done = [&] { is_done = true; }}));
    must(kit.step(0.25));

    const Catalog hit = must(catalog.hit(kit.find(struck)->gone_count(), Source::point({5, 10, 0})));
    must(kit.set_catalog(struck, hit));
    EXPECT_EQ(engine.calls["upload"], 3);
    EXPECT_EQ(engine.parts[part].drawn, 75U);
    EXPECT_TRUE(kit.find(other)->catalog() == catalog);
    EXPECT_EQ(kit.live_bytes(), 2400U);

    must(kit.step(0.75));
    EXPECT_TRUE(is_done);
    EXPECT_EQ(gone, to_vector(hit.faces()));
    kit.destroy(struck);
    EXPECT_EQ(kit.live_bytes(), 1200U);
}

TEST_F(HitInKit, ARefusedUploadOrBudgetChangesNothingAndASwapNeedsNoSpareBudget) {
    Kit tight{{.engine = &engine, .budget = 1200}};
    const Catalog hit = must(catalog.hit(0, Source{}));
    const SurfaceId struck = must(tight.bind(engine.add(), catalog));
    const SurfaceId other = must(tight.bind(engine.add(), catalog));
    EXPECT_TRUE(fails(tight.set_catalog(struck, hit), ErrorCode::budget_spent, "1200"));
    tight.destroy(other);
    engine.refusals["upload"] = ErrorCode::live_mesh_failed;
    EXPECT_TRUE(fails(tight.set_catalog(struck, hit), ErrorCode::live_mesh_failed, "refused"));
    EXPECT_TRUE(tight.find(struck)->catalog() == catalog);
    engine.refusals.clear();
    must(tight.set_catalog(struck, hit));
    EXPECT_EQ(tight.live_bytes(), 1200U);
    EXPECT_TRUE(fails(tight.set_catalog(other, hit), ErrorCode::dead_surface, "dead"));
}

TEST(Hit, RepeatedHitsDoNotPutErosionOff) {
    const Mesh mesh = grid(10, 10);
    for (const Pace pace : {Pace::faces, Pace::area}) {
        Catalog catalog = must(Catalog::build(mesh.view(), {}, {.anchors = std::array{0U}, .pace = pace}));
        for (int i = 0; i < 50; ++i) catalog = must(catalog.hit(0, Source::point({9, 9, 0})));
        EXPECT_EQ(catalog.rank(catalog.faces()[0]), 0.5 / 200);
    }
}

TEST(Hit, AHugeFaceThatWasNextDoesNotMakeTheRestGoAtOnce) {
    Mesh mesh = grid(10, 10);
    mesh.positions.insert(mesh.positions.end(), {{-50, 0, 0}, {-30, 0, 0}, {-50, 20, 0}});
    mesh.indices.insert(mesh.indices.end(), {121, 122, 123});
    const Catalog old = must(Catalog::build(mesh.view(), {.bias = {1, 0, 0}}, {.pace = Pace::area}));
    Surface surface{must(old.hit(0, Source::point({5, 5, 0})))};
    for (int step = 0; step <= 100; ++step) EXPECT_LT(must(surface.set_progress(step / 100.0)).size(), 12U);
}

TEST(Hit, OpensAtTheImpact) {
    const Mesh mesh = grid(40, 40);
    for (std::uint32_t seed = 0; seed < 50; ++seed) {
        const Catalog old =
            must(Catalog::build(mesh.view(), {.seed = seed, .noise_scale = 0.1, .spread = 0}));
        const Eigen::Vector3f impact{23, 17, 0};
        EXPECT_LT((must(old.hit(0, Source::point(impact))).centroids()[0] - impact).norm(), 1.5) << seed;
    }
}

TEST_F(HitInKit, TheLastStepsEventOutlivesTheCatalogThatItWasIn) {
    const SurfaceId id = must(kit.add(must(Catalog::build(grid(5, 10).view()))));
    must(kit.play(id, 1));
    must(kit.step(0.3));
    must(kit.set_catalog(id, must(kit.find(id)->catalog().hit(30, Source{}))));
    ASSERT_EQ(kit.events()[0].change.size(), 30U);
    EXPECT_EQ(kit.events()[0].change[29].number, catalog.faces()[29]);

    // A hit puts the faces that have just come back in another order.
    must(kit.play(id, 1, {.reverse = true, .from_current = true}));
    must(kit.step(0.5));
    must(kit.set_catalog(id, must(kit.find(id)->catalog().hit(15, Source{}))));
    EXPECT_TRUE(kit.events()[0].change.empty());
    const Change restored = must(kit.restore(id));
    EXPECT_TRUE(restored.is_knit() && restored.size() == 15);
}

TEST(Hit, HoldsNoMemoryOfTheCatalogThatItCameFrom) {
    const std::vector resistance(200, 0.5F);
    TestHeap first;
    TestHeap second;
    const Catalog hit = must(
        must(Catalog::build(grid(10, 10).view(), {},
                            {{}, resistance, std::array{0U}, Pace::area, Layout::sorted, first.resources()}))
            .hit(0, Source{}, {.resources = second.resources()}));
    EXPECT_TRUE(first.blocks.empty());
    EXPECT_EQ(must(hit.hit(0, Source::point({9, 9, 0}))).faces().back(), 0U);
}

}  // namespace
