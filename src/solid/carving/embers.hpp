// The surface that one update took, and an even sample of it.
#pragma once

#include "mordant/update.hpp"
#include "src/solid/field.hpp"

namespace mordant::detail {

struct Lane;

/// Those that return a bool return false when there is no memory.
class EmberList {
public:
    void clear() noexcept;

    /// Notes the surface at which the first field is positive and the second is not. The lane may grow.
    [[nodiscard]] bool add_brick(const SolidData& solid, const Brick& brick,
                                 const std::array<BrickField, 2>& fields, Lane& lane,
                                 const Allocator& allocator) noexcept;

    /// `seed` keeps one update's points from lining up with the last's.
    [[nodiscard]] bool scatter(const SolidData& solid, std::uint32_t most, std::uint64_t seed,
                               const Allocator& allocator) noexcept;

    Embers describe(const SolidData& solid) const noexcept;

private:
    struct FanCorner {
        Float3 weights;
        float before;
        float after;
    };
    using FanTriangle = std::array<FanCorner, 3>;

    /// A triangle that was taken.
    struct Sliver {
        std::uint32_t face;
        std::array<Float3, 3> corners;  // As weights of the face's.
        double end;                     // The area of all up to and including it.
    };

    double area() const noexcept { return slivers_.empty() ? 0 : slivers_[slivers_.size() - 1].end; }
    bool add_taken(const SolidData& solid, const FanTriangle& fan, std::uint32_t face,
                   const Allocator& allocator) noexcept;
    void add_ember(const SolidData& solid, double along, double across) noexcept;

    Array<Sliver> slivers_;
    Array<Eigen::Vector3f> positions_;
    Array<VertexOrigin> origins_;
    Array<float> zeros_;
    Array<std::uint32_t> faces_;
};

}  // namespace mordant::detail
