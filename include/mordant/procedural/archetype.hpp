#pragma once

#include <Eigen/Core>
#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "mordant/error.hpp"
#include "mordant/procedural/generator.hpp"
#include "mordant/procedural/value.hpp"

namespace mordant::procedural {

/// The most bytes that a string value may have.
inline constexpr std::size_t max_string_length = 1024;

struct Rule {
    std::optional<double> min{};  ///< These clamp a number, or each part of a colour or vector.
    std::optional<double> max{};
    std::vector<Value> one_of{};  ///< Unless it is empty, any other value is rejected.
};

/// A kind of model.
struct Archetype {
    std::string name{};
    Generator generator{};  ///< A service needs one. Validation does not.
    Parameters defaults{};  ///< Fixes the only names that may be written, and their types.
    std::map<std::string, Rule, std::less<>> rules{};
    Eigen::Vector3f size = Eigen::Vector3f::Ones();
};

/// Fails if the archetype contradicts itself or its generator. Any thread.
[[nodiscard]] Result<void> check(const Archetype& archetype) noexcept;

/// The values as they would be applied, or the reason for the first that would not. Any thread.
[[nodiscard]] Result<Parameters> validate(const Archetype& archetype, const Writes& writes) noexcept;

/// "Crate": a block stack of 4 by 4 by 4, with Blocks 1 to 16, Jitter 0 to 1 and Seed 0 to 2^31.
Archetype crate();

}  // namespace mordant::procedural
