// Scores faces and puts them in order, in parallel.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "mordant/resources.hpp"
#include "src/base/fail.hpp"
#include "src/base/function_ref.hpp"

namespace mordant::detail {

/// Memory that the sort may scribble on. Callers lend what they have yet to fill, which spares page faults.
struct SortMemory {
    double* scores;              ///< One for each face.
    std::span<std::byte> spare;  ///< Aligned for doubles. The sort allocates what this cannot hold.
};

/// Writes the scores, none NaN, of at most a block of faces. Returns false if one of the faces is bad.
using ScoreFaces = FunctionRef<bool(std::uint32_t first, std::uint32_t count, double* scores)>;

/// Fills `faces` with the face numbers, by score and then by number. If any face is bad, the result is
/// `explain` of the lowest. A failure leaves the spare memory as it was.
Result<void> sort_faces(std::span<std::uint32_t> faces, ScoreFaces score,
                        FunctionRef<Failure(std::uint32_t face)> explain, SortMemory memory,
                        const Resources& resources) noexcept;

}  // namespace mordant::detail
