// Game code that calls the kit from inside the kit.
#include "tests/kit/fake_engine.hpp"
#include "tests/support/global_heap.hpp"
#include "tests/support/hosts.hpp"

namespace {

using namespace mordant;
using namespace support;

struct Chains : WithKit {
    std::vector<SurfaceId> ids;
    std::uint32_t depth = 0;
    std::uint32_t deepest = 0;

    template <class Call>
    void nested(const Call& call) {
        deepest = std::max(deepest, ++depth);
        call();
        --depth;
    }
};

TEST_F(Chains, ALongChainOfCallbacksQueuesPastTheDepthAndAllocatesNothing) {
    constexpr std::size_t length = 5000;
    std::size_t reported = 0;
    for (std::size_t i = 0; i < length; ++i) {
        const auto topple = [&, i](const GoneFace&) {
            EXPECT_EQ(reported++, i);
            if (i + 1 < length) nested([&] { must(kit.set_progress(ids[i + 1], 0.01)); });
        };
        ids.push_back(must(kit.add(catalog, {.on_face_gone = topple})));
    }
    const std::size_t before = heap_calls();
    EXPECT_EQ(must(kit.set_progress(ids[0], 0.01)).size(), 1U);
    EXPECT_EQ(heap_calls(), before);
    EXPECT_EQ(reported, length);
    EXPECT_EQ(deepest, max_callback_depth);

    for (const SurfaceId id : ids) must(kit.restore(id));
    reported = 0;
    must(kit.play(ids[0], 100));
    must(kit.step(1));
    EXPECT_EQ(reported, length);
}

/// `at_the_limit` runs as the deepest callback that there may be.
Result<Change> descend(Kit& kit, const Catalog& catalog, const std::function<void()>& at_the_limit) {
    SurfaceId next = must(kit.add(catalog, {.on_face_gone = [=](const GoneFace&) { at_the_limit(); }}));
    for (std::uint32_t i = 1; i < max_callback_depth; ++i) {
        next = must(kit.add(catalog, {.on_face_gone = [&kit, next](const GoneFace&) {
                                must(kit.set_progress(next, 0.01));
                            }}));
    }
    return kit.set_progress(next, 0.01);
}

TEST_F(Chains, QueuedFacesComeInOrderHoweverManyChangesWait) {
    std::vector<std::uint32_t> gone;
    std::vector<std::uint32_t> expected;
    const SurfaceId id =
        must(kit.add(catalog, {.on_face_gone = [&](const GoneFace& face) { gone.push_back(face.number); }}));
    const SurfaceId doomed = must(kit.add(catalog, {.on_face_gone = [](const GoneFace&) { ADD_FAILURE(); }}));
    must(descend(kit, catalog, [&] {
        must(kit.set_progress(doomed, 1));
        kit.destroy(doomed);
        for (int turn = 0; turn < 500; ++turn) {
            const Change change = must(kit.set_progress(id, turn % 7 / 7.0));
            for (const Face face : change.is_knit() ? Change{} : change) expected.push_back(face.number);
        }
        EXPECT_TRUE(gone.empty());
    }));
    EXPECT_GT(expected.size(), 5000U);
    EXPECT_EQ(gone, expected);
}

TEST_F(Chains, AQueueThatCannotGrowRefusesTheChange) {
    TestHeap heap;
    Kit hooked{{.resources = heap.resources()}};
    const SurfaceId id = must(hooked.add(catalog, {.on_face_gone = [](const GoneFace&) {}}));
    Result<Change> last;
    must(descend(hooked, catalog, [&] {
        heap.refuse_call = heap.calls;
        for (int turn = 0; turn < 1000 && last; ++turn) {
            const double before = hooked.find(id)->progress();
            last = hooked.set_progress(id, 1 - before);
            EXPECT_EQ(hooked.find(id)->progress(), last ? 1 - before : before);
        }
    }));
    EXPECT_TRUE(fails(last, ErrorCode::out_of_memory, "memory"));
}

TEST_F(Chains, AQueuedCallbackThatThrowsFailsTheOutermostCall) {
    NEEDS_EXCEPTIONS;
    const SurfaceId id = must(kit.add(catalog, {.on_face_gone = [](const GoneFace&) { raise("late"); }}));
    EXPECT_TRUE(fails(descend(kit, catalog, [&] { must(kit.set_progress(id, 1)); }),
                      ErrorCode::callback_failed, "late"));
}

TEST_F(Chains, DestructorsThatEachDestroyTheNextSurfaceKeepToTheDepthToo) {
    ids.resize(5000);
    for (std::size_t i = 0; i + 1 < ids.size(); ++i) {
        std::shared_ptr<void> link(nullptr, [&, i](void*) { nested([&] { kit.destroy(ids[i + 1]); }); });
        if (i % 2 == 0) {
            ids[i] = must(kit.add(catalog, {.on_face_gone = [held = std::move(link)](const GoneFace&) {}}));
        } else {
            ids[i] = must(kit.add(catalog));
            must(kit.play(ids[i], 1, {.on_done = [held = std::move(link)] {}}));
        }
    }
    kit.destroy(ids[0]);
    EXPECT_TRUE(std::ranges::none_of(ids, [&](SurfaceId id) { return kit.find(id) != nullptr; }));
    EXPECT_EQ(deepest, max_callback_depth);
}

TEST_F(Chains, NoWaitingCaptureOutlivesAKitThatACallbackDestroys) {
    for (const bool is_in_step : {false, true}) {
        std::optional<Kit> own{std::in_place};
        const auto token = std::make_shared<int>();
        const auto add = [&] {
            return must(own->add(catalog, {.on_face_gone = [token](const GoneFace&) {}}));
        };
        const SurfaceId first = must(own->add(catalog));
        const auto finish = [&] {
            own->destroy(add());
            own.reset();
            EXPECT_EQ(token.use_count(), 1) << is_in_step;
        };
        must(own->play(first, 1, {.on_done = finish}));
        for (int i = 0; i < 3; ++i) must(own->play(add(), 1, {.on_done = [token] {}}));
        if (is_in_step) {
            must(own->step(1));
        } else {
            must(descend(*own, catalog, finish));
        }
        EXPECT_FALSE(own.has_value());
    }
}

/// Small enough for libc++ to keep inside a `std::function`, where each move copies it. Every copy that dies
/// runs the game's code.
struct Meddler {
    const std::function<void()>* meddle;

