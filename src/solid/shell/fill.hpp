// Fills one opening with faces that are never drawn.
#pragma once

#include "src/solid/rings.hpp"
#include "src/solid/shell/sides.hpp"
#include "src/solid/shell/stages.hpp"

namespace mordant::detail {

/// An edge that a fill must have.
struct OpenEdge {
    std::uint32_t hull;
    std::uint32_t from;
    std::uint32_t to;
    std::uint32_t corner;  ///< Of the face that has it the other way round.

    auto operator<=>(const OpenEdge&) const = default;
};

class Filler {
public:
    Filler(Mending& mending, const Bounds& bounds) noexcept : mending_(mending), bounds_(bounds) {}

    /// Returns false when there is no memory.
    bool fill(std::span<const OpenEdge> edges) noexcept;

private:
    bool read_loop(std::span<const OpenEdge> edges) noexcept;
    bool add_corner() noexcept;
    bool clip(std::span<const std::uint32_t> places) noexcept;
    bool span_warped(bool& is_loose) noexcept;
    Vector normal_of(std::span<const std::uint32_t> places) const noexcept;
    double area_of(std::span<const Triangle> triangles) const noexcept;

    Mending& mending_;
    Bounds bounds_;
    Array<std::uint32_t> wedges_;  // By place in the loop, as are the next three.
    Array<Vector> loop_;           // From the first.
    Array<Vector> normals_;
    Array<std::uint32_t> places_;
    Array<RingPoint> ring_;
    Sides sides_;
    Array<Triangle> triangles_;  // Of places.
    Array<Triangle> spanned_;
};

}  // namespace mordant::detail
