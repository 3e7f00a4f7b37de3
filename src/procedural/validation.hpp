#pragma once

#include <string>
#include <string_view>

#include "mordant/procedural/archetype.hpp"
#include "src/base/fail.hpp"

namespace mordant::procedural::detail {

using mordant::detail::callback_threw;
using mordant::detail::fail;
using mordant::detail::Failure;
using mordant::detail::out_of_memory;
using mordant::detail::pass;

// These throw std::bad_alloc, for `or_out_of_memory` to catch.

/// An untrusted name as short, printable ASCII.
std::string escaped(std::string_view name);

/// The value as it would be applied.
Result<Value> clean(const Archetype& archetype, std::string_view name, const Value& value);

Result<void> check_size(const Eigen::Vector3f& size);
Result<void> check_block(const Block& block, std::size_t number);

template <class Work>
// NOLINTNEXTLINE(bugprone-exception-escape): the work reads only variants that it has checked.
auto or_out_of_memory(const Work& work) noexcept -> decltype(work()) {
    try {
        return work();
    } catch (const std::bad_alloc&) {
        return out_of_memory();
    }
}

}  // namespace mordant::procedural::detail
