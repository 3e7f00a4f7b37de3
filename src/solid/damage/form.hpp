// The shape of a brush or a blade, measured in cells. It is a capsule, or what lies behind some planes, or
// both.
#pragma once

#include "mordant/pattern.hpp"
#include "src/solid/probes.hpp"

namespace mordant::detail {

/// In cells. A node further from a brush than this does not feel it.
inline constexpr double brush_band = double{simd::undamaged + 2} / simd::damage_steps;

Result<void> check(const Brush& brush) noexcept;
Result<void> check(const Blade& blade) noexcept;

/// Whether it has no volume, as it was given.
bool is_empty(const Brush& brush) noexcept;

class Form {
public:
    /// The lattice holds no smaller hole. One of this size always has its own centre, wherever that lies.
    static constexpr double least_radius = 1;

    Form(const Lattice& frame, const Pattern& pattern, const Brush& brush) noexcept;
    Form(const Lattice& frame, const Blade& blade) noexcept;

    /// Gives a capsule flat facets and sharp corners, as a broken edge has. They lie between 0.8 and 1.35
    /// radii.
    void make_jagged() noexcept;

    /// Makes it the form of a shatter.
    void make_brittle() noexcept { is_brittle_ = true; }

    /// What matter of some hardness adds to each distance from a shatter or a blade. It may be infinite.
    double setback(double hardness) const noexcept;

    bool cuts() const noexcept { return is_blade_ || is_brittle_; }
    bool is_blade() const noexcept { return is_blade_; }
    /// How far above a blade a place is. It is infinite beside a disc, and far from the plane unless the
    /// blade is deep.
    double blade_height(const Vector& place) const noexcept;
    void make_deep() noexcept { is_deep_ = true; }
    double radius() const noexcept { return std::max(radius_, least_radius); }

    /// Each point's distance from it. A blade gives the height above its plane, or infinity far from that.
    void measure(const simd::PointBlock& points, double* distances) const noexcept;

    /// Whether it may change any of the nodes in a box, and whether it surely has them all in reach.
    std::pair<bool, bool> reaches(const Vector& low, const Vector& high) const noexcept;
    /// The cells round all that it may change.
    std::pair<Int3, Int3> cells() const noexcept;

    /// These go by its size as it was given.
    bool surely_holds(const Vector& place) const noexcept;
    bool touches(const Corners& corners) const noexcept;
    /// Some place within it, near `hint` if there is a choice.
    Vector inner_place(const Vector& hint) const noexcept;

    /// Of its axis or its box, and otherwise `inner_place`.
    Vector middle(const Vector& hint) const noexcept { return middle_.value_or(inner_place(hint)); }

    /// Measured from so far off, distances lose the digits that tell bricks apart.
    bool is_far() const noexcept { return length(from_) > 0x1p36; }

private:
    struct Side {
        Vector normal;
        double level;
        double widening;  // By which a thin brush is more than it was given.

        double height(const Vector& at) const noexcept { return dot(normal, at) - level; }
    };

    std::span<const Side> sides() const noexcept { return std::span{sides_}.first(side_count_); }
    void add_slab(const Vector& middle, const Vector& normal, double half) noexcept;

    /// From the nearest point of its axis.
    Vector arm_to(const Vector& place) const noexcept;
    double above_sides(const Vector& place) const noexcept;
    double jagged(const Vector& place, double distance) const noexcept;
    bool capsule_touches(const Corners& corners, double reach) const noexcept;
    void roughen(const simd::PointBlock& nodes, double* distances) const noexcept;

    Pattern noise_;
    bool has_capsule_ = true;
    bool is_blade_ = false;
    bool is_deep_ = false;
    bool is_brittle_ = false;
    double max_hardness_ = HUGE_VAL;
    Vector from_;
    Vector along_;
    std::optional<Vector> middle_;
    double radius_ = 0;
    double roughness_ = 0;
    double spread_ = 0;  // By which bumps and facets may stand out.
    std::array<Side, max_planes> sides_;
    std::size_t side_count_ = 0;
    // A jagged form is all that is nearer to one of its inner seeds than to any of the others.
    std::array<Vector, 160> seeds_;
    std::size_t inner_seeds_ = 0;
    std::size_t seed_count_ = 0;
};

}  // namespace mordant::detail
