// Triangulates what some closed chains of edges enclose in a plane.
#pragma once

#include "src/mesh/reader.hpp"
#include "src/solid/rings.hpp"
#include "src/solid/stretch.hpp"
#include "src/solid/work/scratch.hpp"

namespace mordant::detail {

class Outline {
public:
    /// A point of a chain, within a square of about one unit. What is enclosed lies on the chain's left.
    struct Link {
        Point2 at;
        std::uint32_t vertex;  ///< `no_number` for a link that only leads on.
        std::uint32_t next = no_number;
    };

    explicit Outline(ScratchSet& set) noexcept : links(set), points_(set), rings_(set) {}

    Scratch<Link> links;

    /// Adds triangles of the links' vertices, and clears the links. Returns false if there is no room.
    [[nodiscard]] bool fill(Scratch<Triangle>& triangles) noexcept;

private:
    struct Ring {
        std::uint32_t start;
        double area;
    };

    void trace_rings() noexcept;
    void join_holes() noexcept;

    Scratch<RingPoint> points_;
    Scratch<Ring> rings_;
};

}  // namespace mordant::detail
