#include "src/solid/load/cells.hpp"

#include <bit>

#include "src/solid/subject.hpp"

namespace mordant::detail {
namespace {

/// For each axis, the probes in its lowest layer of cubelets, and the step to the next layer.
constexpr std::array<Probes, 3> first_layer{0x1111111111111111U, 0x000F000F000F000FU, 0xFFFFU};
constexpr std::array<unsigned, 3> layer_step{1, 4, 16};

/// By corner of a cell: its weight at each probe, in 32nds.
constexpr auto probe_weights = [] {
    std::array<std::array<std::int16_t, 64>, 8> weights{};
    for (std::int32_t probe = 0; probe < 64; ++probe) {
        const auto [x, y, z] = probe_place(probe);
        const std::size_t tet = tet_of(x / 2 >= y / 2, y / 2 >= z / 2, x / 2 >= z / 2);
        std::array own = tet_weights(Int3{x / 2, y / 2, z / 2}, tet);
        own[0] += 31;
        for (std::size_t i = 0; i < 4; ++i)
            weights[tet_lines(tet)[i]][static_cast<std::size_t>(probe)] = static_cast<std::int16_t>(own[i]);
    }
    return weights;
}();

constexpr std::array<unsigned, 6> side_corners{0x55, 0xAA, 0x33, 0xCC, 0x0F, 0xF0};

Probes probes_left(const std::array<std::int16_t, 8>& corners) {
    std::array<std::int16_t, 64> sums{};
    for (std::size_t corner = 0; corner < 8; ++corner) {
        for (std::size_t probe = 0; probe < 64; ++probe)
            sums[probe] =
                static_cast<std::int16_t>(sums[probe] + probe_weights[corner][probe] * corners[corner]);
    }
    Probes left = 0;
    for (std::size_t probe = 0; probe < 64; ++probe) left |= Probes{sums[probe] >= -16 ? 1U : 0U} << probe;
    return left;
}

/// Where some of a cell's probes lie.
struct ProbeSpread {
    Probes left = 0;
    Float3 centre{0.5F, 0.5F, 0.5F};
    Float3 spread{1.0F / 12, 1.0F / 12, 1.0F / 12};
    std::uint8_t reached = 63;
};

ProbeSpread spread_of(Probes left) {
    ProbeSpread cell{left};
    if (left == 0) return cell;
    cell.reached = 0;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        std::array<std::int32_t, 4> counts{};
        for (unsigned layer = 0; layer < 4; ++layer)
            counts[layer] = std::popcount(cell.left & first_layer[axis] << layer * layer_step[axis]);
        const auto [a, b, c, d] = counts;
        const float share = 1.0F / static_cast<float>(a + b + c + d);
        const float mean = static_cast<float>(b + 2 * c + 3 * d) * share;
        cell.centre[axis] = (mean + 0.5F) / 4;
        cell.spread[axis] = (static_cast<float>(b + 4 * c + 9 * d) * share - mean * mean + 1.0F / 12) / 16;
        cell.reached |= static_cast<std::uint8_t>(((a != 0 ? 1U : 0U) | (d != 0 ? 2U : 0U)) << (2 * axis));
    }
    return cell;
}

/// Flat walls repeat a few patterns.
void measure_cells(std::span<BayCell> cells) {
    std::array<ProbeSpread, 32> seen{};
    for (BayCell& cell : cells) {
        cell.area =
            cell.has_anchor && !cell.is_firm ? Joint::trace_area : std::max(cell.area, Joint::trace_area);
        cell.footing = std::max(cell.footing, Joint::trace_area);
        ProbeSpread& known = seen[static_cast<std::size_t>(cell.left * 0x9E3779B97F4A7C15U >> 59U)];
        if (known.left != cell.left) known = spread_of(cell.left);
        cell.centre = known.centre;
        cell.spread = known.spread;
        cell.reached = cell.is_firm ? 63 : known.reached;
    }
}

class CellGatherer {
public:
    CellGatherer(const Subject& subject, std::uint32_t key, std::int32_t side, BayCells& cells)
        : subject_(subject), first_(first_node_of(key)), side_(side), cells_(cells) {}

    bool run() {
        const std::int32_t span = side_ + 2;
        const std::int32_t places = span * span * span;
        cells_.all.clear();
        if (!cells_.grid.assign(static_cast<std::size_t>(places), no_number)) return false;
        const Int3 last{side_ - 1, side_ - 1, side_ - 1};
        add_box({}, last);
        cells_.own_count = cells_.all.size();
        for (std::size_t side = 0; side < 6 && cells_.own_count != 0; ++side) {
            Int3 low{};
            Int3 high = last;
            low[side / 2] = high[side / 2] = side % 2 == 0 ? -1 : side_;
            add_box(low, high);
        }
        measure_cells(cells_.all);
        for (BayCell& cell : cells_.all) join(cell);
        return has_room_;
    }

private:
    std::uint32_t& number_at(const Int3& at) const {
        const std::int32_t place = ((at[2] + 1) * (side_ + 2) + at[1] + 1) * (side_ + 2) + at[0] + 1;
        return cells_.grid[static_cast<std::size_t>(place)];
    }

