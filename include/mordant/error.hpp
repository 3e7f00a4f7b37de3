#pragma once

#include <cstdint>
#include <string>
#include <tl/expected.hpp>

namespace mordant {

/// Why a call failed. The numbers are stable.
enum class ErrorCode : std::uint8_t {
    invalid_argument = 1,
    index_out_of_range = 2,
    partial_triangle = 3,
    bad_stride = 4,
    bad_submeshes = 5,  ///< They overlap, leave a gap or reach past the indices.
    not_finite = 6,
    overflow = 7,   ///< Finite input gave a centroid, score or index that its type cannot hold.
    too_large = 8,  ///< Past a stated limit.
    out_of_memory = 9,
    no_mesh = 10,
    mesh_unreadable = 11,
    live_mesh_failed = 12,  ///< The engine cannot make what a part would draw.
    budget_spent = 13,      ///< The kit's, or the engine's own.
    already_bound = 14,
    dead_surface = 15,
    callback_failed = 16,  ///< The game's code threw or ran out of time.
    wrong_state = 17,      ///< The call is not allowed at this moment.
    bad_data = 18,         ///< Saved data is of another kind, cut short or damaged.
    newer_data = 19,       ///< It was saved by a later Mordant, in a format that this one cannot read.
};

struct Error {
    ErrorCode code = ErrorCode::invalid_argument;
    std::string message{};  ///< Names the face, vertex or parameter at fault.
};

/// A value, or why there is none. Mordant does not throw, and a failed call changes nothing.
template <class T>
using Result = tl::expected<T, Error>;

}  // namespace mordant
