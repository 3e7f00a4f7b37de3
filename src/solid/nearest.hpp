// The place on a body's surface that stands for a node: it gives caps their attributes, and nodes their skin.
#pragma once

#include "src/solid/data.hpp"

namespace mordant::detail {

/// The face of a layer's body that is nearest to a node, which may lie anywhere. It closes round the body if
/// the layer has a volume. The brick remembers it for the layer's own nodes.
std::uint32_t nearest_face(const SolidData& solid, const Brick& brick, const Layer& layer,
                           std::uint16_t node) noexcept;

}  // namespace mordant::detail
