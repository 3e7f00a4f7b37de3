// Builds errors without throwing.
#pragma once

#include <array>
#include <concepts>
#include <cstdio>
#include <limits>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

#include "mordant/error.hpp"
#include "src/base/guard.hpp"

namespace mordant::detail {

using Failure = tl::unexpected<Error>;

/// The message is short enough for a string to hold without allocating: 32-bit libc++ has room for 10
/// letters.
inline Failure out_of_memory() noexcept {
    return Failure{Error{ErrorCode::out_of_memory, sizeof(std::string) > 12 ? "out of memory" : "no memory"}};
}

/// For work that uses the C++ heap and returns a `Result`.
template <class Work>
auto or_out_of_memory(const Work& work) noexcept {
    return unless_heap_fails(work, out_of_memory);
}

inline void append(std::string& text, std::string_view part) {
    text += part;
}

template <std::integral Number>
void append(std::string& text, Number number) {
    text += std::to_string(number);
}

/// Not `std::to_chars`, which only Apple's recent systems have for floats.
template <std::floating_point Number>
void append(std::string& text, Number number) {
    std::array<char, 32> digits{};
    std::snprintf(digits.data(), digits.size(), "%.*g", std::numeric_limits<Number>::digits10,
                  double{number});
    text += digits.data();
}

/// An error whose message joins the strings and numbers given.
template <class... Parts>
Failure fail(ErrorCode code, const Parts&... parts) noexcept {
    return or_out_of_memory([&] {
        Error error{code};
        (append(error.message, parts), ...);
        return Failure{std::move(error)};
    });
}

/// `what` may be null.
inline Failure callback_threw(const char* who, const char* what) noexcept {
    return what != nullptr ? fail(ErrorCode::callback_failed, who, " threw: ", what)
                           : fail(ErrorCode::callback_failed, who, " threw");
}

/// Runs the game's code, which `who` names, and returns whether it finished. `outcome` keeps the first
/// failure.
template <class Call>
bool run_callback(const char* who, Result<void>& outcome, const Call& call) noexcept {
    return unless_it_throws(
        [&] {
            call();
            return true;
        },
        [&](const char* what) {
            if (outcome) outcome = callback_threw(who, what);
            return false;
        });
}

/// Hands on the error of a failed result.
template <class T>
Failure pass(Result<T>& failed) noexcept {
    return Failure{std::move(failed.error())};
}

}  // namespace mordant::detail
