#include "src/solid/brick/cutter.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace mordant::detail {
namespace {

using Long3 = std::array<std::int64_t, 3>;

/// Each family's value, as a linear form.
constexpr std::array<Long3, family_count> family_forms{
    {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {1, -1, 0}, {0, 1, -1}, {1, 0, -1}}};

/// The axes along which the line common to two families runs, as bits.
constexpr auto line_of_families = [] {
    std::array<std::array<std::uint8_t, family_count>, family_count> lines{};
    for (std::size_t f = 0; f < family_count; ++f) {
        for (std::size_t g = 0; g < family_count; ++g) {
            for (std::size_t axis = 0; axis < 3; ++axis) {
                const std::size_t u = (axis + 1) % 3;
                const std::size_t v = (axis + 2) % 3;
                if (family_forms[f][u] * family_forms[g][v] != family_forms[f][v] * family_forms[g][u])
                    lines[f][g] |= static_cast<std::uint8_t>(1U << axis);
            }
        }
    }
    return lines;
}();

/// Whether a linear form is negative at the vanishing shift (e, e², e³).
bool falls_with_shift(const Long3& form) {
    for (const std::int64_t factor : form) {
        if (factor != 0) return factor < 0;
    }
    return false;
}

Long3 difference(const Long3& a, const Long3& b) {
    return {a[0] - b[0], a[1] - b[1], a[2] - b[2]};
}

Vector long_to_vector(const Long3& p) {
    return {static_cast<double>(p[0]), static_cast<double>(p[1]), static_cast<double>(p[2])};
}

std::int32_t level_between(std::int64_t whole_cells) {
    return static_cast<std::int32_t>(2 * whole_cells + 1);
}

}  // namespace

std::pair<std::int32_t, std::int32_t> Polygon::level_range(std::int32_t family) const noexcept {
    const auto f = static_cast<std::size_t>(family);
    std::pair range{points[0].levels[f], points[0].levels[f]};
    for (std::size_t i = 1; i < count; ++i)
        range = {std::min(range.first, points[i].levels[f]), std::max(range.second, points[i].levels[f])};
    return range;
}

Levels Polygon::inner_levels() const noexcept {
    Levels levels = points[0].levels;
    for (std::size_t i = 1; i < count; ++i) {
        for (std::size_t f = 0; f < family_count; ++f) levels[f] = std::min(levels[f], points[i].levels[f]);
    }
    for (std::int32_t& level : levels) level |= 1;
    return levels;
}

IntegerGrid::IntegerGrid(const Lattice& of) noexcept
    : lattice(of),
      shift(29 - static_cast<std::int32_t>(
                     std::bit_width(static_cast<std::uint32_t>(std::ranges::max(of.cells))))) {}

std::array<std::int64_t, 3> IntegerGrid::round(const Float3& position) const noexcept {
    const Vector place = lattice.in_cells(widen(position)) * static_cast<double>(1 << shift);
    return {static_cast<std::int64_t>(place.x), static_cast<std::int64_t>(place.y),
            static_cast<std::int64_t>(place.z)};
}

FaceCutter::FaceCutter(const IntegerGrid& grid, const std::array<std::uint32_t, 3>& knots,
                       const Corners& corners) noexcept
    : shift_(grid.shift),
      knots_(knots),
      integers_{grid.round(corners[0]), grid.round(corners[1]), grid.round(corners[2])} {}

Polygon FaceCutter::whole() const noexcept {
    Polygon polygon;
    for (std::int32_t i = 0; i < 3; ++i)
        polygon.add({levels_of_corner(static_cast<std::size_t>(i)), {Carrier::source_edge, i}, 0});
    return polygon;
}

Meeting FaceCutter::meet(const Carrier& arriving, const Carrier& leaving) const noexcept {
    if (!arriving.is_source_edge())
        return leaving.is_source_edge() ? on_edge(leaving, arriving) : on_line(arriving, leaving);
    return leaving.is_source_edge() ? corner(static_cast<std::size_t>(leaving.k))
                                    : on_edge(arriving, leaving);
}

