// Parallel rays through the bodies, evenly spaced. They measure a wall that is thinner than a cell as exactly
// as a ball.
#pragma once

#include "src/solid/data.hpp"

namespace mordant::detail {

/// Sequences that fill 0 to 1 evenly.
inline double fraction_of(std::uint32_t number, double step) noexcept {
    const double value = (number + 0.5) * step;
    return value - std::floor(value);
}

/// A face's corners, in cells.
std::array<Vector, 3> places_of(const SolidData& solid, const ShellFace& face) noexcept;

class Rays {
public:
    enum class Aim : std::uint8_t {
        through_each,  ///< Each body that erodes has its own, so that the errors of many that are alike do
                       ///< not add up.
        through_all,
    };

    struct Crossing {
        std::uint32_t sheaf;  ///< The body whose rays these are, or 0.
        std::int32_t row;
        std::int32_t column;
        double x;  ///< In units of the spacing.
        std::int32_t step;
        std::uint32_t body;

        auto operator<=>(const Crossing&) const = default;
    };

    Rays(const SolidData& solid, Aim aim) noexcept;

    /// The area that the bodies show them, each by itself, in square cells.
    double shadow() const noexcept { return shadow_; }

    /// About `count` enter a body. Returns false when there is no memory.
    [[nodiscard]] bool cast(double count, const JobSystem& jobs) noexcept;

    /// On the ray of a crossing, in cells.
    Vector place_at(const Crossing& on, double x) const noexcept;

    Array<Crossing> crossings;  ///< In their order along each ray.

private:
    bool counts(const ShellFace& face) const noexcept;
    void cross_face(const ShellFace& face, FunctionRef<bool(const Crossing&)> emit) const noexcept;

    const SolidData& solid_;
    Aim aim_;
    std::size_t view_ = 0;
    double shadow_ = 0;
    double reach_ = 0;    // The length of all the faces.
    double spacing_ = 0;  // In cells.
};

}  // namespace mordant::detail
