#include "src/solid/mesher/halving.hpp"

#include "src/base/heap_sort.hpp"
#include "src/solid/face_frame.hpp"

namespace mordant::detail {

class Halver::Line {
public:
    static constexpr std::size_t most_edges = 192;

    /// Through the middle of some points, across their longer side. Nothing, if it would not part them.
    static std::optional<Line> through(const Chart& chart, std::span<const Edge> edges,
                                       const Planes& planes) {
        Point2 sum;
        Point2 squares;
        for (const Edge& edge : edges) {
            const auto [x, y] = chart.points[edge[0]].at;
            sum = {sum.x + x, sum.y + y};
            squares = {squares.x + x * x, squares.y + y * y};
        }
        const auto count = static_cast<double>(edges.size());
        Line line;
        line.is_of_y_ = squares.y - sum.y * sum.y / count > squares.x - sum.x * sum.x / count;
        const double first = line.across(planes.first);
        line.at_ = first + std::round((line.across(sum) / count - first) / planes.spacing) * planes.spacing;
        const auto has_side = [&](int side) {
            return std::ranges::count(edges, side, [&](const Edge& edge) {
                       return line.side(chart.points[edge[0]].at);
                   }) > 4;
        };
        return has_side(-1) && has_side(1) ? std::optional{line} : std::nullopt;
    }

    double across(const Point2& point) const { return is_of_y_ ? point.y : point.x; }
    /// It rises with the lower half on the left.
    double along(const Point2& point) const { return is_of_y_ ? -point.x : point.y; }
    double gap(const Point2& point) const { return across(point) - at_; }
    int side(const Point2& point) const {
        return (gap(point) > line_slack ? 1 : 0) - (gap(point) < -line_slack ? 1 : 0);
    }

private:
    bool is_of_y_ = false;
    double at_ = 0;
};

/// With edges along the line, from where its own arrive to where they leave.
bool Halver::close_half(bool is_lower) noexcept {
    std::int32_t open = 0;
    for (std::uint32_t i = 0; i + 1 < on_line_.size(); ++i) {
        open += on_line_[i].step;
        Edge edge{on_line_[i].point, on_line_[i + 1].point};
        if ((open > 0) != is_lower) std::swap(edge[0], edge[1]);
        for (std::int32_t copy = std::abs(open); copy != 0 && edge[0] != edge[1]; --copy) {
            if (!edges.append(edge)) return false;
        }
    }
    return true;
}

bool Halver::halve(Chart& chart, const Stretch& part, const Line& line) noexcept {
    on_line_.clear();
    if (!all_fit(std::size_t{4} * part.count, edges, on_line_, chart.points, chart.triangles, parts_))
        return false;
    const auto at = [&](std::uint32_t point) { return chart.points[point].at; };
    Stretch all = part;
    assert(all.end() == edges.size());
    for (std::uint32_t i = part.first; i < part.end(); ++i) {
        const auto [from, to] = edges[i];
        if (line.side(at(from)) * line.side(at(to)) >= 0) continue;
        const double share = line.gap(at(from)) / (line.gap(at(from)) - line.gap(at(to)));
        const Point2 place{at(from).x + (at(to).x - at(from).x) * share,
                           at(from).y + (at(to).y - at(from).y) * share};
        const Float3 weights =
            between(chart.points[from].weights, chart.points[to].weights, static_cast<float>(share));
        edges[i][1] = chart.points.add({place, weights, rim_band});
        chart.triangles.add({from, to, edges[i][1]});
        edges.add({edges[i][1], to});
        ++all.count;
    }
    // The lower half is gathered in place, and the upper waits behind it.
    std::uint32_t lower_end = all.first;
    for (std::uint32_t i = all.first; i < all.end(); ++i) {
        const auto [from, to] = edges[i];
        const int side = line.side(at(from)) + line.side(at(to));
        const bool is_lower = side != 0 ? side < 0 : line.along(at(from)) < line.along(at(to));
        if (line.side(at(from)) == 0) on_line_.add({line.along(at(from)), from, is_lower ? -1 : 0});
        if (line.side(at(to)) == 0) on_line_.add({line.along(at(to)), to, is_lower ? 1 : 0});
        if (is_lower) std::swap(edges[i], edges[lower_end++]);
    }
    heap_sort(on_line_);
    if (!close_half(true)) return false;
    const std::uint32_t closing = edges.size() - all.end();
    std::rotate(edges.begin() + lower_end, edges.begin() + all.end(), edges.end());
    if (!close_half(false)) return false;
    parts_.add({all.first, lower_end + closing - all.first});
    parts_.add({lower_end + closing, edges.size() - lower_end - closing});
    return true;
}

/// Where two holes touch at a corner, a chain turns left.
bool Halver::link(const Chart& chart, const Stretch& part, Outline& outline) noexcept {
    const std::span own = part.of(edges);
    heap_sort(own);
    outline.links.clear();
    if (!outline.links.fits(own.size()) || !is_linked_.assign(own.size(), false)) return false;
    for (const Edge& edge : own) {
        std::pair best{-HUGE_VAL, no_number};
        auto next = static_cast<std::uint32_t>(std::ranges::lower_bound(own, Edge{edge[1], 0}) - own.begin());
        for (; next < own.size() && own[next][0] == edge[1]; ++next) {
            if (!is_linked_[next])
                best = std::max(best, {turn(chart.points[edge[0]].at, chart.points[edge[1]].at,
                                            chart.points[own[next][1]].at),
                                       next});
        }
        is_linked_[best.second] = true;
        outline.links.add({chart.points[edge[0]].at, edge[0], best.second});
    }
    return true;
}

bool Halver::fill(Chart& chart, Outline& outline, const Planes& planes) noexcept {
    if (!parts_.assign(1, {0, edges.size()})) return false;
    // However the halves turn out, there is an end to them.
    for (std::uint32_t halvings = edges.size() / 16; !parts_.empty();) {
        const Stretch part = parts_.pop();
        edges.resize(part.end());
        const auto line = part.count > Line::most_edges && halvings != 0
                              ? Line::through(chart, part.of(edges), planes)
                              : std::nullopt;
        halvings -= line ? 1U : 0U;
        if (!(line ? halve(chart, part, *line) : link(chart, part, outline) && outline.fill(chart.triangles)))
            return false;
    }
    return true;
}

}  // namespace mordant::detail
