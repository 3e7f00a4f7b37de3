// Takes a vertex out of a mesh by moving it onto a neighbour. Whatever it is asked, that leaves the mesh as
// closed as it was, so long as vertices on its border move only along the border. Places are in cells.
#pragma once

#include "src/base/vector.hpp"
#include "src/mesh/reader.hpp"
#include "src/solid/stretch.hpp"
#include "src/solid/work/scratch.hpp"

namespace mordant::detail {

/// The triangles round one vertex.
struct Star {
    struct Spoke {
        std::uint32_t corner;
        std::uint32_t a;  ///< The other two vertices, counter-clockwise.
        std::uint32_t b;
        float error;  ///< As the last `allows` left it.

        bool has(std::uint32_t vertex) const noexcept { return a == vertex || b == vertex; }
    };

    std::uint32_t hub = 0;
    std::size_t count = 0;
    std::array<Spoke, 24> spokes;
    Vector normal;  ///< Twice their area long, as seen along it.

    std::span<Spoke> all() noexcept { return {spokes.data(), count}; }
};

class Collapser {
public:
    explicit Collapser(ScratchSet& set) noexcept
        : places(set), faces(set), errors_(set), first_corners_(set), next_corners_(set) {}

    Scratch<Vector> places;
    Scratch<Triangle> faces;  ///< One that has gone starts with `no_number`.

    /// Once those two are filled. Returns false if there is no room.
    [[nodiscard]] bool start() noexcept;

    /// Returns false if the vertex has too many triangles.
    bool gather(std::uint32_t vertex, Star& star) const noexcept;

    /// Whether moving the hub there turns no triangle over, and leaves each within `tolerance` of where the
    /// surface first was. A crumb keeps its shape, however small it is.
    bool allows(Star& star, std::uint32_t target, double tolerance) const noexcept;

    void collapse(Star& star, std::uint32_t target) noexcept;

    /// Tries the hub's neighbours that are within `reach`, the nearest first and `most` of them, until one is
    /// allowed and `accepts(target)`.
    template <class Accepts>
    bool collapse_nearest(Star& star, double reach, std::size_t most, double tolerance, const Accepts& accepts) noexcept {
        std::array<double, std::tuple_size_v<decltype(star.spokes)>> gaps;
        for (std::size_t i = 0; i < star.count; ++i) {
            const Vector arm = places[star.spokes[i].a] - places[star.hub];
            gaps[i] = dot(arm, arm);
        }
        for (most = std::min(most, star.count); most != 0; --most) {
            double* nearest = std::min_element(gaps.data(), gaps.data() + star.count);
            if (std::exchange(*nearest, HUGE_VAL) > reach * reach) break;
            const std::uint32_t target = star.spokes[static_cast<std::size_t>(nearest - gaps.data())].a;
            if (!allows(star, target, tolerance) || !accepts(target)) continue;
            collapse(star, target);
            return true;
        }
        return false;
    }

private:
    Scratch<float> errors_;  // By face.
    Scratch<std::uint32_t> first_corners_;  // Each vertex's corners are a list. There are four to a face.
    Scratch<std::uint32_t> next_corners_;
};

}  // namespace mordant::detail
