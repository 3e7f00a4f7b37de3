// How many times the source's closed surfaces wind round a point.
#pragma once

#include "src/solid/data.hpp"

namespace mordant::detail {

struct Windings {
    std::int64_t eroding = 0;
    std::int64_t fixed = 0;
};

/// The point is finite, and in mesh space.
Windings windings_at(const SolidData& solid, const Vector& point) noexcept;

}  // namespace mordant::detail
