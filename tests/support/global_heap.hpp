// Replaces the global operator new, to count its calls and to make one fail.
#pragma once

#include <cstddef>

namespace support {

/// How often this thread has called `operator new`.
std::size_t heap_calls();

/// Makes this thread's `operator new` fail once, after `calls` more successes. SIZE_MAX disarms it.
void refuse_heap_after(std::size_t calls);

}  // namespace support
