#pragma once

#include <set>
#include <string>

#include "src/tool/gltf/document.hpp"

namespace tool::gltf {

/// Turns Draco's primitives and meshopt's views into plain ones. Returns what it undid, as nouns.
std::set<std::string> decompress(Document& document);

}  // namespace tool::gltf
