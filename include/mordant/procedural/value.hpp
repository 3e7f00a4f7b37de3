#pragma once

#include <Eigen/Core>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

namespace mordant::procedural {

/// Channels run from 0 to 255. Geometry clamps them to that.
struct Colour {
    float red = 0;
    float green = 0;
    float blue = 0;

    bool operator==(const Colour&) const = default;
};

/// A bool, a number, a string, a colour or a vector. Any integer is a number, and a literal is a string.
struct Value {
    std::variant<bool, double, std::string, Colour, Eigen::Vector3f> data;

    template <class Number>
        requires std::is_arithmetic_v<Number>
    Value(Number number) noexcept
        : data(static_cast<std::conditional_t<std::is_same_v<Number, bool>, bool, double>>(number)) {}
    Value(const char* text) : data(std::string(text)) {}
    Value(std::string_view text) : data(std::string(text)) {}
    Value(std::string text) noexcept : data(std::move(text)) {}
    Value(const Colour& colour) noexcept : data(colour) {}
    Value(const Eigen::Vector3f& vector) noexcept : data(vector) {}

    /// The value must be a `T`. A generator's declared parameters always have their declared types.
    template <class T>
    const T& as() const {
        return std::get<T>(data);
    }

    bool operator==(const Value&) const = default;
};

/// One value for each name.
using Parameters = std::map<std::string, Value, std::less<>>;

/// Names and values as they arrived: in order, and not yet trusted.
using Writes = std::vector<std::pair<std::string, Value>>;

}  // namespace mordant::procedural
