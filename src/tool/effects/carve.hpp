#pragma once

#include <mordant/carving.hpp>

#include "src/tool/effects/insides.hpp"

namespace tool {

/// Makes the scene of `model` what a carving of it leaves. Parts that lost nothing stay as they are, and the
/// caps are new parts. With `marks_rims`, the others get a column of the role `rim`.
/// The model must have its morphs applied.
void carve(Scene& scene, const Model& model, const mordant::Carving& carving, const Insides& insides,
           bool marks_rims);

}  // namespace tool
