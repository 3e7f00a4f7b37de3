#pragma once

#include <algorithm>
#include <array>
#include <cmath>

namespace extension {

using Point = std::array<float, 3>;
/// As Mordant has it: the three axes, and then the origin.
using Transform = std::array<float, 12>;

inline Point point_at(const float* first) {
    return {first[0], first[1], first[2]};
}

struct Box {
    Point low{INFINITY, INFINITY, INFINITY};
    Point high{-INFINITY, -INFINITY, -INFINITY};

    bool is_empty() const { return low[0] > high[0]; }
    bool operator==(const Box& other) const = default;

    void add(const Point& point) { add(Box{point, point}); }
    void add(const Box& other) {
        for (std::size_t axis = 0; axis < 3; ++axis) {
            low[axis] = std::min(low[axis], other.low[axis]);
            high[axis] = std::max(high[axis], other.high[axis]);
        }
    }
};

}  // namespace extension
