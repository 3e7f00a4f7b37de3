// Stores that pass the caches by, and so need not first read what they overwrite.
#include <algorithm>
#include <cstring>

#include "simd/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/stream.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace mordant::simd::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

void stream_lines(std::uint8_t* out, const std::uint8_t* in, std::size_t size) {
    const hn::ScalableTag<std::uint32_t> words;
    const hn::Repartition<std::uint8_t, decltype(words)> bytes;
    const std::size_t head = std::min(size, -reinterpret_cast<std::uintptr_t>(out) % 64);
    const std::size_t end = size - (size - head) % 64;
    std::memcpy(out, in, head);
#if HWY_ARCH_X86 && HWY_TARGET != HWY_SCALAR && HWY_TARGET != HWY_EMU128
    for (std::size_t i = head; i < end; i += hn::Lanes(bytes)) {
        hn::Stream(hn::BitCast(words, hn::LoadU(bytes, in + i)), words,
                   reinterpret_cast<std::uint32_t*>(out + i));
    }
#else
    std::memcpy(out + head, in + head, end - head);
    static_cast<void>(bytes);
#endif
    std::memcpy(out + end, in + end, size - end);
}

}  // namespace mordant::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mordant::simd {

HWY_EXPORT(stream_lines);

void stream(void* out, const void* in, std::size_t size) {
    HWY_DYNAMIC_DISPATCH(stream_lines)(static_cast<std::uint8_t*>(out), static_cast<const std::uint8_t*>(in),
                                       size);
}

void finish_streams() {
    hwy::FlushStream();
}

}  // namespace mordant::simd
#endif
