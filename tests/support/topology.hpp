#pragma once

#include <algorithm>

#include "tests/support/plain_model.hpp"

namespace support {

/// Whether each directed edge, by the bits of its positions, is met by as many in the other direction.
inline bool is_watertight(const mordant::MeshView& mesh) {
    using Edge = std::array<float, 6>;
    std::vector<Edge> forward;
    std::vector<Edge> backward;
    for (const plain::Corners& corners : plain::corners(mesh)) {
        for (std::size_t i = 0; i < 3; ++i) {
            const float* a = corners[i].data();
            const float* b = corners[(i + 1) % 3].data();
            const Edge there{a[0], a[1], a[2], b[0], b[1], b[2]};
            const Edge back{b[0], b[1], b[2], a[0], a[1], a[2]};
            if (there < back) forward.push_back(there);
            if (back < there) backward.push_back(back);
        }
    }
    std::ranges::sort(forward);
    std::ranges::sort(backward);
    return forward == backward;
}

}  // namespace support
