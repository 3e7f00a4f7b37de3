#pragma once

#include "src/tool/scene/scene.hpp"

namespace studio {

/// A skinned figure of boxes, with one clip. It is in metres, stands on y = 0 and faces z.
tool::Scene make_runner();

}  // namespace studio