Polygon FaceCutter::within(const Int3& low, std::int32_t size) const noexcept {
    Polygon polygon = whole();
    Polygon below;
    for (std::int32_t axis = 0; axis < 3; ++axis) {
        const std::int32_t first = low[static_cast<std::size_t>(axis)];
        const auto [least, most] = polygon.level_range(axis);
        if (most <= 2 * first || least >= 2 * (first + size)) {
            polygon.count = 0;
            break;
        }
        if (least < 2 * first) split(polygon, {axis, first}, below, unnamed());
        if (most <= 2 * (first + size)) continue;
        split(polygon, {axis, first + size}, below, unnamed());
        polygon = below;
    }
    return polygon;
}

std::optional<Meeting> FaceCutter::on_row(std::int32_t y, std::int32_t z) const noexcept {
    std::int32_t below = 0;  // Of the two places where its edges pass that y.
    for (std::int32_t edge = 0; edge < 3; ++edge) {
        const auto is_above = [&](std::int32_t corner) {
            return integers_[static_cast<std::size_t>(corner % 3)][1] >> shift_ >= y;
        };
        if (is_above(edge) != is_above(edge + 1) &&
            on_edge({Carrier::source_edge, edge}, {1, y}).levels[2] < 2 * z)
            ++below;
    }
    return below == 1 ? std::optional{on_line({1, y}, {2, z})} : std::nullopt;
}

/// By steps from one corner, so that a face along an axis keeps that coordinate exactly. They go
/// in the order of the knots, so that a face and its lining agree to the bit.
void FaceCutter::locate(Meeting& meeting, std::size_t from) const noexcept {
    Vector place = long_to_vector(integers_[from]);
    std::array<std::size_t, 2> others{from == 0 ? 1U : 0U, from == 2 ? 1U : 2U};
    if (knots_[others[1]] < knots_[others[0]]) std::swap(others[0], others[1]);
    for (const std::size_t to : others) {
        if (meeting.weights[to] == 0) continue;
        place = place + long_to_vector(difference(integers_[to], integers_[from])) * meeting.weights[to];
    }
    meeting.place = place * (1 / static_cast<double>(1 << shift_));
}

/// The shift raises every family's value, so a knot on a plane is above it.
Levels FaceCutter::levels_of_corner(std::size_t number) const noexcept {
    Levels levels{};
    for (std::int32_t f = 0; f < family_count; ++f)
        levels[static_cast<std::size_t>(f)] = level_between(family_value(f, integers_[number]) >> shift_);
    return levels;
}

Meeting FaceCutter::corner(std::size_t number) const noexcept {
    Meeting meeting;
    meeting.levels = levels_of_corner(number);
    meeting.weights[number] = 1;
    locate(meeting, number);
    return meeting;
}

Meeting FaceCutter::on_edge(const Carrier& edge, const Carrier& plane) const noexcept {
    auto from = static_cast<std::size_t>(edge.k);
    std::size_t to = (from + 1) % 3;
    if (knots_[to] < knots_[from]) std::swap(from, to);
    const Long3 along = difference(integers_[to], integers_[from]);
    // The point is `ahead / run` of the way along.
    const std::int64_t sign = family_value(plane.family, along) < 0 ? -1 : 1;
    const std::int64_t run = sign * family_value(plane.family, along);
    const std::int64_t ahead =
        sign * (plane.k * (std::int64_t{1} << shift_) - family_value(plane.family, integers_[from]));

    Meeting meeting;
    meeting.weights[to] = static_cast<double>(ahead) / static_cast<double>(run);
    meeting.weights[from] = 1 - meeting.weights[to];
    // Float64 decides unless it is very near another plane.
    const double per_cell = 1 / static_cast<double>(1 << shift_);
    const auto level_of = [&](std::int32_t f) {
        const std::int64_t rise = family_value(f, along);
        const double at = (static_cast<double>(family_value(f, integers_[from])) +
                           static_cast<double>(rise) * meeting.weights[to]) *
                              per_cell +
                          0x1p15;
        const auto whole = static_cast<std::int64_t>(at);
        if (std::abs(at - static_cast<double>(whole) - 0.5) < 0.5 - 0x1p-24)
            return level_between(whole - (1 << 15));
        const std::int64_t scaled = family_value(f, integers_[from]) * run + ahead * rise;
        const std::int64_t remainder = scaled % (run << shift_);
        const Long3& own = family_forms[static_cast<std::size_t>(plane.family)];
        const Long3& form = family_forms[static_cast<std::size_t>(f)];
        const auto drift = [&](std::size_t axis) { return run * form[axis] - sign * rise * own[axis]; };
        const bool is_below =
            remainder == 0 ? falls_with_shift({drift(0), drift(1), drift(2)}) : remainder < 0;
        return level_between(scaled / (run << shift_) - (is_below ? 1 : 0));
    };
    for (std::int32_t f = 0; f < family_count; ++f)
        meeting.levels[static_cast<std::size_t>(f)] = f == plane.family ? 2 * plane.k : level_of(f);
    locate(meeting, from);
    return meeting;
}

