#include "tests/support/global_heap.hpp"

#include <cstdint>
#include <cstdlib>
#include <new>

namespace {

thread_local std::size_t calls_made = 0;
thread_local std::size_t call_to_refuse = SIZE_MAX;

}  // namespace

std::size_t support::heap_calls() {
    return calls_made;
}

void support::refuse_heap_after(std::size_t calls) {
    call_to_refuse = calls == SIZE_MAX ? SIZE_MAX : calls_made + calls;
}

void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
    return calls_made++ == call_to_refuse ? nullptr : std::malloc(size == 0 ? 1 : size);
}

void* operator new(std::size_t size) {
    void* memory = operator new(size, std::nothrow);
#if defined(__cpp_exceptions)
    if (memory == nullptr) throw std::bad_alloc();
#else
    if (memory == nullptr) std::abort();
#endif
    return memory;
}

void operator delete(void* memory) noexcept {
    std::free(memory);
}

void operator delete(void* memory, std::size_t /*size*/) noexcept {
    std::free(memory);
}
