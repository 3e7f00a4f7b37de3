// How many times the source's closed surfaces wind round a point.
#pragma once

#include "src/solid/data.hpp"

namespace mordant::detail {

/// What a face adds to the count at a point, if the ray from there along x passes through it.
std::int32_t crossings_of(const Corners& corners, const Vector& point) noexcept;

/// Of the faces that `counts`. The point is finite, and in mesh space.
std::int64_t winding_at(const SolidData& solid, const Vector& point,
                        FunctionRef<bool(const ShellFace&)> counts) noexcept;

}  // namespace mordant::detail
