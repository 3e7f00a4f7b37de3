#pragma once

#include <mordant/refine.hpp>
#include <span>

#include "src/tool/scene/vertices.hpp"

namespace tool {

/// The vertices and then the added ones, whose places must follow on. Every attribute, morph target and skin
/// weight is blended as its role asks, and rounded to its own type.
Vertices blended(const Vertices& vertices, std::span<const mordant::NewVertex> added);

}  // namespace tool
