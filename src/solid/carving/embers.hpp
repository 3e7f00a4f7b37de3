// The surface that one update took, and an even sample of it.
#pragma once

#include "mordant/update.hpp"
#include "src/solid/mesher/field.hpp"

namespace mordant::detail {

/// Those that return a bool return false when there is no memory.
class EmberList {
public:
    void clear() noexcept;

    /// Notes the surface at which `before` is positive and `after` is not.
    [[nodiscard]] bool add_tile(const SolidData& solid, const TileData& tile, const TileField& before,
                                const TileField& after, const Allocator& allocator) noexcept;

    /// `seed` keeps one update's points from lining up with the last's.
    [[nodiscard]] bool scatter(const SolidData& solid, std::uint32_t most, std::uint64_t seed,
                               const Allocator& allocator) noexcept;

    Embers describe(const SolidData& solid) const noexcept;

    std::size_t memory() const noexcept {
        return slivers_.bytes() + positions_.bytes() + origins_.bytes() + zeros_.bytes() + faces_.bytes();
    }

private:
    struct FanCorner {
        std::uint32_t site;  // Among all the solid's.
        float before;
        float after;
    };
    using FanTriangle = std::array<FanCorner, 3>;

    /// A triangle that was taken, within three sites of one face.
    struct Sliver {
        Triangle sites;
        std::uint32_t face;
        std::array<Float3, 3> corners;  // As the sites' weights.
        double end;                     // The area of all up to and including it.
    };

    double area() const noexcept { return slivers_.empty() ? 0 : slivers_[slivers_.size() - 1].end; }
    bool add_stuff(const SolidData& solid, const TileData& tile, Stuff stuff, const TileField& before,
                   const TileField& after, const Allocator& allocator) noexcept;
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
