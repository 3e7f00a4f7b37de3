#include "src/procedural/validation.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>

namespace mordant::procedural {

using namespace detail;

namespace {

constexpr std::size_t longest_quoted_name = 40;

const char* type_name(const Value& value) {
    return std::array{"bool", "number", "string", "colour", "vector"}[value.data.index()];
}

/// Calls `visit` on each number in a value, and returns whether it has any.
template <class AnyValue, class Visit>
bool for_each_number(AnyValue& value, const Visit& visit) {
    if (auto* number = std::get_if<double>(&value.data)) {
        visit(*number);
    } else if (auto* colour = std::get_if<Colour>(&value.data)) {
        for (auto* channel : {&colour->red, &colour->green, &colour->blue}) visit(*channel);
    } else if (auto* vector = std::get_if<Eigen::Vector3f>(&value.data)) {
        for (auto& part : *vector) visit(part);
    } else {
        return false;
    }
    return true;
}

template <class... Parts>
Failure reject(ErrorCode code, std::string_view name, const Parts&... parts) {
    return fail(code, "parameter \"", escaped(name), "\" ", parts...);
}

Result<void> check_rule(const Archetype& archetype, const std::string& name, const Rule& rule) {
    const auto initial = archetype.defaults.find(name);
    if (initial == archetype.defaults.end())
        return reject(ErrorCode::invalid_argument, name, "has a rule and no default");
    if (std::isnan(rule.min.value_or(0)) || std::isnan(rule.max.value_or(0))) {
        return reject(ErrorCode::not_finite, name, "has a min or max that is NaN");
    }
    if (rule.min && rule.max && *rule.min > *rule.max)
        return reject(ErrorCode::invalid_argument, name, "has a min above its max");
    if ((rule.min || rule.max) && !for_each_number(initial->second, [](double) {})) {
        return reject(ErrorCode::invalid_argument, name, "is a ", type_name(initial->second),
                      ", which has no min or max");
    }
    for (const Value& choice : rule.one_of) {
        if (clean(archetype, name, choice) != choice) {
            return reject(ErrorCode::invalid_argument, name,
                          "has a one_of value that breaks its type or range");
        }
    }
    return {};
}

Result<void> check_parts(const Archetype& archetype) {
    if (auto ok = check_size(archetype.size); !ok) return ok;
    for (const auto& [name, rule] : archetype.rules) {
        if (auto ok = check_rule(archetype, name, rule); !ok) return ok;
    }
    for (const auto& [name, value] : archetype.defaults) {
        if (clean(archetype, name, value) != value)
            return reject(ErrorCode::invalid_argument, name, "has a default that breaks its rule");
        const auto declared = archetype.generator.defaults.find(name);
        if (declared != archetype.generator.defaults.end() &&
            declared->second.data.index() != value.data.index()) {
            return reject(ErrorCode::invalid_argument, name, "is a ", type_name(value),
                          ", and its generator reads a ", type_name(declared->second));
        }
    }
    return {};
}

}  // namespace

std::string detail::escaped(std::string_view name) {
    std::string text;
    for (const char letter : name.substr(0, longest_quoted_name)) {
        const auto byte = static_cast<unsigned char>(letter);
        if (byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\') {
            text += letter;
        } else {
            std::array<char, 5> code{};
            std::snprintf(code.data(), code.size(), "\\x%02x", byte);
            text += code.data();
        }
    }
    return name.size() > longest_quoted_name ? text + "..." : text;
}

Result<Value> detail::clean(const Archetype& archetype, std::string_view name, const Value& value) {
    const auto initial = archetype.defaults.find(name);
    if (initial == archetype.defaults.end()) return reject(ErrorCode::invalid_argument, name, "is unknown");
    if (initial->second.data.index() != value.data.index()) {
        return reject(ErrorCode::invalid_argument, name, "must be a ", type_name(initial->second), ", not a ",
                      type_name(value));
    }
    if (const auto* text = std::get_if<std::string>(&value.data);
        text != nullptr && text->size() > max_string_length) {
        return reject(ErrorCode::too_large, name, "has ", text->size(), " bytes; the limit is ",
                      max_string_length);
    }
    bool has_nan = false;
    bool has_infinity = false;
    for_each_number(value, [&](double number) {
        has_nan = has_nan || std::isnan(number);
        has_infinity = has_infinity || std::isinf(number);
    });
    if (has_nan) return reject(ErrorCode::not_finite, name, "is NaN");

    const auto found = archetype.rules.find(name);
    if (found == archetype.rules.end()) return value;
    const Rule& rule = found->second;
    if (!rule.one_of.empty() && std::ranges::find(rule.one_of, value) == rule.one_of.end()) {
        return reject(ErrorCode::invalid_argument, name, "is not one of its ", rule.one_of.size(),
                      " choices");
    }
    if (has_infinity && (rule.min || rule.max)) return reject(ErrorCode::not_finite, name, "is infinite");
    Value clamped = value;
    for_each_number(clamped, [&]<class Number>(Number& number) {
        if (rule.min && number < *rule.min) number = static_cast<Number>(*rule.min);
        if (rule.max && number > *rule.max) number = static_cast<Number>(*rule.max);
    });
    return clamped;
}

Result<void> detail::check_size(const Eigen::Vector3f& size) {
    if (!size.allFinite()) return fail(ErrorCode::not_finite, "the size is not finite");
    if (size.minCoeff() <= 0) return fail(ErrorCode::invalid_argument, "the size is not positive");
    return {};
}

Colour detail::in_range(const Colour& colour) {
    const auto clamp = [](float channel) { return std::clamp(channel, 0.0F, 255.0F); };
    return {clamp(colour.red), clamp(colour.green), clamp(colour.blue)};
}

Result<void> detail::check_block(const Block& block, std::size_t number) {
    if (!block.size.allFinite() || !block.pose.matrix().allFinite())
        return fail(ErrorCode::not_finite, "block ", number, " is not finite");
    if (std::isnan(block.colour.red) || std::isnan(block.colour.green) || std::isnan(block.colour.blue))
        return fail(ErrorCode::not_finite, "the colour of block ", number, " is NaN");
    if (block.size.minCoeff() < 0)
        return fail(ErrorCode::invalid_argument, "block ", number, " has a negative size");
    return {};
}

Result<void> check(const Archetype& archetype) noexcept {
    return or_out_of_memory([&]() -> Result<void> {
        auto ok = check_parts(archetype);
        if (ok || ok.error().code == ErrorCode::out_of_memory) return ok;
        return fail(ok.error().code, "archetype \"", escaped(archetype.name), "\": ", ok.error().message);
    });
}

Result<Parameters> validate(const Archetype& archetype, const Writes& writes) noexcept {
    return or_out_of_memory([&]() -> Result<Parameters> {
        Parameters cleaned;
        for (const auto& [name, value] : writes) {
            auto applied = clean(archetype, name, value);
            if (!applied) return pass(applied);
            cleaned.insert_or_assign(name, std::move(*applied));
        }
        return cleaned;
    });
}

}  // namespace mordant::procedural
