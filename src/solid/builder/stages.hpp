// The stages that turn a mended shell into a solid, in their order.
#pragma once

#include "src/solid/data.hpp"

namespace mordant::detail {

/// Gives the solid its lattice and its map of bricks. A cell of 0 is fitted. A mesh with no extent gets a
/// lattice of no cells.
Result<void> fit_lattice(SolidData& solid, double cell, const JobSystem& jobs) noexcept;

/// What is wrong with the options' matter, or with the way down.
Result<void> check_matter(const SolidOptions& options, std::size_t submesh_count) noexcept;

/// Gives each body its bounds, its swatches and its matter. Returns false when there is no memory.
bool assign_matter(const SolidOptions& options, SolidData& solid) noexcept;

/// Gives it its trees and bundles, and draws those at rest. Returns false when there is no memory.
bool bundle_faces(SolidData& solid, const JobSystem& jobs) noexcept;

/// Gives each body its rank and its share, so that the solid's volume counts overlaps once. Returns false
/// when there is no memory.
bool measure_bodies(SolidData& solid, const JobSystem& jobs) noexcept;

}  // namespace mordant::detail
