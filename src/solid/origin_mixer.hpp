#pragma once

#include "mordant/tile.hpp"

namespace mordant::detail {

/// Sums the weights of the three or fewer vertices of one face.
class OriginMixer {
public:
    explicit OriginMixer(std::uint32_t submesh) noexcept : origin_{submesh} {}

    void add(std::uint32_t vertex, float weight) noexcept {
        if (weight <= 0) return;
        if (count_ == 0) origin_.parents = {vertex, vertex, vertex};
        std::size_t i = 0;
        while (i < count_ && origin_.parents[i] != vertex) ++i;
        if (i == 3) i = 0;
        if (i == count_) origin_.parents[count_++] = vertex;
        origin_.weights[i] += weight;
    }

    void add(const VertexOrigin& other, float share) noexcept {
        for (std::size_t i = 0; i < 3; ++i) add(other.parents[i], other.weights[i] * share);
    }

    const VertexOrigin& origin() const noexcept { return origin_; }

private:
    VertexOrigin origin_;
    std::size_t count_ = 0;
};

}  // namespace mordant::detail
