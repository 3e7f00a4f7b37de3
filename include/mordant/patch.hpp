#pragma once

#include <cstdint>
#include <span>

#include "mordant/change.hpp"
#include "mordant/error.hpp"
#include "mordant/export.h"

namespace mordant {

/// Applies a change to the caller's own copy of the source indices, for engines that cannot draw a range or
/// that need stable primitive ids. A gone face collapses onto its first index, and a knit one gets its three
/// back.
///
/// Returns the start of `dirty`, filled with ascending, separate ranges that cover what was written. With
/// room for a range for each changed face they cover nothing else; with less, they merge across gaps. The
/// cost follows the faces that changed. Fails if `indices` is too short or an index does not fit.
[[nodiscard]] MORDANT_API Result<std::span<IndexRange>> patch_indices(
    const Change& change, std::span<std::uint32_t> indices, std::span<IndexRange> dirty = {}) noexcept;
[[nodiscard]] MORDANT_API Result<std::span<IndexRange>> patch_indices(
    const Change& change, std::span<std::uint16_t> indices, std::span<IndexRange> dirty = {}) noexcept;

}  // namespace mordant
