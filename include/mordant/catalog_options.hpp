#pragma once

#include <cstdint>
#include <limits>
#include <span>

#include "mordant/resources.hpp"

namespace mordant {

/// How the index buffer is arranged. All draw the same faces.
enum class Layout : std::uint8_t {
    sorted,   ///< One range for each submesh.
    banded,   ///< Twice the indices and up to two ranges, which keep most of the source's vertex reuse.
    stepped,  ///< 16 times the indices and up to two ranges, which keep nearly all of it at any progress.
};

/// What progress is a share of.
enum class Pace : std::uint8_t { faces, area };

/// The resistance of a face that never erodes.
inline constexpr float never = std::numeric_limits<float>::infinity();

/// The spans are borrowed for the call, and may be empty.
struct CatalogOptions {
    /// For each face, a score in place of the pattern's.
    std::span<const double> scores{};
    /// For each face, an amount added to its score, or `never`. Noise spans about -1 to 1.
    std::span<const float> resistance{};
    /// The numbers of the faces that hold the mesh up. They erode last, and whatever loses its last shared
    /// position with them, or with a face that never erodes, goes at once as a `Piece`.
    std::span<const std::uint32_t> anchors{};
    Pace pace = Pace::faces;
    Layout layout = Layout::sorted;
    Resources resources{};
    /// Keeps only what drawing and progress need: 20 bytes a face with no other option. The order is the
    /// same, but there are no centroids or normals, and `hit` fails.
    bool lean = false;
    /// With anchors, vertices this close in mesh space count as one position, and so do chains of them. At 0
    /// they must be equal, which parts that transforms place often miss by a rounding step.
    float contact_distance = 0;
};

struct HitOptions {
    /// As `Pattern::spread`. The default outweighs the noise, so that the hole opens at the impact.
    double spread = 2;
    Resources resources{};
};

}  // namespace mordant
