#pragma once

#include <Eigen/Core>
#include <span>
#include <type_traits>
#include <vector>

#include "mordant/error.hpp"
#include "mordant/export.h"
#include "mordant/mesh.hpp"
#include "mordant/resources.hpp"

namespace mordant {

/// A float64 that any integer initializes without a narrowing error. Keep it within 32 bits: far beyond,
/// rounding flattens the noise along y.
struct Seed {
    double value = 0;

    Seed() = default;
    template <class Number>
        requires std::is_arithmetic_v<Number>
    constexpr Seed(Number number) noexcept : value(static_cast<double>(number)) {}

    constexpr operator double() const noexcept { return value; }
};

/// Gives each face a score from its centroid. Low scores erode first. Lengths are in mesh units.
struct Pattern {
    Seed seed{};
    double noise_scale = 0.35;                       ///< A frequency: larger gives smaller holes.
    Eigen::Vector3f bias = Eigen::Vector3f::Zero();  ///< Score per unit. Pointing up erodes from below.
};

/// The rank of each centroid: `(slot + 0.5) / n`, where slots sort by score and then by position in
/// `centroids`. Linear time, in parallel. The result is on the C++ heap. Any thread.
[[nodiscard]] MORDANT_API Result<std::vector<double>> order(std::span<const Eigen::Vector3f> centroids,
                                                            const Pattern& pattern = {},
                                                            const Resources& resources = {}) noexcept;

/// The diagonal, in mesh units, of the model that the default pattern suits.
inline constexpr double reference_size = 24;

/// Rescales a pattern so that it looks on `mesh` as it would on a model of `reference_size`. A mesh with no
/// extent leaves it as it is. One pass over the faces. Any thread.
[[nodiscard]] MORDANT_API Result<Pattern> fit_pattern(const MeshView& mesh, const Pattern& pattern = {},
                                                      const Allocator& allocator = {}) noexcept;

}  // namespace mordant
