// The tests also run where exceptions are off.
#pragma once

#include <cstdlib>
#include <iostream>
#include <stdexcept>
#include <string>

namespace support {

#if defined(__cpp_exceptions)
inline constexpr bool has_exceptions = true;

[[noreturn]] inline void raise(const std::string& message) {
    throw std::runtime_error(message);
}
#else
inline constexpr bool has_exceptions = false;

[[noreturn]] inline void raise(const std::string& message) {
    std::cerr << message << '\n';
    std::abort();
}
#endif

}  // namespace support

#define NEEDS_EXCEPTIONS \
    if (!support::has_exceptions) GTEST_SKIP() << "exceptions are off"
