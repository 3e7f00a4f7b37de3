#include "tests/kit/fake_engine.hpp"

namespace {

using namespace mordant;
using namespace support;
using Callbacks = WithKit;

TEST_F(Callbacks, EveryFaceIsReportedInOrderAndAgainAfterAKnit) {
    std::vector<std::uint32_t> gone;
    const SurfaceId id =
        must(kit.add(catalog, {.on_face_gone = [&](const GoneFace& face) { gone.push_back(face.number); }}));
    for (int round = 0; round < 2; ++round) {
        must(kit.play(id, 1));
        for (int frame = 0; frame < 4; ++frame) must(kit.step(0.3));
        must(kit.set_progress(id, 0));
        EXPECT_EQ(std::exchange(gone, {}), to_vector(catalog.faces()));
    }
}

TEST_F(Callbacks, FacesAreInTheWorldUnderUnevenAndMirroredScale) {
    for (const float stretch : {4.0F, -4.0F}) {
        const Eigen::Affine3f world = Eigen::Translation3f(10, 0, 0) * Eigen::Scaling(stretch, 1.0F, 1.0F);
        const PartId part = engine.add({.mesh = Mesh{{{3, 0, 0}, {0, 3, 0}, {0, 0, 3}}, {0, 1, 2}}});
        GoneFace seen;
        const SurfaceId id =
            must(kit.bind(part, {}, {.on_face_gone = [&](const GoneFace& face) { seen = face; }}));
        engine.parts.at(part).world = world;
        must(kit.set_progress(id, 1));
        EXPECT_EQ(seen.world_centroid, Eigen::Vector3f(10 + stretch, 1, 1));
        EXPECT_TRUE(seen.mesh_normal.isApprox(Eigen::Vector3f(1, 1, 1).normalized()));
        EXPECT_TRUE(seen.world_normal.isApprox(Eigen::Vector3f(1 / stretch, 1, 1).normalized()));
    }
}

TEST_F(Callbacks, ASurfaceWithNoPartCanSayWhereItIs) {
    float depth = 0;
    const SurfaceId id =
        must(kit.add(catalog, {.on_face_gone = [&](const GoneFace& face) { depth = face.world_centroid.z(); },
                               .world_transform = [] { return Transform(Eigen::Translation3f(0, 0, 7)); }}));
    must(kit.set_progress(id, 0.1));
    EXPECT_EQ(depth, 7);
}

TEST_F(Callbacks, TheCapSamplesTheFacesEvenly) {
    std::vector<std::uint32_t> slots;
    const auto note = [&](const GoneFace& face) { slots.push_back(catalog.slots()[face.number]); };
    const SurfaceId id = must(kit.add(catalog, {.on_face_gone = note, .max_faces_per_step = 4}));
    must(kit.set_progress(id, 0.8));
    must(kit.set_progress(id, 0.82));
    EXPECT_THAT(slots, testing::ElementsAre(10, 30, 50, 70, 80, 81));
}

TEST_F(Callbacks, TheyRunAfterEverySurfaceAndPartIsUpdated) {
    const PartId part = engine.add();
    std::optional<std::size_t> drawn;
    const SurfaceId first = must(kit.add(catalog, {.on_face_gone = [&](const GoneFace&) {
                                             if (!drawn) drawn = engine.parts.at(part).drawn;
                                         }}));
    must(kit.play(first, 1));
    must(kit.play(must(kit.bind(part)), 1));
    must(kit.step(0.25));
    EXPECT_EQ(drawn, 75U);
}

TEST_F(Callbacks, OneThatThrowsStarvesNoOther) {
    NEEDS_EXCEPTIONS;
    int calls = 0;
    const auto throwing = [&](auto&&...) {
        ++calls;
        raise("no particles");
    };
    for (int i = 0; i < 2; ++i)
        must(kit.play(must(kit.add(catalog, {.on_face_gone = throwing})), 1, {.on_done = throwing}));
    EXPECT_TRUE(fails(kit.step(1), ErrorCode::callback_failed, "on_face_gone threw: no particles"));
    EXPECT_EQ(calls, 202);
    EXPECT_EQ(engine.subscriber, nullptr);
    must(kit.step(1));
}

TEST_F(Callbacks, NoneRunsAfterItsSurfaceDies) {
    SurfaceId id;
    int calls = 0;
    const auto leave = [&](auto&&...) {
        ++calls;
        kit.destroy(id);
    };
    id = must(kit.bind(engine.add(), {}, {.on_face_gone = leave}));
    must(kit.play(id, 1, {.on_done = leave}));
    must(kit.step(1));
    id = must(kit.bind(engine.add(), {}, {.on_face_gone = leave}));
    EXPECT_TRUE(must(kit.set_progress(id, 1)).empty());
    EXPECT_EQ(calls, 2);
}

TEST_F(Callbacks, OneMayDestroyTheKitButNotStepIt) {
    auto doomed = std::make_unique<Kit>(KitOptions{.engine = &engine, .frame_loop = &engine});
    int calls = 0;
    for (int i = 0; i < 2; ++i) {
        must(doomed->play(must(doomed->bind(engine.add())), 1, {.on_done = [&] {
                              ++calls;
                              EXPECT_TRUE(fails(doomed->step(1), ErrorCode::wrong_state, "inside a step"));
                              doomed.reset();
                          }}));
    }
    must(doomed->step(1));
    EXPECT_EQ(calls, 1);
    EXPECT_TRUE(engine.is_untouched(2));
    EXPECT_EQ(engine.subscriber, nullptr);
}

TEST_F(Callbacks, ADestructorOfOneMayCallTheKit) {
    const SurfaceId a = must(kit.add(catalog));
    const SurfaceId b = must(kit.add(catalog));
    must(kit.play(b, 1));
    std::shared_ptr<void> guard(nullptr, [&](void*) {
        kit.destroy(b);
        for (int i = 0; i < 50; ++i) must(kit.add(catalog));
    });
    must(kit.play(a, 1, {.on_done = [held = std::move(guard)] {}}));
    must(kit.play(a, 2));
    must(kit.step(1));
    EXPECT_EQ(progress(a), 0.5);
    EXPECT_EQ(kit.find(b), nullptr);
}

}  // namespace
