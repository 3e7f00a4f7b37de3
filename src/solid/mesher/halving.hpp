// Triangulates an outline of any size, given as edges between a chart's points.
//
// Clipping ears takes time with the square of an outline's points. So a large one is halved first, along the
// bricks' planes, which cross no edges but the face's own and those of earlier halvings. Each such crossing
// costs a point and a triangle of no area.
#pragma once

#include "src/solid/mesher/chart.hpp"

namespace mordant::detail {

class Halver {
public:
    using Edge = std::array<std::uint32_t, 2>;

    /// The bricks' planes, along each of the chart's axes.
    struct Planes {
        Point2 first;
        double spacing;
    };

    explicit Halver(ScratchSet& set) noexcept : edges(set), parts_(set), on_line_(set), is_linked_(set) {}

    /// As many arrive at each point as leave it. What they enclose lies on their left.
    Scratch<Edge> edges;

    /// Adds to the chart's triangles. Returns false if there is no room.
    [[nodiscard]] bool fill(Chart& chart, Outline& outline, const Planes& planes) noexcept;

private:
    class Line;

    /// Where the lower half's edges arrive at the line, or with a `step` of -1 leave it.
    struct Landing {
        double along;
        std::uint32_t point;
        std::int32_t step;

        auto operator<=>(const Landing&) const = default;
    };

    bool halve(Chart& chart, const Stretch& part, const Line& line) noexcept;
    bool close_half(bool is_lower) noexcept;
    bool link(const Chart& chart, const Stretch& part, Outline& outline) noexcept;

    Scratch<Stretch> parts_;  // Of the edges, still to be filled.
    Scratch<Landing> on_line_;
    Scratch<bool> is_linked_;
};

}  // namespace mordant::detail
