// The caps of cells that have no surface in them.
#include "simd/mesher.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/cells.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "simd/triples-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mordant::simd::HWY_NAMESPACE {

namespace {

/// A cell in each lane. Its corners are numbered `x + 2y + 4z`.
class Cells {
public:
    HWY_INLINE Cells(const float* field, const std::int32_t* numbers) {
        const hn::RebindToSigned<Reals> d;
        const auto cells = hn::LoadU(d, numbers);
        for (std::size_t corner = 0; corner < 8; ++corner) {
            const std::size_t step =
                (corner & 1U) + ((corner >> 1U & 1U) + (corner >> 2U) * brick_span) * brick_span;
            values_[corner] = hn::GatherIndex(Reals(), field + step, cells);
        }
        for (const auto [from, to] : edges) {
            const Real fall = hn::IfThenElse(crosses(from, to), values_[from] - values_[to], all(1));
            shares_[from][to] = values_[from] / fall;
        }
    }

    /// The three sides of a square that meet at its lowest corner are `first + u`, `first + v` and both.
    HWY_INLINE Choice is_straight(std::size_t first, std::size_t u, std::size_t v, float bend) const {
        const std::size_t last = first + u + v;
        const Choice on_u = crosses(first, first + u);
        const Choice on_v = crosses(first, first + v);
        const Real from_u = hn::IfThenElse(on_u, shares_[first][first + u], all(1));
        const Real from_v = hn::IfThenZeroElse(on_u, shares_[first + u][last]);
        const Real way_u = hn::IfThenZeroElse(on_v, shares_[first + v][last]) - from_u;
        const Real way_v = hn::IfThenElse(on_v, shares_[first][first + v], all(1)) - from_v;
        const Real area = way_u * (shares_[first][last] - from_v) - way_v * (shares_[first][last] - from_u);
        return area * area <= all(bend * bend) * (way_u * way_u + way_v * way_v);
    }

    HWY_INLINE Real area_left(std::size_t first, std::size_t u, std::size_t v) const {
        return (share_left(first, first + u, first + u + v) + share_left(first, first + v, first + u + v)) *
               all(0.5F);
    }

    HWY_INLINE Real volume_left() const {
        Real sum = all(0);
        for (const auto [second, third] :
             {Ends{1, 3}, Ends{1, 5}, Ends{2, 3}, Ends{2, 6}, Ends{4, 5}, Ends{4, 6}})
            sum = sum + share_left(values_[0], values_[second], values_[third], values_[7]);
        return sum * all(1.0F / 6);
    }

    /// Of the cap along a normal, times that normal's length.
    HWY_INLINE Real thickness(const Triple& normal) const {
        const Real none = all(0);
        const Real heights[8]{none,
                              normal.x,
                              normal.y,
                              normal.x + normal.y,
                              normal.z,
                              normal.x + normal.z,
                              normal.y + normal.z,
                              normal.x + normal.y + normal.z};
        Real low = all(4);
        Real high = all(-4);
        for (const auto [from, to] : edges) {
            const Real height = heights[from] + heights[to - from] * shares_[from][to];
            low = hn::IfThenElse(crosses(from, to), hn::Min(low, height), low);
            high = hn::IfThenElse(crosses(from, to), hn::Max(high, height), high);
        }
        return high - low;
    }

private:
    struct Ends {
        std::uint8_t from, to;
    };
    static constexpr std::array<Ends, 19> edges{{{0, 1},
                                                 {0, 2},
                                                 {0, 3},
                                                 {0, 4},
                                                 {0, 5},
                                                 {0, 6},
                                                 {0, 7},
                                                 {1, 3},
                                                 {1, 5},
                                                 {1, 7},
                                                 {2, 3},
                                                 {2, 6},
                                                 {2, 7},
                                                 {3, 7},
                                                 {4, 5},
                                                 {4, 6},
                                                 {4, 7},
                                                 {5, 7},
                                                 {6, 7}}};

    HWY_INLINE Choice is_left(std::size_t corner) const { return values_[corner] > all(0); }
    HWY_INLINE Choice crosses(std::size_t from, std::size_t to) const {
        return hn::Xor(is_left(from), is_left(to));
    }

