// The only code that knows whether exceptions are on. Mordant throws none. Where they are on, it turns those
// of the game's callbacks and of the standard library into errors.
#pragma once

#include <exception>
#include <new>

namespace mordant::detail {

#if defined(__cpp_exceptions) || defined(_CPPUNWIND)

/// `work()`, or `otherwise()` if the C++ heap runs out.
template <class Work, class Otherwise>
// NOLINTNEXTLINE(bugprone-exception-escape): nothing else is thrown, since variants are checked first.
auto unless_heap_fails(const Work& work, const Otherwise& otherwise) noexcept -> decltype(work()) {
    try {
        return work();
    } catch (const std::bad_alloc&) {
        return otherwise();
    }
}

/// `work()`, or `otherwise(what)` if it throws. `what` is null for an exception that has no message.
template <class Work, class Otherwise>
auto unless_it_throws(const Work& work, const Otherwise& otherwise) noexcept -> decltype(work()) {
    try {
        return work();
    } catch (const std::exception& error) {
        return otherwise(error.what());
    } catch (...) {
        return otherwise(nullptr);
    }
}

/// `describe(what)`, for an exception that was caught earlier.
template <class Describe>
auto describe_thrown(const std::exception_ptr& thrown, const Describe& describe) noexcept {
    return unless_it_throws([&]() -> decltype(describe(nullptr)) { std::rethrow_exception(thrown); },
                            describe);
}

#else

template <class Work, class Otherwise>
auto unless_heap_fails(const Work& work, const Otherwise& /*otherwise*/) noexcept {
    return work();
}

template <class Work, class Otherwise>
auto unless_it_throws(const Work& work, const Otherwise& /*otherwise*/) noexcept {
    return work();
}

template <class Describe>
auto describe_thrown(const std::exception_ptr& /*thrown*/, const Describe& describe) noexcept {
    return describe(nullptr);
}

#endif

}  // namespace mordant::detail
