// The mass properties of what is drawn.
#pragma once

#include "src/solid/mesher/tile_block.hpp"

namespace mordant::detail {

/// Sums over some matter, about a point.
struct Moments {
    double amount = 0;
    Vector first;
    std::array<Vector, 3> second{};

    /// A triangle, or with `corners` at 4 the tetrahedron between that and the point.
    void add(const std::array<Vector, 3>& arms, double size, double corners) noexcept;
    void add(const Moments& other, double factor) noexcept;
};

struct Mass {
    double mass = 0;
    double bulk = 0;  ///< What that would be at a density of 1.
    Float3 centre{};
    std::array<double, 9> inertia{};
    double cell = 0;  ///< As long as the pose has made it.
};

class MassSums {
public:
    /// The sums are precise if `apex` is near the surface.
    explicit MassSums(const Vector& apex = {}) noexcept : apex_(apex) {}

    /// The pose has been checked for the block.
    void add(const SolidData& solid, const TileBlock& block, const SolidPose& pose) noexcept;

    /// Given the exact volume at rest, which no pose changes. Where the surface encloses too little to go by,
    /// the mass lies on that surface.
    Mass finish(double volume, double cell) const noexcept;

private:
    void add_face(const SolidData& solid, const VertexOrigin& origin, const std::array<Vector, 3>& arms,
                  bool encloses) noexcept;

    Vector apex_;
    Moments inside_;
    Moments sheets_;
    Moments surface_;
    // The amounts of those three at a density of 1.
    double inside_bulk_ = 0;
    double sheets_area_ = 0;
    double surface_area_ = 0;
    // No surface closes round one substance of a mixed body, so those get the mean density of their surface.
    Moments mixed_;
    double mixed_area_ = 0;
    double mixed_weight_ = 0;  // That, times the density.
    double density_ = 1;       // At the vertex.
    std::optional<Vector> vertex_;
    double scale_ = 1;  // Of the pose, at that vertex.
};

}  // namespace mordant::detail
