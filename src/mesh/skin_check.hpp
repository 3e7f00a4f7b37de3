#pragma once

#include "mordant/skin.hpp"
#include "src/base/fail.hpp"

namespace mordant::detail {

inline Result<void> check_skin(std::size_t joint_count, std::size_t weight_count,
                               std::uint32_t influences) noexcept {
    if (influences < 1 || influences > max_influences) {
        return fail(ErrorCode::invalid_argument, "the skin has ", influences, " influences, not 1 to ",
                    max_influences);
    }
    if (joint_count == weight_count && joint_count % influences == 0) return {};
    return fail(ErrorCode::invalid_argument, "the skin has ", joint_count, " joints and ", weight_count,
                " weights, not ", influences, " of each for every vertex");
}

}  // namespace mordant::detail
