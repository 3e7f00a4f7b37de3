#pragma once

#include <mordant/refine.hpp>
#include <span>

#include "src/tool/scene/vertices.hpp"

namespace tool {

/// The vertices and then the added ones, whose places must follow on. Every attribute, morph target and skin
/// weight is blended as its role asks, and rounded to its own type. Directions get unit length and skin
/// weights a sum of 1. Every other value stays within the range of its parents.
Vertices blended(const Vertices& vertices, std::span<const mordant::NewVertex> added);

}  // namespace tool
