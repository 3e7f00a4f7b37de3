#pragma once

#include <string>
#include <string_view>

#include "mordant/procedural/archetype.hpp"
#include "src/base/fail.hpp"

namespace mordant::procedural::detail {

using mordant::detail::callback_threw;
using mordant::detail::describe_thrown;
using mordant::detail::fail;
using mordant::detail::Failure;
using mordant::detail::or_out_of_memory;
using mordant::detail::out_of_memory;
using mordant::detail::pass;
using mordant::detail::run_callback;

// These use the C++ heap, so call them inside `or_out_of_memory`.

/// An untrusted name as short, printable ASCII.
std::string escaped(std::string_view name);

/// The value as it would be applied.
Result<Value> clean(const Archetype& archetype, std::string_view name, const Value& value);

/// A parameter with no rule may hold any colour, so each is clamped on its way into geometry.
Colour in_range(const Colour& colour);

Result<void> check_size(const Eigen::Vector3f& size);
Result<void> check_block(const Block& block, std::size_t number);

}  // namespace mordant::procedural::detail
