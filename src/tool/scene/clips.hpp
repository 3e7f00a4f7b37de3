// What a clip does at one moment.
#pragma once

#include "src/tool/scene/scene.hpp"

namespace tool {

/// `side` is -1 for the tangent into a cubic key, and 1 for the one out of it.
Eigen::VectorXd key_value(const Track& track, const Node& node, std::size_t key, int side = 0);

/// At a share of the way to `key` from the one before.
Eigen::VectorXd value_between(const Track& track, const Node& node, std::size_t key, double share);

/// By its name, or else by its number. Fails if there is none.
const Clip& find_clip(const Scene& scene, const std::string& name);

/// Puts the nodes where a looping clip has them. Each must have a `trs`.
void play_clip(const Clip& clip, double seconds, std::vector<Node>& nodes);

}  // namespace tool
