// The node tree's transforms.
#pragma once

#include <vector>

#include "src/tool/scene/scene.hpp"

namespace tool {

/// Scores depend on this and on `placements_of` to the last bit, so their roundings are part of the released
/// order.
mordant::Transform matrix_of(const Trs& trs);

/// Every node, each after its parent, and those in `starts` as early as that allows. Fails for a cycle.
std::vector<std::size_t> parents_first(const std::vector<Node>& nodes, std::vector<std::size_t> starts = {});

/// For each node, the transform into the scene's coordinates.
std::vector<mordant::Transform> placements_of(const std::vector<Node>& nodes);

/// Gives every node a `trs`. A sheared one gains a parent, since it takes two to say that.
void split_transforms(Scene& scene);

}  // namespace tool
