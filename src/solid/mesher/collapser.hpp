// Takes a vertex out of a mesh by moving it onto a neighbour. Whatever it is asked, that leaves the mesh as
// closed as it was, so long as vertices on its border move only along the border. Places are in cells.
#pragma once

#include <bit>

#include "src/mesh/reader.hpp"
#include "src/solid/brick/place.hpp"
#include "src/solid/stretch.hpp"
#include "src/solid/work/scratch.hpp"

namespace mordant::detail {

/// The triangles round one vertex.
struct Star {
    static constexpr std::size_t most = 24;

    struct Spoke {
        std::uint32_t corner;
        std::uint32_t a;  ///< The other two vertices, counter-clockwise.
        std::uint32_t b;
        float error;  ///< As the last `allows` left it.

        bool has(std::uint32_t vertex) const noexcept { return a == vertex || b == vertex; }
    };

    std::uint32_t hub = 0;
    std::size_t count = 0;
    std::array<Spoke, most + 1> spokes;

    std::span<Spoke> all() noexcept { return {spokes.data(), count}; }
    std::span<const Spoke> all() const noexcept { return {spokes.data(), count}; }
};

/// How much a collapse may change.
struct Leeway {
    float shift;  ///< How far a triangle may end up from where the surface first was.
    /// The cosine of the most that a new triangle may tilt from their mean.
    float facing = 0.55F;
    /// The shares of a star's width by which it may move in one step. They keep the shape of a small hole,
    /// and of a crumb.
    float filling = 0.17F;
    float shaving = 0.17F;
};

class Collapser {
public:
    explicit Collapser(ScratchSet& set) noexcept
        : places(set), faces(set), errors_(set), first_corners_(set), next_corners_(set), stamps_(set) {}

    Scratch<Place> places;
    Scratch<Triangle> faces;  ///< One that has gone starts with `no_number`.

    /// Once those two are filled. Returns false if there is no room.
    [[nodiscard]] bool start() noexcept;
    /// Drops the faces that have gone.
    void finish() noexcept;

    /// Returns false if the vertex has too many triangles.
    bool gather(std::uint32_t vertex, Star& star) const noexcept;

    /// Whether moving the hub there keeps to the leeway, and pinches nothing.
    bool allows(Star& star, std::uint32_t target, const Leeway& leeway) noexcept;

    void collapse(const Star& star, std::uint32_t target) noexcept;

    /// Tries the hub's neighbours that are within `reach`, the nearest first and `most` of them, until one is
    /// allowed and `accepts(target)`.
    template <class Accepts>
    bool collapse_nearest(Star& star, float reach, std::size_t most, const Leeway& leeway,
                          const Accepts& accepts) noexcept {
        for (std::uint64_t last = 0; most != 0; --most) {
            // Floats that are not negative sort as their bits do.
            std::uint64_t nearest =
                std::uint64_t{std::bit_cast<std::uint32_t>(reach * reach)} << 32U | no_number;
            for (const Star::Spoke& spoke : star.all()) {
                const Place arm = places[spoke.a] - places[star.hub];
                const std::uint64_t rank =
                    std::uint64_t{std::bit_cast<std::uint32_t>(dot(arm, arm))} << 32U | spoke.a;
                nearest = std::min(nearest, rank >= last ? rank : nearest);
            }
            const auto target = static_cast<std::uint32_t>(nearest);
            if (target == no_number) break;
            last = nearest + 1;
            if (!allows(star, target, leeway) || !accepts(target)) continue;
            collapse(star, target);
            return true;
        }
        return false;
    }

private:
    bool pinches(std::uint32_t target) const noexcept;

    Scratch<float> errors_;                 // By face.
    Scratch<std::uint32_t> first_corners_;  // Each vertex's corners are a list. There are four to a face.
    Scratch<std::uint32_t> next_corners_;
    // By vertex: `stamp_` for a neighbour of the last hub, and one more if it is on a triangle that would go.
    Scratch<std::uint32_t> stamps_;
    std::uint32_t stamp_ = 0;
};

}  // namespace mordant::detail
