// Places on a face, as weights of its corners. The corners come in the order of their knots, so that the two
// faces of an edge give a place on it the same weights, and from those the same position, to the bit.
#pragma once

#include "mordant/tile.hpp"
#include "src/solid/shell/shell.hpp"

namespace mordant::detail {

class FaceFrame {
public:
    FaceFrame(const Shell& shell, std::uint32_t face) noexcept {
        const auto wedge = [&](std::size_t i) { return shell.wedges[shell.faces[face].wedges[order_[i]]]; };
        for (const std::size_t i : {0U, 1U, 0U}) {
            if (wedge(i + 1).knot < wedge(i).knot) std::swap(order_[i], order_[i + 1]);
        }
        for (std::size_t i = 0; i < 3; ++i) corners_[i] = shell.points[(wedges_[i] = wedge(i)).knot];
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
        const std::size_t first = weights[0] > 0 ? 0 : 1 + (weights[1] > 0 ? 0U : 1U);
        Vector sum = widen(corners_[first]);
        for (std::size_t i = first + 1; i < 3; ++i) {
            if (weights[i] > 0) sum = sum + (widen(corners_[i]) - widen(corners_[first])) * weights[i];
        }
        return narrow(sum);
    }

    VertexOrigin origin(const Float3& weights) const noexcept {
        const Wedge& nearest =
            wedges_[static_cast<std::size_t>(std::ranges::max_element(weights) - weights.begin())];
        VertexOrigin origin{nearest.submesh};
        std::size_t count = 0;
        for (std::size_t i = 0; i < 3; ++i) {
            if (weights[i] <= 0) continue;
            // Only a fill has corners in several submeshes.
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

private:
    std::array<std::size_t, 3> order_{0, 1, 2};
    std::array<Wedge, 3> wedges_;
    Corners corners_;
};

/// It keeps what the two have in common, and so stays on a side that both are on.
inline Float3 between(const Float3& from, const Float3& to, float share) noexcept {
    return narrow(widen(from) + (widen(to) - widen(from)) * share);
}

}  // namespace mordant::detail
