// The flags that say what a solid is made of.
#pragma once

#include <CLI/CLI.hpp>

#include "src/tool/request.hpp"

namespace tool {

void add_matter_flags(CLI::App& command, CLI::Option* solid, Request& request);

}  // namespace tool
