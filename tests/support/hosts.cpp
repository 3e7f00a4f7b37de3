#include "tests/support/hosts.hpp"

#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <atomic>
#include <cfenv>
#include <cstring>
#include <new>
#include <thread>
#include <vector>

#if defined(__SSE2__)
#include <xmmintrin.h>
#endif

namespace support {

void on_every_target(const std::function<void()>& body) {
    hwy::SetSupportedTargetsForTest(0);
    const auto targets = hwy::SupportedAndGeneratedTargets();
    ASSERT_FALSE(targets.empty());
    for (const auto target : targets) {
        SCOPED_TRACE(hwy::TargetName(target));
        hwy::SetSupportedTargetsForTest(target);
        body();
    }
    hwy::SetSupportedTargetsForTest(0);
}

void in_odd_float_mode(const std::function<void()>& body) {
    std::fenv_t before{};
    std::fegetenv(&before);
#if defined(__SSE2__)
    const unsigned control = _mm_getcsr();
    _mm_setcsr(control | 0x8040U);
#elif defined(__aarch64__) && defined(__GLIBC__)
    std::fenv_t flushing = before;
    flushing.__fpcr |= 1U << 24U;
    std::fesetenv(&flushing);
#elif defined(__arm__) && defined(__GLIBC__)
    std::fenv_t flushing = before;
    flushing.__cw |= 1U << 24U;
    std::fesetenv(&flushing);
#else
    GTEST_SKIP() << "there is no known way to flush denormals here";
#endif
    std::fesetround(FE_UPWARD);
    body();
    const volatile float tiny = 0x1p-126F;
    const volatile float half = tiny / 2;
    EXPECT_EQ(half, 0);
    EXPECT_EQ(std::fegetround(), FE_UPWARD);
    std::fesetenv(&before);
#if defined(__SSE2__)
    _mm_setcsr(control);  // MinGW's fesetenv leaves this register as it is.
#endif
}

mordant::Resources with_threads(std::uint32_t workers) {
    static std::array<char, 64> tags{};
    const auto run = [](void* user, std::uint32_t count, mordant::JobSystem::Task task, void* context) {
        std::atomic<std::int64_t> left = count;
        const auto work = [&] {
            for (std::int64_t i = --left; i >= 0; i = --left) task(context, static_cast<std::uint32_t>(i));
        };
        std::vector<std::thread> threads(static_cast<std::size_t>(static_cast<char*>(user) - tags.data()));
#if defined(__EMSCRIPTEN__)
        work();  // There are no threads, but the tasks still run out of order.
#else
        for (auto& thread : threads) thread = std::thread(work);
        for (auto& thread : threads) thread.join();
#endif
    };
    return {.jobs = {.run = run, .user = &tags.at(workers), .workers = workers}};
}

mordant::Resources TestHeap::resources() {
    constexpr std::size_t block_alignment = 64;
    const auto allocate = [](void* user, std::size_t size, std::size_t alignment) -> void* {
        auto& heap = *static_cast<TestHeap*>(user);
        EXPECT_EQ(block_alignment % alignment, 0U);
        if (heap.calls++ == heap.refuse_call) return nullptr;
        void* memory = ::operator new(size, std::align_val_t{block_alignment}, std::nothrow);
        if (memory == nullptr) return nullptr;
        std::memset(memory, 0xCD, size);
        heap.blocks[memory] = size;
        heap.bytes += size;
        heap.peak = std::max(heap.peak, heap.bytes);
        return memory;
    };
    const auto free = [](void* user, void* memory, std::size_t size) {
        auto& heap = *static_cast<TestHeap*>(user);
        EXPECT_EQ(heap.blocks.at(memory), size);
        heap.blocks.erase(memory);
        heap.bytes -= size;
        ::operator delete(memory, std::align_val_t{block_alignment});
    };
    return {.allocator = {.allocate = allocate, .deallocate = free, .user = this}};
}

std::size_t refuse_each_allocation(
    const std::function<mordant::Result<void>(const mordant::Resources&)>& work) {
    for (std::size_t call = 0;; ++call) {
        SCOPED_TRACE(call);
        TestHeap heap{.refuse_call = call};
        const mordant::Result<void> result = work(heap.resources());
        EXPECT_TRUE(heap.blocks.empty());
        if (heap.calls <= call) {
            EXPECT_TRUE(result);
            return call;
        }
        EXPECT_TRUE(!result && result.error().code == mordant::ErrorCode::out_of_memory);
    }
}

}  // namespace support
