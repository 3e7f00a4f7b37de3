// The flags that say what a solid is made of.
#pragma once

#include <CLI/CLI.hpp>

#include "src/tool/request.hpp"

namespace tool {

CLI::Option* add_matter_flag(CLI::App& command, Request& request);

/// `--inside` and `--max-hardness`, which both need `solid`.
void add_inside_and_blade_flags(CLI::App& command, CLI::Option* solid, Request& request);

}  // namespace tool
