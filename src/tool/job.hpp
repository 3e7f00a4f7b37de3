#pragma once

#include "src/tool/files/sources.hpp"
#include "src/tool/request.hpp"
#include "src/tool/scene/scene.hpp"

namespace tool {

/// A scene that is ready to erode.
struct Job {
    Sources sources;
    Scene scene;
    std::vector<bool> chosen;
    std::vector<float> resistance;
};

}  // namespace tool
