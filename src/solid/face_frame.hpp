// Places on a face, as weights of its corners. The corners come in the order of their knots, so that the two
// faces of an edge give a place on it the same weights, and from those the same position, to the bit.
#pragma once

#include "mordant/tile.hpp"
#include "src/solid/shell/shell.hpp"

namespace mordant::detail {

class FaceFrame {
public:
    FaceFrame() = default;
    FaceFrame(const Shell& shell, std::uint32_t face) noexcept {
        const auto [a, b, c] = shell.knots(shell.faces[face]);
        const std::size_t first = std::size_t{b < a} + std::size_t{c < a};
        const std::size_t second = std::size_t{a <= b} + std::size_t{c < b};
        order_[first] = 0;
        order_[second] = 1;
        order_[3 - first - second] = 2;
        for (std::size_t i = 0; i < 3; ++i) {
            wedges_[i] = shell.wedges[shell.faces[face].wedges[order_[i]]];
            corners_[i] = shell.points[wedges_[i].knot];
        }
        is_of_source_ = face < shell.source_faces;
    }

    const Corners& corners() const noexcept { return corners_; }

    /// From weights in the face's own order of corners.
    Float3 weights(const std::array<double, 3>& own) const noexcept {
        return narrow({own[order_[0]], own[order_[1]], own[order_[2]]});
    }
    Float3 weights_of_corner(std::size_t corner) const noexcept {
        std::array<double, 3> own{};
        own[corner] = 1;
        return weights(own);
    }

    /// By steps from one corner, so that a face along an axis keeps that coordinate exactly.
    Float3 position(const Float3& weights) const noexcept {
        const Used used(weights);
        const Vector first = widen(corners_[used.corners[0]]);
        const auto back = [&](std::size_t i) {
            return (first - widen(corners_[used.corners[i]])) * used.weights[i];
        };
        return narrow(first - back(1) - back(2));
    }

    VertexOrigin origin(const Float3& weights) const noexcept {
        if (!is_of_source_) return origin_on_fill(weights);
        const Used used(weights);
        const auto parent = [&](std::size_t i) { return wedges_[used.corners[i]].vertex; };
        return {wedges_[0].submesh, {parent(0), parent(1), parent(2)}, used.weights};
    }

private:
    /// The corners that have any weight come first, and the first of them stands in for the rest. Which they
    /// are is as good as random, so this does not branch.
    struct Used {
        std::array<std::uint8_t, 3> corners;
        Float3 weights;

        explicit Used(const Float3& all) noexcept {
            static constexpr std::array<std::array<std::uint8_t, 6>, 8> orders{{{0, 0, 0, 3, 3, 3},
                                                                                {0, 0, 0, 0, 3, 3},
                                                                                {1, 1, 1, 1, 3, 3},
                                                                                {0, 1, 0, 0, 1, 3},
                                                                                {2, 2, 2, 2, 3, 3},
                                                                                {0, 2, 0, 0, 2, 3},
                                                                                {1, 2, 1, 1, 2, 3},
                                                                                {0, 1, 2, 0, 1, 2}}};
            const std::array padded{all[0], all[1], all[2], 0.0F};
            const auto& order =
                orders[std::size_t{all[0] > 0} + 2 * std::size_t{all[1] > 0} + 4 * std::size_t{all[2] > 0}];
            corners = {order[0], order[1], order[2]};
            weights = {padded[order[3]], padded[order[4]], padded[order[5]]};
        }
    };

    /// Its corners may be in several submeshes, or share a vertex.
    VertexOrigin origin_on_fill(const Float3& weights) const noexcept {
        const Wedge& nearest =
            wedges_[static_cast<std::size_t>(std::ranges::max_element(weights) - weights.begin())];
        VertexOrigin origin{nearest.submesh};
        std::size_t count = 0;
        for (std::size_t i = 0; i < 3; ++i) {
            if (weights[i] <= 0) continue;
            const std::uint32_t vertex =
                (wedges_[i].submesh == nearest.submesh ? wedges_[i] : nearest).vertex;
            if (count == 0) origin.parents = {vertex, vertex, vertex};
            std::size_t slot = 0;
            while (slot < count && origin.parents[slot] != vertex) ++slot;
            if (slot == count) origin.parents[count++] = vertex;
            origin.weights[slot] += weights[i];
        }
        return origin;
    }

    std::array<std::size_t, 3> order_;
    bool is_of_source_;
    std::array<Wedge, 3> wedges_;
    Corners corners_;
};

/// It keeps what the two have in common, and so stays on a side that both are on.
inline Float3 between(const Float3& from, const Float3& to, float share) noexcept {
    return narrow(widen(from) + (widen(to) - widen(from)) * share);
}

}  // namespace mordant::detail
