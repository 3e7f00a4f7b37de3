// The formats without a node tree, in metres with y up. Each returns its file's bytes, adds to `output` the
// files that go beside it, and notes in `lost` what it cannot hold.
#pragma once

#include <string>

#include "src/tool/files/output.hpp"
#include "src/tool/scene/contents.hpp"

namespace tool {

std::string write_obj(Scene scene, Output& output, Contents& lost);
std::string write_ply(Scene scene, Output& output, Contents& lost);
std::string write_stl(Scene scene, Output& output, Contents& lost);

}  // namespace tool
