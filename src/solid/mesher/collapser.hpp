// Takes a vertex out of a mesh by moving it onto a neighbour. Whatever it is asked, that leaves the mesh as
// closed as it was, so long as vertices on its border move only along the border. Places are in cells.
#pragma once

#include <bit>

#include "src/mesh/reader.hpp"
#include "src/solid/brick/place.hpp"
#include "src/solid/stretch.hpp"
#include "src/solid/work/scratch.hpp"

namespace mordant::detail {

using simd::Leeway;

struct Star : simd::Star {
    std::uint32_t hub = 0;
    std::array<std::uint32_t, room> corners{};  ///< Of each spoke's face, at the hub.
    std::uint64_t nearest = 0;                  ///< The rank of a neighbour.

    std::uint32_t face(std::size_t spoke) const noexcept { return corners[spoke] / 4; }
    bool has(std::size_t spoke, std::uint32_t vertex) const noexcept {
        return a[spoke] == vertex || b[spoke] == vertex;
    }
    std::span<const std::uint32_t> neighbours() const noexcept { return {a.data(), count}; }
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
    bool gather(std::uint32_t vertex, Star& star) noexcept;

    /// Whether moving the hub of the last star there keeps to the leeway, and pinches nothing.
    bool allows(Star& star, std::uint32_t target, const Leeway& leeway) const noexcept {
        star.target = target;
        star.target_place = to_float3(places[target]);
        return simd::weigh_collapse(star, leeway) && !pinches(star);
    }

    void collapse(const Star& star, std::uint32_t target) noexcept;

    /// Tries the hub's neighbours that are within `reach`, the nearest first and `most` of them, until one is
    /// allowed and `accepts(target)`.
    template <class Accepts>
    bool collapse_nearest(Star& star, float reach, std::size_t most, const Leeway& leeway,
                          const Accepts& accepts) noexcept {
        for (std::uint64_t nearest = star.nearest; nearest < rank_of(reach * reach, no_number);) {
            const auto target = static_cast<std::uint32_t>(nearest);
            if (allows(star, target, leeway) && accepts(target)) {
                collapse(star, target);
                return true;
            }
            if (--most == 0) break;
            nearest = next_nearest(star, nearest);
        }
        return false;
    }

private:
    /// Floats that are not negative sort as their bits do.
    static std::uint64_t rank_of(float squared_distance, std::uint32_t vertex) noexcept {
        return std::uint64_t{std::bit_cast<std::uint32_t>(squared_distance)} << 32U | vertex;
    }
    std::uint64_t next_nearest(const Star& star, std::uint64_t last) const noexcept;
    bool pinches(const Star& star) const noexcept;

    Scratch<float> errors_;                 // By face.
    Scratch<std::uint32_t> first_corners_;  // Each vertex's corners are a list. There are four to a face.
    Scratch<std::uint32_t> next_corners_;
    // By vertex: for a neighbour of the last hub, `stamp_` plus a number below 64 that no other has.
    Scratch<std::uint64_t> stamps_;
    std::uint64_t stamp_ = 0;
};

}  // namespace mordant::detail
