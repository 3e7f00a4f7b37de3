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

enum class Fracture : std::uint8_t {
    crack,  ///< A slice.
    /// A shatter. What is pressed unevenly crumbles only on that side, so that what it holds tips that way.
    crumble,
    /// A shatter of all that can break of them. It takes at least one joint, so every collapse ends.
    crush,
};

/// Makes the workshop's `fracture`, from its pending loads. Returns false when there is no memory.
[[nodiscard]] bool plan_fracture(const SolidData& solid, Fracture kind, Workshop& shop) noexcept;

}  // namespace mordant::detail