    void add_box(const Int3& low, const Int3& high) {
        const SolidData& solid = subject_.solid;
        solid.map.for_each_in(plus(first_, low), plus(first_, high), [&](std::uint32_t key) {
            const Grain& grain = *solid.grains.find(key);
            const BrickField field = subject_.field(key);
            const Int3 offset = minus(first_node_of(key), first_);
            has_room_ = has_room_ && cells_.all.fits(grain.cells.size());
            for (const GrainBody& each : grain.bodies) {
                const bool is_whole = field.scores == nullptr && field.damage == nullptr;
                if (!is_whole) field.mix(Stuff::volumes, each.body, values_.data());
                for (std::uint32_t i = each.cells.first; has_room_ && i < each.cells.end(); ++i) {
                    const Int3 in_brick = cell_in_brick(grain.cells[i].place);
                    const Int3 at = plus(in_brick, offset);
                    if (at[0] < low[0] || at[0] > high[0] || at[1] < low[1] || at[1] > high[1] ||
                        at[2] < low[2] || at[2] > high[2])
                        continue;
                    const auto [corners, left] =
                        is_whole ? std::pair{255U, ~Probes{0}} : left_in(node_number(in_brick));
                    if (corners != 0)
                        add(at, solid.substances[each.substance], corners, left, grain.inside[i],
                            grain.cells[i].anchor);
                }
            }
        });
    }

    /// A cell's corners and probes.
    std::pair<unsigned, Probes> left_in(std::uint16_t cell) const {
        unsigned corners = 0;
        for (std::uint32_t corner = 0; corner < 8; ++corner)
            corners |= values_[node_along(cell, corner)] > 0 ? 1U << corner : 0;
        if (corners == 0 || corners == 255) return {corners, ~Probes{0}};
        std::array<std::int16_t, 8> steps{};
        for (std::uint32_t corner = 0; corner < 8; ++corner) {
            const float value = std::max(values_[node_along(cell, corner)], -2.5F) * simd::damage_steps;
            steps[corner] = static_cast<std::int16_t>(static_cast<std::int32_t>(value + 1024) - 1024);
        }
        return {corners, probes_left(steps)};
    }

    /// A stronger body has come first, and keeps the probes that it has.
    void add(const Int3& at, const Substance& matter, unsigned corners, Probes left, Probes inside,
             unsigned anchor) const {
        std::uint32_t& number = number_at(at);
        if (number == no_number) number = cells_.all.add({at});
        BayCell& cell = cells_.all[number];
        const Probes own = left & inside & ~cell.left;
        const float share = own == ~Probes{0} ? 1 : static_cast<float>(std::popcount(own)) / 64;
        cell.left |= own;
        cell.area += share * matter.bearing;
        cell.mass += share * matter.burden;
        cell.can_break = cell.can_break || std::isfinite(matter.strength);
        cell.has_anchor = cell.has_anchor || anchor != 0;
        if (anchor != 0 && (left >> (anchor - 1) & 1U) != 0) {
            cell.is_firm = true;
            cell.footing = std::max(cell.footing, matter.bearing);
        }
        if (corners == 255) cell.open = 63;
        for (std::size_t side = 0; side < 6 && cell.open != 63; ++side)
            cell.open |= static_cast<std::uint8_t>((corners & side_corners[side]) != 0 ? 1U << side : 0);
    }

    void join(BayCell& cell) const {
        const std::uint32_t* own = &number_at(cell.at);
        std::ptrdiff_t step = 1;
        for (std::size_t axis = 0; axis < 3; ++axis, step *= side_ + 2) {
            if (cell.at[axis] == side_ || (cell.open >> (2 * axis + 1) & 1) == 0) continue;
            const std::uint32_t other = own[step];
            if (other != no_number && (cells_.all[other].open >> (2 * axis) & 1) != 0)
                cell.next[axis] = other;
        }
    }

    const Subject& subject_;
    Int3 first_;
    std::int32_t side_;
    BayCells& cells_;
    bool has_room_ = true;
    alignas(64) std::array<float, simd::brick_nodes> values_;  // Of the body in hand.
};

}  // namespace

bool BayCells::gather(const Subject& subject, std::uint32_t key, std::int32_t side) noexcept {
    return CellGatherer(subject, key, side, *this).run();
}

}  // namespace mordant::detail
