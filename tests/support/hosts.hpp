// The processors, threads and heaps that an engine might offer.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <mordant/mordant.hpp>

namespace support {

/// Runs `body` on each instruction set that both the library and this processor have.
void on_every_target(const std::function<void()>& body);

/// Runs `body` with denormals flushed and rounding upward, which new threads inherit. It must leave them so.
void in_odd_float_mode(const std::function<void()>& body);

/// A job system of `workers` plain threads, which take tasks from the last to the first.
mordant::Resources with_threads(std::uint32_t workers);

/// Tracks its blocks, fills them with junk, and can refuse one.
struct TestHeap {
    std::map<void*, std::size_t> blocks{};
    std::size_t calls = 0;
    std::size_t refuse_call = SIZE_MAX;
    std::size_t bytes = 0;
    std::size_t peak = 0;

    mordant::Resources resources();
};

/// Runs `work` with its first allocation refused, then its second, until it needs no more. Each refusal must
/// give `out_of_memory` and leak nothing. Returns how many there were.
std::size_t refuse_each_allocation(
    const std::function<mordant::Result<void>(const mordant::Resources&)>& work);

}  // namespace support
