// `&&` and `||` for tests whose outcome is as good as random. They work out every term, and do not branch.
#pragma once

#include <concepts>

namespace mordant::detail {

template <std::same_as<bool>... Terms>
constexpr bool every(Terms... terms) noexcept {
    return (static_cast<unsigned>(terms) & ...) != 0;
}

template <std::same_as<bool>... Terms>
constexpr bool some(Terms... terms) noexcept {
    return (static_cast<unsigned>(terms) | ...) != 0;
}

}  // namespace mordant::detail