    explicit Meddler(const std::function<void()>& action) : meddle(&action) {}
    Meddler(const Meddler&) noexcept = default;
    Meddler& operator=(const Meddler&) = delete;
    ~Meddler() { (*meddle)(); }
};

TEST_F(Chains, CapturesMayAddAndPlaySurfacesWheneverTheyAreDestroyed) {
    std::optional<Kit> own{std::in_place, KitOptions{.engine = &engine}};
    bool is_calm = false;
    const std::function<void()> meddle = [&] {
        for (int i = 0; i < 9 && !is_calm; ++i) must(own->play(ids.emplace_back(must(own->add(catalog))), 1));
    };
    int done = 0;
    const auto start = [&](SurfaceId id) {
        must(own->play(id, 1, {.on_done = [&done, held = Meddler{meddle}] { ++done; }}));
    };
    for (int round = 0; round < 4; ++round) {
        std::vector<SurfaceId> ours;
        for (int i = 0; i < 8; ++i) {
            const BindOptions options{.on_face_gone = [held = Meddler{meddle}](const GoneFace&) {}};
            start(ours.emplace_back(
                must(i % 2 == 0 ? own->add(catalog, options) : own->bind(engine.add(), catalog, options))));
        }
        start(ours[0]);
        must(own->restore(ours[1]));
        own->destroy(ours[2]);
        must(own->step(1));
    }
    is_calm = true;
    must(own->step(1));
    EXPECT_EQ(done, 24);
    for (const SurfaceId id : ids) ASSERT_EQ(own->find(id)->progress(), 1);
    own.reset();
}

TEST_F(Chains, AFinishedPlaysLastCaptureMayAddSurfaces) {
    for (int i = 0; i < 4; ++i) {
        std::shared_ptr<void> last(nullptr, [&](void*) {
            for (int added = 0; added < 50; ++added) ids.push_back(must(kit.add(catalog)));
        });
        must(kit.play(must(kit.add(catalog)), 1, {.on_done = [held = std::move(last)] {}}));
    }
    must(kit.step(1));
    EXPECT_EQ(ids.size(), 200U);
}

}  // namespace
