#pragma once

#include "src/tool/request.hpp"

namespace tool {

void erode(const Request& request);
void preview(const Request& request);
void bake(const Request& request);
void print_ranks(const Request& request);

}  // namespace tool
