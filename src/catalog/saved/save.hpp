// `Catalog::save` in two halves, for callers that bring the memory.
#pragma once

#include <cstddef>
#include <span>

#include "src/catalog/data.hpp"

namespace mordant::detail {

std::size_t saved_size(const CatalogData& data) noexcept;

/// `file` has exactly that size.
void write_saved(const CatalogData& data, std::span<std::byte> file, const JobSystem& jobs) noexcept;

}  // namespace mordant::detail
