#pragma once

#include <cstdint>
#include <string>
#include <tl/expected.hpp>

namespace mordant {

/// Why a call failed. The numbers are stable.
enum class ErrorCode : std::int32_t {
    invalid_argument = 1,
    index_out_of_range = 2,
    partial_triangle = 3,
    bad_stride = 4,
    bad_submeshes = 5,  ///< They overlap, leave a gap or reach past the indices.
    not_finite = 6,
    overflow = 7,   ///< Finite input gave a centroid, score or index that its type cannot hold.
    too_large = 8,  ///< Past a stated limit.
    out_of_memory = 9,
};

struct Error {
    ErrorCode code = ErrorCode::invalid_argument;
    std::string message{};  ///< Names the face, vertex or parameter at fault.
};

/// A value, or why there is none. Mordant does not throw, and a failed call changes nothing.
template <class T>
using Result = tl::expected<T, Error>;

}  // namespace mordant
