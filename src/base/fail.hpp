// Builds errors without throwing.
#pragma once

#include <array>
#include <charconv>
#include <exception>
#include <new>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

#include "mordant/error.hpp"

namespace mordant::detail {

using Failure = tl::unexpected<Error>;

/// The message is short enough for a string to hold without allocating.
inline Failure out_of_memory() noexcept {
    return Failure{Error{ErrorCode::out_of_memory, "out of memory"}};
}

inline void append(std::string& text, std::string_view part) {
    text += part;
}

template <class Number>
    requires std::is_arithmetic_v<Number>
void append(std::string& text, Number number) {
    std::array<char, 32> digits{};
    text.append(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr);
}

/// An error whose message joins the strings and numbers given.
template <class... Parts>
Failure fail(ErrorCode code, const Parts&... parts) noexcept {
    try {
        Error error{code};
        (append(error.message, parts), ...);
        return Failure{std::move(error)};
    } catch (const std::bad_alloc&) {
        return out_of_memory();
    }
}

/// The error for the exception being handled, which `who` threw.
inline Failure callback_threw(const char* who) noexcept {
    try {
        throw;
    } catch (const std::exception& error) {
        return fail(ErrorCode::callback_failed, who, " threw: ", error.what());
    } catch (...) {
        return fail(ErrorCode::callback_failed, who, " threw");
    }
}

/// Hands on the error of a failed result.
template <class T>
Failure pass(Result<T>& failed) noexcept {
    return Failure{std::move(failed.error())};
}

}  // namespace mordant::detail
