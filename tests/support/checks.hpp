// Assertions about results.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <mordant/mordant.hpp>
#include <string>
#include <vector>

#include "tests/support/raise.hpp"

namespace support {

/// The value of a result that must not fail.
template <class T>
T must(mordant::Result<T> result) {
    if (!result) raise(result.error().message);
    if constexpr (!std::is_void_v<T>) return std::move(*result);
}

template <class T>
testing::AssertionResult fails(const mordant::Result<T>& result, mordant::ErrorCode code,
                               const std::string& words) {
    if (result) return testing::AssertionFailure() << "it succeeded";
    const mordant::Error& error = result.error();
    if (error.code == code && error.message.find(words) != std::string::npos)
        return testing::AssertionSuccess();
    return testing::AssertionFailure() << "code " << static_cast<int>(error.code) << ": " << error.message;
}

template <class Range>
auto to_vector(const Range& range) {
    return std::vector<std::ranges::range_value_t<Range>>(range.begin(), range.end());
}

inline constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();
inline constexpr double infinity = std::numeric_limits<double>::infinity();
inline constexpr float float_nan = std::numeric_limits<float>::quiet_NaN();
inline constexpr float float_infinity = std::numeric_limits<float>::infinity();

}  // namespace support
