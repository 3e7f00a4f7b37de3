// The mass properties of a closed surface, summed over the tetrahedra between its faces and one point.
#pragma once

#include "src/solid/lattice.hpp"

namespace mordant::detail {

class Moments {
public:
    /// The sums are precise if `apex` is near the surface.
    explicit Moments(const Vector& apex = {}) noexcept : apex_(apex) {}

    void add(const Corners& face) noexcept {
        const std::array arms{widen(face[0]) - apex_, widen(face[1]) - apex_, widen(face[2]) - apex_};
        const double volume = dot(arms[0], area_normal(face)) / 6;
        const Vector sum = arms[0] + arms[1] + arms[2];
        volume_ += volume;
        first_ = first_ + sum * (volume / 4);
        for (const Vector& arm : {arms[0], arms[1], arms[2], sum}) {
            for (std::size_t row = 0; row < 3; ++row)
                second_[row] = second_[row] + arm * (to_array(arm)[row] * volume / 20);
        }
    }

    double volume() const noexcept { return volume_; }

    /// These two need a volume.
    Vector centre() const noexcept { return apex_ + first_ * (1 / volume_); }
    double inertia(std::size_t row, std::size_t column) const noexcept {
        const auto [low, high] = std::minmax({row, column});
        return low == high ? spread((low + 1) % 3, (low + 1) % 3) + spread((low + 2) % 3, (low + 2) % 3)
                           : -spread(low, high);
    }

private:
    /// About the centre.
    double spread(std::size_t row, std::size_t column) const noexcept {
        return to_array(second_[row])[column] - to_array(first_)[row] * (to_array(first_)[column] / volume_);
    }

    Vector apex_;
    double volume_ = 0;
    Vector first_;
    std::array<Vector, 3> second_{};
};

}  // namespace mordant::detail
