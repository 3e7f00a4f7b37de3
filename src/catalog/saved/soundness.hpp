// What every call may assume of a catalog. A build makes it so, and a loader must check it.
#pragma once

#include "src/catalog/data.hpp"

namespace mordant::detail {

// Each names the first part that is unsound, or returns null. The caller holds the default floating-point
// mode.

/// Before anything is allocated for it.
const char* find_unsound(const Recipe& recipe) noexcept;

/// Of a sound recipe, and before its groups are indexed. The loader checks the points as it copies them.
const char* find_unsound(const CatalogData& data, const JobSystem& jobs) noexcept;

/// After they are.
bool has_distinct_submeshes(const Baked& baked) noexcept;

}  // namespace mordant::detail
