// Takes a brush or a blade from where a character stands to where it rests, which is where damage is kept.
//
// Each node of a body moves as the nearest place on that body's surface does, and is measured where it ends
// up. So limbs that lie side by side at rest each get what touches them in the pose.
#pragma once

#include "src/solid/work/workshop.hpp"

namespace mordant::detail {

/// Makes the form, given the frame that it is to be measured in.
using MakeForm = FunctionRef<Form(const Lattice&)>;

/// Gives a new cut its stencil, radius and middle. It is only for the workshop's `bodies`, unless there are
/// none.
Result<void> measure_in_pose(const Subject& subject, const SolidPose& pose, MakeForm make_form,
                             Workshop& shop, Cut& cut) noexcept;

}  // namespace mordant::detail
