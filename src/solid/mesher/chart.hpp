// Triangles on one face, seen along the axis that it faces most.
#pragma once

#include "src/solid/brick/place.hpp"
#include "src/solid/mesher/outline.hpp"

namespace mordant::detail {

/// The two axes of such a view, in the order in which the face runs counter-clockwise.
struct ChartAxes {
    std::size_t along;
    std::size_t x;
    std::size_t y;

    explicit ChartAxes(const Place& normal) noexcept
        : along(std::abs(normal[1]) > std::abs(normal[0]) ? 1 : 0) {
        if (std::abs(normal[2]) > std::abs(normal[along])) along = 2;
        x = (along + 1) % 3;
        y = (along + 2) % 3;
        if (normal[along] < 0) std::swap(x, y);
    }

    Point2 operator()(const Vector& place, double scale) const noexcept {
        const std::array at{place.x, place.y, place.z};
        return {at[x] * scale, at[y] * scale};
    }
};

class Chart {
public:
    struct Point {
        Point2 at;       ///< Within a square of about one unit.
        Float3 weights;  ///< As a `FaceFrame` takes them.
        float glow;      ///< Its distance from a rim, in cells.
    };

    /// A place where the glow is known.
    struct Probe {
        Point2 at;
        float glow;
        float error = 0;
        std::uint32_t triangle = no_number;
    };

    explicit Chart(ScratchSet& set) noexcept
        : points(set),
          triangles(set),
          probes(set),
          across_(set),
          edges_(set),
          suspects_(set),
          changed_(set) {}

    Scratch<Point> points;
    Scratch<Triangle> triangles;
    Scratch<Probe> probes;

    /// Turns inner edges until the triangles are as round as they can be. Then makes a point of the probe
    /// whose glow they miss most, until none is missed by more than `tolerance`. The border stays as it is.
    /// Returns false if there is no room.
    [[nodiscard]] bool refine(float tolerance) noexcept;

private:
    // Edge 3t + i leaves corner i of triangle t.
    std::uint32_t start_of(std::uint32_t edge) const noexcept { return triangles[edge / 3][edge % 3]; }
    void pair(std::uint32_t edge, std::uint32_t other) noexcept;
    bool find_neighbours() noexcept;
    bool flip_suspects() noexcept;
    /// Gives the probe to the triangle, or returns which of its edges it lies beyond.
    std::uint32_t locate(Probe& probe, std::uint32_t triangle) const noexcept;
    bool walk_to(Probe& probe, std::uint32_t triangle) const noexcept;
    void locate_again() noexcept;
    bool insert(const Probe& probe) noexcept;

    Scratch<std::uint32_t> across_;  // By edge.
    Scratch<std::uint32_t>
        edges_;  // Lists of those that leave each point: first the heads, and then the links.
    Scratch<std::uint32_t> suspects_;
    Scratch<std::uint32_t> changed_;
};

}  // namespace mordant::detail
