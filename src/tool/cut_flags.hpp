// The flags that cut a solid.
#pragma once

#include <CLI/CLI.hpp>

#include "src/tool/request.hpp"

namespace tool {

/// Empty unless it is all finite numbers, between commas.
std::vector<float> numbers_of(const std::string& text);

void add_cut_flags(CLI::App& command, CLI::Option* solid, Request& request);

}  // namespace tool
