// Triangles on one face, seen along the axis that it faces most.
#pragma once

#include "src/solid/brick/place.hpp"
#include "src/solid/mesher/outline.hpp"

namespace mordant::detail {

class Chart {
public:
    struct Point {
        Point2 at;       ///< Within a square of about one unit.
        Float3 weights;  ///< As a `FaceFrame` takes them.
        float glow;      ///< Its distance from a rim, in cells.
    };

    explicit Chart(ScratchSet& set) noexcept
        : points(set),
          triangles(set),
          across_(set),
          edges_(set),
          suspects_(set),
          changed_(set),
          measured_(set) {}

    Scratch<Point> points;
    Scratch<Triangle> triangles;
    simd::GlowProbes probes;  ///< Places where the glow is known.

    void clear() noexcept {
        clear_all(points, triangles);
        probes.count = 0;
    }

    /// It does not branch.
    void add_probe_if(float x, float y, float glow, bool counts) noexcept {
        probes.x[probes.count] = x;
        probes.y[probes.count] = y;
        probes.glows[probes.count] = glow;
        probes.misses[probes.count] = 0;
        probes.count += static_cast<std::size_t>(counts);
    }

    /// Whether the triangles are within `tolerance` at every probe. Nothing, if there is no room.
    std::optional<bool> carries_glow(float tolerance) noexcept;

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
    /// Of those that the changed triangles now hold, and the others as before.
    std::optional<std::size_t> find_worst_probe(float tolerance) noexcept;
    bool change_all() noexcept;
    bool insert(std::size_t probe) noexcept;

    Scratch<std::uint32_t> across_;  // By edge.
    Scratch<std::uint32_t>
        edges_;  // Lists of those that leave each point: first the heads, and then the links.
    Scratch<std::uint32_t> suspects_;
    Scratch<std::uint32_t> changed_;
    Scratch<simd::GlowTriangle> measured_;
};

}  // namespace mordant::detail
