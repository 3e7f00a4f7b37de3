// What gives way next: the worst section, and all others in its plane that are overloaded too.
#pragma once

#include "src/solid/damage/cut.hpp"
#include "src/solid/load/loads.hpp"

namespace mordant::detail {

struct Workshop;

/// Whether the worst section is torn, and not crushed.
inline bool is_torn(const Loads& loads) noexcept {
    return !loads.find(loads.peak.key).first->stresses[loads.peak.section].is_crushing;
}

/// Makes the workshop's `fracture` a slice or a shatter of those sections, from its pending loads. A shatter
/// takes all that can break of at least one joint, so every collapse comes to an end. Returns false when
/// there is no memory.
[[nodiscard]] bool plan_fracture(const SolidData& solid, CutHead::Kind kind, Workshop& shop) noexcept;

}  // namespace mordant::detail
