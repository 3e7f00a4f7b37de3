// Forces, and the areas that carry them. Lengths are in cells. An area is weighted by its matter's strength,
// so that it bears a force of 1 for each unit.
#pragma once

#include "src/solid/lattice.hpp"

namespace mordant::detail {

/// A force and its moment about some origin. Or a shift of that origin, and a turn.
struct Wrench {
    Vector force;
    Vector moment;

    static Wrench at(const Vector& place, const Vector& force) noexcept {
        return {force, cross(place, force)};
    }

    Wrench about(const Vector& origin) const noexcept { return {force, moment - cross(origin, force)}; }
    friend Wrench operator+(const Wrench& a, const Wrench& b) {
        return {a.force + b.force, a.moment + b.moment};
    }
    friend Wrench operator*(const Wrench& a, double k) { return {a.force * k, a.moment * k}; }
};

/// How far one rigid thing has moved against another, at some place.
struct Slip {
    Vector shift;
    Vector turn;

    Slip further(const Vector& by) const noexcept { return {shift + cross(turn, by), turn}; }
    friend Slip operator-(const Slip& a, const Slip& b) { return {a.shift - b.shift, a.turn - b.turn}; }
};

/// An area, or a mass.
struct Spot {
    float amount = 0;
    Float3 centre{};
    Float3 spread{};  ///< The variance along each axis.
    Float3 skew{};    ///< The covariance of the other two.

    /// As a bed of springs, about its centre, for the slip there.
    Wrench resist(const Slip& slip) const noexcept {
        const auto [xx, yy, zz] = widen(spread);
        const auto [yz, zx, xy] = widen(skew);
        const auto [x, y, z] = slip.turn;
        return Wrench{slip.shift,
                      {(yy + zz) * x - xy * y - zx * z, (zz + xx) * y - yz * z - xy * x,
                       (xx + yy) * z - zx * x - yz * y}} *
               amount;
    }
};

struct SpotSums {
    double amount = 0;
    Vector first;
    Vector squares;
    Vector products;

    void add(double more, const Vector& at, const Vector& spread, const Vector& skew = {}) noexcept {
        amount += more;
        first = first + at * more;
        squares = squares + (Vector{at.x * at.x, at.y * at.y, at.z * at.z} + spread) * more;
        products = products + (Vector{at.y * at.z, at.z * at.x, at.x * at.y} + skew) * more;
    }
    void add(const Spot& spot, const Vector& offset) noexcept {
        add(spot.amount, widen(spot.centre) + offset, widen(spot.spread), widen(spot.skew));
    }
    void add(const SpotSums& other) noexcept {
        *this = {amount + other.amount, first + other.first, squares + other.squares,
                 products + other.products};
    }

    Spot spot() const noexcept {
        if (amount <= 0) return {};
        const Vector at = first * (1 / amount);
        return {narrow({amount, 0, 0})[0], narrow(at),
                narrow(squares * (1 / amount) - Vector{at.x * at.x, at.y * at.y, at.z * at.z}),
                narrow(products * (1 / amount) - Vector{at.y * at.z, at.z * at.x, at.x * at.y})};
    }
};

/// Some cells, from the first node to the last.
struct CellBox {
    Int3 low{INT32_MAX, INT32_MAX, INT32_MAX};
    Int3 high{INT32_MIN, INT32_MIN, INT32_MIN};

    void include(const Int3& from, const Int3& to) noexcept {
        for (std::size_t axis = 0; axis < 3; ++axis) {
            low[axis] = std::min(low[axis], from[axis]);
            high[axis] = std::max(high[axis], to[axis]);
        }
    }
};

/// How near a flat section is to breaking, which it does above 1.
struct Stress {
    float strain = 0;
    bool is_crushing = false;  ///< And not tearing.
    /// Along the section's two axes: the way to where it is pressed hardest, or 0 if it is pressed evenly.
    std::array<std::int8_t, 2> lean{};
};

/// The section lies across `axis`, and `load` is what pulls on the matter below it, about its centre.
Stress stress_of(const Spot& section, const CellBox& box, std::size_t axis, const Wrench& load) noexcept;

}  // namespace mordant::detail
