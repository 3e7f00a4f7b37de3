#include "tests/support/checks.hpp"
#include "tests/support/global_heap.hpp"
#include "tests/support/hosts.hpp"
#include "tests/support/meshes.hpp"
#include "tests/support/plain_model.hpp"

namespace {

using namespace mordant;
using namespace support;

struct Allocation : testing::Test {
    Random random{130};
    Mesh mesh = scene(random, 9000);
    std::vector<float> resistance = std::vector(9000, 0.5F);
    std::vector<std::uint32_t> anchors{1, 2, 3, 4000, 8000};

    /// Every call that takes resources and leaves nothing on the C++ heap.
    Result<void> bind_everything(const Resources& resources) const {
        return make_box({1, 2, 3}, 4, resources)
            .and_then([&](const BoxMesh& /*box*/) { return refine(mesh.view(), 30, resources); })
            .and_then([&](const RefinedMesh& fine) { return fit_pattern(fine.view(), {}, resources); })
            .and_then([&](const Pattern& pattern) {
                return Catalog::build(mesh.view(), pattern,
                                      {{}, resistance, anchors, Pace::area, Layout::banded, resources});
            })
            .and_then(
                [&](const Catalog& catalog) { return catalog.hit(0, Source{}, {.resources = resources}); })
            .and_then([&](const Catalog& hit) { return Kit{{.resources = resources}}.add(hit); })
            .map([](SurfaceId /*surface*/) {});
    }
};

TEST_F(Allocation, EachRefusalByTheHostIsAnErrorAndNoLeak) {
    EXPECT_GT(refuse_each_allocation([&](const Resources& resources) { return bind_everything(resources); }),
              40U);
    const auto centroids = plain::centroids(mesh.view());
    EXPECT_GT(refuse_each_allocation([&](const Resources& resources) {
                  return order(centroids, {}, resources).map([](const auto& /*ranks*/) {});
              }),
              0U);
}

Resources on_this_thread() {
    const auto run = [](void* /*user*/, std::uint32_t count, JobSystem::Task task, void* context) {
        for (std::uint32_t i = 0; i < count; ++i) task(context, i);
    };
    return {.jobs = {.run = run}};
}

TEST_F(Allocation, EachRefusalByTheCppHeapIsAnErrorToo) {
    const auto centroids = plain::centroids(mesh.view());
    const auto work = [&] {
        return bind_everything(on_this_thread()).and_then([&]() -> Result<std::vector<double>> {
            // Without exceptions, a vector cannot report that it has no memory.
            if (!has_exceptions) return {};
            return order(centroids, {}, on_this_thread());
        });
    };
    const std::size_t before = heap_calls();
    must(work());
    const std::size_t calls = heap_calls() - before;
    EXPECT_GT(calls, 40U);
    for (std::size_t call = 0; call < calls; ++call) {
        refuse_heap_after(call);
        const auto result = work();
        refuse_heap_after(SIZE_MAX);
        EXPECT_TRUE(fails(result, ErrorCode::out_of_memory, "memory")) << call;
    }
}

TEST_F(Allocation, WithHooksNothingComesFromTheCppHeap) {
    Resources resources = on_this_thread();
    resources.allocator.allocate = [](void* /*user*/, std::size_t size, std::size_t alignment) -> void* {
        // The aligned forms are not among those that `heap_calls` counts.
        return alignment <= 64 ? ::operator new(size, std::align_val_t{64}, std::nothrow) : nullptr;
    };
    resources.allocator.deallocate = [](void* /*user*/, void* memory, std::size_t /*size*/) {
        ::operator delete(memory, std::align_val_t{64});
    };
    const std::size_t before = heap_calls();
    must(bind_everything(resources));
    EXPECT_EQ(heap_calls(), before);
}

TEST_F(Allocation, AFrameWithEveryEffectAllocatesNothing) {
    TestHeap heap;
    Kit kit{{.resources = heap.resources()}};
    std::size_t seen = 0;
    const Catalog catalog = must(Catalog::build(
        mesh.view(), {}, {{}, resistance, anchors, Pace::area, Layout::banded, heap.resources()}));
    const std::vector<std::uint16_t> joints(40'000);
    const std::vector<float> weights(40'000, 0.25F);
    const std::array matrices{Transform::Identity()};
    const auto on_face_gone = [&](const GoneFace& face) {
        must(pose_face(mesh.view(), face.number, {joints, weights, matrices}));
    };
    const SurfaceId id = must(kit.add(catalog, {.on_face_gone = on_face_gone, .max_faces_per_step = 5}));
    std::vector<std::uint32_t> indices = mesh.indices;
    std::array<IndexRange, 8> dirty;

    const std::size_t before = heap_calls() + heap.calls;
    must(kit.play(id, 1));
    while (kit.is_playing(id)) {
        must(kit.step(1.0 / 60));
        for (const StepEvent& event : kit.events()) {
            seen += event.change.pieces().size() +
                    must(patch_indices(event.change, std::span{indices}, dirty)).size();
        }
        for (const DrawRanges& ranges : {kit.find(id)->draw_ranges(), kit.find(id)->edge_ranges(0.1)}) {
            for (const DrawRange range : ranges) seen += range.index_count;
        }
    }
    EXPECT_EQ(heap_calls() + heap.calls, before);
    EXPECT_GT(seen, 9000U);
}

TEST(Sizes, NoneWrapsRoundInThirtyTwoBits) {
    std::size_t asked = 0;
    Resources refusing;
    refusing.allocator = {[](void* user, std::size_t size, std::size_t /*alignment*/) -> void* {
                              *static_cast<std::size_t*>(user) = size;
                              return nullptr;
                          },
                          [](void*, void*, std::size_t) {}, &asked};
    const auto is_whole = [&](std::uint64_t bytes) { return asked == 0 || std::exchange(asked, 0) >= bytes; };

    // These need just over 2^32 bytes, and indices.
    EXPECT_TRUE(
        fails(Catalog::build({.indices = Indices::unindexed(300'000'000)}, {}, {.resources = refusing}),
              ErrorCode::out_of_memory, "memory"));
    EXPECT_TRUE(is_whole(4'400'000'000));
    EXPECT_TRUE(fails(make_box({1, 1, 1}, 10'923, refusing), ErrorCode::out_of_memory, "memory"));
    EXPECT_TRUE(is_whole(std::uint64_t{144} * 10'923 * 10'923));

    std::array<float, 4> values{};
    EXPECT_TRUE(fails(interpolate(std::array{NewVertex{.vertex = UINT32_MAX}}, {values.data(), 4, 4, 1}),
                      ErrorCode::index_out_of_range, "4294967296"));
}

}  // namespace
