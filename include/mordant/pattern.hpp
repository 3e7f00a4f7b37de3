#pragma once

#include <Eigen/Core>
#include <cstdint>
#include <span>
#include <type_traits>
#include <vector>

#include "mordant/error.hpp"
#include "mordant/export.h"
#include "mordant/mesh.hpp"
#include "mordant/resources.hpp"
#include "mordant/source.hpp"

namespace mordant {

/// A float64 that any integer initializes without a narrowing error. Keep it within 32 bits: far beyond,
/// rounding flattens the noise along y. Seeds repeat every 25,600, and those 104 apart are nearly alike: see
/// `Pattern::noise_offset`.
struct Seed {
    double value = 0;

    Seed() = default;
    template <class Number>
        requires std::is_arithmetic_v<Number>
    constexpr Seed(Number number) noexcept : value(static_cast<double>(number)) {}

    constexpr operator double() const noexcept { return value; }
};

inline constexpr std::uint32_t max_octaves = 8;

/// Gives each face a score from its centroid. Low scores erode first. Lengths are in mesh units.
struct Pattern {
    Seed seed{};
    double noise_scale = 0.35;                       ///< A frequency: larger gives smaller holes.
    Eigen::Vector3f bias = Eigen::Vector3f::Zero();  ///< Score per unit. Pointing up erodes from below.

    /// Layers of noise, each twice as fine and half as strong as the last.
    std::uint32_t octaves = 1;
    /// Unless zero, a direction along which the noise does not vary, so that holes go right through.
    Eigen::Vector3f through = Eigen::Vector3f::Zero();
    /// Borrowed. Each adds time in proportion to the faces.
    std::span<const Source> sources{};
    /// Score for each noise cell between a face and its nearest source: larger gives a cleaner front. A cell
    /// is `1 / noise_scale` long, or one unit where the scale is 0.
    double spread = 1;
    /// Moves the noise, in noise cells: each point gets the noise of the point this much further on. The seed
    /// moves it only along y, so this gives far more distinct patterns. It repeats every 256. A part along
    /// `through` does nothing.
    Eigen::Vector3d noise_offset = Eigen::Vector3d::Zero();
};

/// The rank of each centroid: `(slot + 0.5) / n`, where slots sort by score and then by position in
/// `centroids`. Linear time, in parallel. The result is on the C++ heap. Any thread.
[[nodiscard]] MORDANT_API Result<std::vector<double>> order(std::span<const Eigen::Vector3f> centroids,
                                                            const Pattern& pattern = {},
                                                            const Resources& resources = {}) noexcept;

/// The same, into the start of `ranks`, which a failure leaves as it was. Fails if `ranks` is too short.
[[nodiscard]] MORDANT_API Result<void> order(std::span<const Eigen::Vector3f> centroids,
                                             const Pattern& pattern, const Resources& resources,
                                             std::span<double> ranks) noexcept;

/// The diagonal, in mesh units, of the model that the default pattern suits.
inline constexpr double reference_size = 24;

/// Rescales `noise_scale` and `bias` so that a pattern looks on `mesh` as it would on a model of
/// `reference_size`. A mesh with no extent leaves it as it is. One pass over the faces, in parallel. Any
/// thread.
[[nodiscard]] MORDANT_API Result<Pattern> fit_pattern(const MeshView& mesh, const Pattern& pattern = {},
                                                      const Resources& resources = {}) noexcept;

}  // namespace mordant
