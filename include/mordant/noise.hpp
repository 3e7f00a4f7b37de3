#pragma once

#include <span>

#include "mordant/error.hpp"
#include "mordant/export.h"

namespace mordant {

/// Perlin noise, equal to Luau's `math.noise`: about -1 to 1, zero at whole coordinates, repeating every
/// 256. NaN if an argument is not finite. Any thread.
MORDANT_API float noise(double x, double y, double z) noexcept;

/// The same for columns of points, vectorized, on the calling thread. It is fastest when neighbours in the
/// columns are neighbours in space. Fails if the four lengths differ.
[[nodiscard]] MORDANT_API Result<void> noise(std::span<const double> x, std::span<const double> y,
                                             std::span<const double> z, std::span<float> out) noexcept;
[[nodiscard]] MORDANT_API Result<void> noise(std::span<const float> x, std::span<const float> y,
                                             std::span<const float> z, std::span<float> out) noexcept;

}  // namespace mordant
