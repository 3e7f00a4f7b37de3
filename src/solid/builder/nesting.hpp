// Which parts lie inside which.
#pragma once

#include "src/solid/builder/shell.hpp"

namespace mordant::detail {

/// A part with its fills.
struct PartShape {
    double area = 0;  ///< Of its own faces.
    double fill_area = 0;
    double volume = 0;  ///< Negative if it faces inward.
    Bounds bounds{};
    bool is_kept = true;    ///< Whether all of its faces are.
    bool is_sheet = false;  ///< Unless it turns out to be a cavity.
    bool may_be_cavity = false;
    std::uint32_t container = no_number;
};

/// Gives each part that may be a cavity the smallest part round it that is no sheet, if there is one. Returns
/// false when there is no memory.
bool find_containers(const Shell& shell, std::span<const SolidPart> parts, std::span<PartShape> shapes,
                     const Allocator& allocator) noexcept;

}  // namespace mordant::detail