    /// Of a triangle. The tip is what the zeros cut off round the corner whose sign is the odd one.
    HWY_INLINE Real share_left(std::size_t a, std::size_t b, std::size_t c) const {
        const Real one = all(1);
        const Choice at_a = hn::And(crosses(a, b), crosses(a, c));
        const Real tip = hn::IfThenElse(
            crosses(a, b),
            hn::IfThenElse(at_a, shares_[a][b] * shares_[a][c], (one - shares_[a][b]) * shares_[b][c]),
            hn::IfThenElseZero(crosses(a, c), (one - shares_[a][c]) * (one - shares_[b][c])));
        return hn::IfThenElse(hn::Xor(is_left(a), at_a), one - tip, tip);
    }

    /// Of a tetrahedron. No term cancels another.
    static HWY_INLINE Real share_left(Real a, Real b, Real c, Real d) {
        order(a, b);
        order(c, d);
        order(a, c);
        order(b, d);
        order(b, c);
        const Choice is_mostly_left = c > all(0);
        const Choice is_half = hn::AndNot(is_mostly_left, b > all(0));
        const Real odd = hn::Max(hn::IfThenElse(is_mostly_left, hn::Neg(d), a), all(0));
        const Real ab = a * b;
        const Real wedge = ab * (ab - (a + b) * (c + d)) + c * d * (a * a + ab + b * b);
        const Real edges_of_tip = hn::IfThenElse(is_mostly_left, (b - d) * (c - d), (a - b) * (a - c));
        const Real whole = hn::IfThenElse(is_half, (a - c) * (b - c) * (b - d), edges_of_tip) * (a - d);
        const Real part = hn::IfThenElse(is_half, wedge, odd * odd * odd) / hn::Max(whole, all(1e-30F));
        return hn::IfThenElse(is_mostly_left, all(1) - part, part);
    }

    Real values_[8];
    Real shares_[7][8];  // Of the way from one corner to a higher, at which the field is 0.
};

}  // namespace

HWY_FLATTEN void judge_each_cell(const float* field, std::size_t count, float bend, float thickness,
                                 CellColumns& columns) {
    const hn::RebindToSigned<Reals> d;
    for (std::size_t i = 0; i < count; i += real_lanes) {
        const Cells cells(field, &columns.cells[i]);
        Real areas[6];
        Real verdict = all(0);
        HWY_UNROLL(6)
        for (std::size_t side = 0; side < 6; ++side) {
            const std::size_t first = side % 2 << side / 2;
            const std::size_t u = std::size_t{1} << (side / 2 + 1) % 3;
            const std::size_t v = std::size_t{1} << (side / 2 + 2) % 3;
            areas[side] = cells.area_left(first, u, v);
            verdict = verdict + hn::IfThenElseZero(cells.is_straight(first, u, v, bend),
                                                   all(static_cast<float>(1U << side)));
        }
        // The cap closes what is left of the sides.
        const Triple normal{areas[0] - areas[1], areas[2] - areas[3], areas[4] - areas[5]};
        const Real squared = dot(normal, normal);
        const Real thick = cells.thickness(normal);
        // A small polygon may be all of a crumb's side, and must be flatter.
        const Real most = all(thickness * thickness) * squared * hn::Min(hn::Sqrt(squared) * all(4), all(1));
        verdict = verdict + hn::IfThenElseZero(thick * thick < most, all(CellColumns::flat_bit));
        hn::StoreU(hn::ConvertTo(d, verdict), d, &columns.verdicts[i]);
        store(cells.volume_left() - areas[5], &columns.volumes[i]);
        store(normal.z, &columns.shadows[i]);
    }
}

}  // namespace mordant::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mordant::simd {

HWY_EXPORT(judge_each_cell);

void judge_cells(const float* field, std::size_t count, float bend, float thickness, CellColumns& columns) {
    HWY_DYNAMIC_DISPATCH(judge_each_cell)(field, count, bend, thickness, columns);
}

}  // namespace mordant::simd
#endif