Meeting FaceCutter::on_line(const Carrier& first, const Carrier& second) const noexcept {
    Meeting meeting;
    meeting.line =
        line_of_families[static_cast<std::size_t>(first.family)][static_cast<std::size_t>(second.family)];
    const Long3 direction{meeting.line & 1, meeting.line >> 1 & 1, meeting.line >> 2};
    const auto axis = static_cast<std::size_t>(std::countr_zero(meeting.line));
    const std::size_t u = (axis + 1) % 3;
    const std::size_t v = (axis + 2) % 3;

    // The line's node at 0 on that axis. The determinant is 1 or -1.
    const Long3& f = family_forms[static_cast<std::size_t>(first.family)];
    const Long3& g = family_forms[static_cast<std::size_t>(second.family)];
    const std::int64_t determinant = f[u] * g[v] - f[v] * g[u];
    Long3 node{};
    node[u] = (first.k * g[v] - second.k * f[v]) * determinant;
    node[v] = (second.k * f[u] - first.k * g[u]) * determinant;

    // Seen along the line, each corner's weight is the area between the line and the other two.
    const std::int64_t unit = std::int64_t{1} << shift_;
    const auto across = [&](std::size_t corner, std::size_t side) {
        return integers_[corner][side] - direction[side] * integers_[corner][axis] - node[side] * unit;
    };
    Long3 areas{};
    for (std::size_t i = 0; i < 3; ++i) {
        const std::size_t a = (i + 1) % 3;
        const std::size_t b = (i + 2) % 3;
        areas[i] = across(a, u) * across(b, v) - across(b, u) * across(a, v);
    }
    const std::int64_t whole = areas[0] + areas[1] + areas[2];
    double height = 0;
    for (std::size_t i = 0; i < 3; ++i) {
        meeting.weights[i] = static_cast<double>(areas[i]) / static_cast<double>(whole);
        height += meeting.weights[i] * static_cast<double>(integers_[i][axis]);
    }

    // Float64 places it unless it is very near a node. There the exact excess is small, though its terms
    // wrap.
    const std::int64_t nearest =
        static_cast<std::int64_t>(height + 0.5 * static_cast<double>(unit)) >> shift_;
    const double past = height - static_cast<double>(nearest * unit);
    bool is_below = past < 0;
    if (std::abs(past) < 0x1p-8) {
        std::uint64_t excess = 0;
        for (std::size_t i = 0; i < 3; ++i)
            excess += static_cast<std::uint64_t>(areas[i]) *
                      static_cast<std::uint64_t>(integers_[i][axis] - nearest * unit);
        const Long3 a = difference(integers_[1], integers_[0]);
        const Long3 b = difference(integers_[2], integers_[0]);
        const Long3 normal{a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
        is_below =
            (excess == 0 ? falls_with_shift(normal) : static_cast<std::int64_t>(excess) < 0) != (whole < 0);
    }
    for (std::size_t i = 0; i < 3; ++i) node[i] += direction[i] * (nearest - (is_below ? 1 : 0));
    for (std::int32_t family = 0; family < family_count; ++family) {
        meeting.levels[static_cast<std::size_t>(family)] =
            static_cast<std::int32_t>(2 * family_value(family, node) + family_value(family, direction));
    }
    meeting.step = whole < 0 ? 1 : -1;
    locate(meeting, static_cast<std::size_t>(std::ranges::min_element(knots_) - knots_.begin()));
    return meeting;
}

}  // namespace mordant::detail
