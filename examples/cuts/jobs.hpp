// The three examples. Each prints what it finds, and throws if that is wrong.
#pragma once

#include "examples/studio/runner.hpp"
#include "examples/studio/studio.hpp"

namespace cuts {

using namespace studio;

// In props.cpp. They are in metres, and stand on y = 0.
tool::Scene make_brick_wall();
tool::Scene make_tower();

void cut_doorway(const Asset& wall, Album& album);
void fell_tower(const Asset& tower, Album& album);
void sever_forearm(Asset& runner, const std::string& clip_name, const std::string& bone, Album& album);

}  // namespace cuts
