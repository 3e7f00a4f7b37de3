#include "tests/kit/fake_engine.hpp"
#include "tests/support/hosts.hpp"

namespace {

using namespace mordant;
using namespace support;
using Binding = WithKit;

TEST_F(Binding, APartDrawsItsPresentFacesFromOneUpload) {
    const PartId part = engine.add();
    const SurfaceId id = must(kit.bind(part, {.seed = 4}));
    EXPECT_EQ(engine.parts.at(part).drawn, 100U);
    EXPECT_EQ(to_vector(kit.find(id)->catalog().faces()),
              to_vector(must(Catalog::build(grid(5, 10).view(), {.seed = 4})).faces()));
    must(kit.play(id, 1));
    must(kit.step(0.3));
    EXPECT_EQ(engine.parts.at(part).drawn, 70U);
    must(kit.restore(id));
    EXPECT_EQ(engine.parts.at(part).drawn, 100U);
    EXPECT_EQ(engine.calls["upload"], 1);
    kit.destroy(id);
    EXPECT_TRUE(engine.is_untouched(1));
}

TEST_F(Binding, EachFailureHasItsOwnReasonAndLeavesNothing) {
    EXPECT_TRUE(
        fails(kit.bind(engine.add({.mesh = {}, .is_readable = false})), ErrorCode::no_mesh, "has no mesh"));
    EXPECT_TRUE(fails(kit.bind(engine.add({.is_readable = false})), ErrorCode::mesh_unreadable, "denied"));
    const PartId part = engine.add();
    EXPECT_TRUE(fails(kit.bind(part, {.seed = not_a_number}), ErrorCode::not_finite, "seed"));
    for (const ErrorCode code : {ErrorCode::live_mesh_failed, ErrorCode::budget_spent}) {
        for (const std::string method : {"claim", "upload", "create_overlay"}) {
            engine.refusals = {{method, code}};
            EXPECT_TRUE(fails(kit.bind_box(part), code, method));
            EXPECT_TRUE(method == "create_overlay" || fails(kit.bind(part), code, method));
        }
    }
    EXPECT_TRUE(engine.is_untouched(3));
    EXPECT_EQ(kit.live_bytes(), 0U);
    EXPECT_TRUE(fails(Kit{}.bind(part), ErrorCode::wrong_state, "no engine"));
}

TEST_F(Binding, APartOrAnOverlayIsBoundOnce) {
    const PartId part = engine.add();
    const SurfaceId id = must(kit.bind_box(part));
    for (const PartId taken : {part, kit.part(id).value()}) {
        EXPECT_TRUE(fails(kit.bind(taken), ErrorCode::already_bound, "already"));
        EXPECT_TRUE(fails(kit.bind(taken, catalog), ErrorCode::already_bound, "already"));
        EXPECT_TRUE(fails(kit.bind_box(taken), ErrorCode::already_bound, "already"));
    }
    kit.destroy(id);
    must(kit.bind(part));
}

TEST_F(Binding, CopiesShareACatalogAndItsBytes) {
    const SurfaceId a = must(kit.bind(engine.add({.is_readable = false}), catalog));
    const SurfaceId b = must(kit.bind(engine.add(), kit.find(a)->catalog()));
    EXPECT_EQ(engine.calls["read_mesh"], 0);
    kit.destroy(a);
    EXPECT_EQ(kit.live_bytes(), 1200U);
    kit.destroy(b);
    EXPECT_EQ(kit.live_bytes(), 0U);
    EXPECT_TRUE(
        fails(kit.bind(engine.add({.mesh = grid(1, 1)}), catalog), ErrorCode::invalid_argument, "100 faces"));
}

TEST_F(Binding, ABoxStandsInForAPartWithoutReadingIt) {
    const PartId part = engine.add({.name = "Door", .mesh = {}});
    const SurfaceId id = must(kit.bind_box(part));
    const FakeEngine::Part& overlay = engine.parts.at(kit.part(id).value());
    EXPECT_EQ(overlay.name, "DoorSurface");
    EXPECT_EQ(overlay.original, part);
    EXPECT_EQ(overlay.drawn, 192U);
    Eigen::AlignedBox3f bounds;
    for (const Eigen::Vector3f& position : overlay.mesh.value().positions) bounds.extend(position);
    EXPECT_EQ(bounds.min(), Eigen::Vector3f(0, 0, -0.5F));
    EXPECT_EQ(bounds.max(), Eigen::Vector3f(5, 10, 0.5F));
    EXPECT_FALSE(engine.parts.at(part).is_visible);
    EXPECT_EQ(kit.live_bytes(), 192U * 12 + 150 * 32);
    kit.destroy(id);
    EXPECT_TRUE(engine.is_untouched(1));
}

TEST_F(Binding, BoxSubdivisionsClampAndAHiddenPartStaysHidden) {
    const PartId part = engine.add({.is_visible = false});
    const SurfaceId id = must(kit.bind_box(part, {}, {-5, 1000, 2}));
    EXPECT_EQ(kit.find(id)->catalog().face_count(), 4U * (1 * 24 + 24 * 2 + 2 * 1));
    kit.destroy(id);
    EXPECT_FALSE(engine.parts.at(part).is_visible);
}

TEST_F(Binding, TheBudgetRefusesAndADestroyedSurfaceGivesBytesBack) {
    Kit tight({.engine = &engine, .budget = 2400});
    const SurfaceId first = must(tight.bind(engine.add()));
    must(tight.bind(engine.add()));
    const PartId third = engine.add();
    EXPECT_TRUE(fails(tight.bind(third), ErrorCode::budget_spent, "needs 1200 bytes, and 0 are left"));
    EXPECT_TRUE(fails(tight.bind(third, catalog), ErrorCode::budget_spent, "2400"));
    EXPECT_TRUE(fails(tight.bind_box(third), ErrorCode::budget_spent, "2400"));
    EXPECT_TRUE(fails(tight.supported(), ErrorCode::budget_spent, "2400"));
    tight.destroy(first);
    EXPECT_TRUE(must(tight.supported()));
    must(tight.bind(third));
}

TEST_F(Binding, SupportedProbesOnceButASpentBudgetIsNoVerdict) {
    must(kit.add(catalog));
    EXPECT_TRUE(engine.calls.empty());
    engine.refusals = {{"upload", ErrorCode::budget_spent}};
    EXPECT_TRUE(fails(kit.supported(), ErrorCode::budget_spent, "upload"));
    engine.refusals = {};
    EXPECT_TRUE(must(kit.supported()));
    engine.refusals = {{"upload", ErrorCode::live_mesh_failed}};
    EXPECT_TRUE(must(kit.supported()));
    EXPECT_EQ(engine.calls["draw"], 2);

    Kit other({.engine = &engine});
    EXPECT_FALSE(must(other.supported()));
    engine.refusals = {};
    EXPECT_FALSE(must(other.supported()));
    EXPECT_TRUE(engine.is_untouched(0));
    EXPECT_FALSE(must(Kit{}.supported()));
}

TEST_F(Binding, ASurfaceDiesWithItsPartItsOverlayOrTheOverlaysOriginal) {
    const std::array parts{engine.add(), engine.add(), engine.add()};
    const std::array ids{must(kit.bind(parts[0])), must(kit.bind_box(parts[1])),
                         must(kit.bind_box(parts[2]))};
    for (const SurfaceId id : ids) must(kit.play(id, 1, {.on_done = [] { ADD_FAILURE(); }}));
    engine.remove(parts[0]);
    engine.remove(parts[1]);
    engine.remove(kit.part(ids[2]).value());
    must(kit.step(1));
    for (const SurfaceId id : ids) EXPECT_EQ(kit.find(id), nullptr);
    EXPECT_TRUE(engine.is_untouched(1));
    EXPECT_EQ(engine.subscriber, nullptr);
    EXPECT_EQ(kit.live_bytes(), 0U);
}

TEST_F(Binding, DestroyingTheKitStopsItAndRestoresEveryPart) {
    {
        Kit brief({.engine = &engine, .frame_loop = &engine});
        must(brief.play(must(brief.bind(engine.add())), 1));
        must(brief.play(must(brief.bind_box(engine.add())), 1));
    }
    EXPECT_TRUE(engine.is_untouched(2));
    EXPECT_EQ(engine.subscriber, nullptr);
}

TEST_F(Binding, ADeadHandleSaysSoEvenWhenItsPlaceIsReused) {
    const SurfaceId old = must(kit.add(catalog));
    kit.destroy(old);
    const SurfaceId fresh = must(kit.add(catalog));
    for (const SurfaceId dead : {old, SurfaceId{}, SurfaceId{99, 1}}) {
        kit.destroy(dead);
        EXPECT_TRUE(fails(kit.play(dead, 1), ErrorCode::dead_surface, "dead"));
        EXPECT_TRUE(fails(kit.set_progress(dead, 1), ErrorCode::dead_surface, "dead"));
        EXPECT_TRUE(fails(kit.restore(dead), ErrorCode::dead_surface, "dead"));
        EXPECT_TRUE(kit.find(dead) == nullptr && !kit.is_playing(dead) && !kit.part(dead));
    }
    EXPECT_EQ(progress(fresh), 0);
}

TEST_F(Binding, EachAllocationMayFailWithoutATrace) {
    const PartId part = engine.add();
    for (const bool as_box : {false, true}) {
        const std::size_t tried = refuse_each_allocation([&](const Resources& resources) {
            Kit hooked({.engine = &engine, .resources = resources});
            const BindOptions options{.on_face_gone = [](const GoneFace&) {}};
            auto id = as_box ? hooked.bind_box(part, {}, 4, options) : hooked.bind(part, {}, options);
            EXPECT_TRUE(id || (engine.is_untouched(1) && hooked.live_bytes() == 0));
            return id.map([](SurfaceId) {});
        });
        EXPECT_GT(tried, 10U);
    }
}

}  // namespace
