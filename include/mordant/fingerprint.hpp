#pragma once

#include <cstdint>

#include "mordant/error.hpp"
#include "mordant/export.h"
#include "mordant/mesh.hpp"
#include "mordant/resources.hpp"

namespace mordant {

/// A hash that tells meshes apart: of the index values, and of each submesh's run of them and base vertex.
/// Positions, transforms, winding and index width do not count, and the positions may be left out. It is
/// never 0, and is the same everywhere and in later releases, so an engine may store it with an asset. It
/// catches mistakes, not forgery. One pass over the indices. Any thread.
[[nodiscard]] MORDANT_API Result<std::uint64_t> fingerprint(const MeshView& mesh,
                                                            const Resources& resources = {}) noexcept;

}  // namespace mordant
