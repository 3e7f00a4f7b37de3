#include "src/solid/mesher/chart.hpp"

namespace mordant::detail {
namespace {

constexpr std::uint32_t edge_after(std::uint32_t edge) {
    return edge % 3 == 2 ? edge - 2 : edge + 1;
}

/// Whether `d` is clearly inside the circle through the others, which run counter-clockwise.
bool is_in_circle(const Point2& a, const Point2& b, const Point2& c, const Point2& d) {
    const auto term = [&](const Point2& p, const Point2& q, const Point2& r) {
        return ((p.x - d.x) * (p.x - d.x) + (p.y - d.y) * (p.y - d.y)) * turn(d, q, r);
    };
    const double first = term(a, b, c);
    const double second = term(b, c, a);
    const double third = term(c, a, b);
    return first + second + third > 1e-5 * (std::abs(first) + std::abs(second) + std::abs(third));
}

}  // namespace

void Chart::pair(std::uint32_t edge, std::uint32_t other) noexcept {
    across_[edge] = other;
    if (other != no_number) across_[other] = edge;
}

bool Chart::find_neighbours() noexcept {
    const std::uint32_t count = 3 * triangles.size();
    suspects_.clear();
    if (!across_.assign(count, no_number) || !edges_.assign(points.size() + count, no_number) ||
        !suspects_.fits(count))
        return false;
    for (std::uint32_t edge = 0; edge < count; ++edge) {
        const std::uint32_t from = start_of(edge);
        std::uint32_t other = edges_[start_of(edge_after(edge))];
        while (other != no_number && (across_[other] != no_number || start_of(edge_after(other)) != from))
            other = edges_[points.size() + other];
        pair(edge, other);
        if (other != no_number)
            suspects_.add(edge);
        else
            edges_[points.size() + edge] = std::exchange(edges_[from], edge);
    }
    return true;
}

/// Rounding might make flips go round in a circle, so there is an end to them.
bool Chart::flip_suspects() noexcept {
    for (std::size_t flips = std::size_t{32} * triangles.size(); !suspects_.empty() && flips != 0;) {
        const std::uint32_t ab = suspects_.pop();
        const std::uint32_t ba = across_[ab];
        if (ba == no_number) continue;
        const std::uint32_t bc = edge_after(ab);
        const std::uint32_t ca = edge_after(bc);
        const std::uint32_t ad = edge_after(ba);
        const std::uint32_t db = edge_after(ad);
        const auto at = [&](std::uint32_t edge) -> const Point2& { return points[start_of(edge)].at; };
        if (!is_in_circle(at(ab), at(bc), at(ca), at(db)) || !is_clearly_right(at(ca), at(db), at(ab)) ||
            !is_clearly_right(at(db), at(ca), at(bc)))
            continue;
        if (!all_fit(4, suspects_, changed_)) return false;
        --flips;
        // They become d, b, c and c, a, d.
        const std::uint32_t beyond_ca = across_[ca];
        const std::uint32_t beyond_db = across_[db];
        triangles[ab / 3][ab % 3] = start_of(db);
        triangles[ba / 3][ba % 3] = start_of(ca);
        pair(ab, beyond_db);
        pair(ba, beyond_ca);
        pair(ca, db);
        for (const std::uint32_t edge : {ab, bc, ba, ad}) suspects_.add(edge);
        // Round a new point, the triangle that has just been turned has changed already.
        changed_.add(ba / 3);
    }
    suspects_.clear();
    return true;
}

std::optional<std::size_t> Chart::find_worst_probe(float tolerance) noexcept {
    measured_.clear();
    if (!measured_.fits(changed_.size())) return {};
    for (const std::uint32_t& triangle : changed_) {
        const auto corner = [&](std::size_t i) {
            const Point& point = points[triangles[triangle][i]];
            return Float3{static_cast<float>(point.at.x), static_cast<float>(point.at.y), point.glow};
        };
        measured_.add({{corner(0), corner(1), corner(2)}, triangle});
    }
    return simd::find_worst_probe(measured_, tolerance, probes);
}

bool Chart::change_all() noexcept {
    changed_.clear();
    if (!changed_.fits(triangles.size())) return false;
    while (changed_.size() < triangles.size()) changed_.add(changed_.size());
    return true;
}

/// Rounding may have given it to a triangle that it lies just outside, and then it is only dropped.
bool Chart::insert(std::size_t probe) noexcept {
    changed_.clear();
    if (!all_fit(6, points, triangles, across_, suspects_, changed_)) return false;
    const Point2 at{probes.x[probe], probes.y[probe]};
    const std::uint32_t triangle = probes.triangles[probe];
    probes.x[probe] = -1;
    probes.misses[probe] = 0;
    const auto [a, b, c] = triangles[triangle];
    const Vector areas{turn(at, points[b].at, points[c].at), turn(at, points[c].at, points[a].at),
                       turn(at, points[a].at, points[b].at)};
    const double sum = areas.x + areas.y + areas.z;
    if (std::min({areas.x, areas.y, areas.z}) < 0 || sum < 1e-6) return true;
    const Vector weights = widen(points[a].weights) * areas.x + widen(points[b].weights) * areas.y +
                           widen(points[c].weights) * areas.z;
    const std::uint32_t point = points.add({at, narrow(weights * (1 / sum)), probes.glows[probe]});
    const std::array<std::uint32_t, 3> firsts{3 * triangle, 3 * triangles.add({b, c, point}),
                                              3 * triangles.add({c, a, point})};
    triangles[triangle][2] = point;
    across_.resize(across_.size() + 6);
    pair(firsts[1], across_[firsts[0] + 1]);
    pair(firsts[2], across_[firsts[0] + 2]);
    for (std::size_t i = 0; i < 3; ++i) {
        pair(firsts[i] + 1, firsts[(i + 1) % 3] + 2);
        suspects_.add(firsts[i]);
        changed_.add(firsts[i] / 3);
    }
    return flip_suspects();
}

std::optional<bool> Chart::carries_glow(float tolerance) noexcept {
    if (probes.count == 0) return true;
    const std::optional<std::size_t> worst = change_all() ? find_worst_probe(tolerance) : std::nullopt;
    return worst ? std::optional{*worst == probes.count} : std::nullopt;
}

bool Chart::refine(float tolerance) noexcept {
    changed_.clear();
    if (!find_neighbours() || !flip_suspects()) return false;
    if (probes.count == 0) return true;
    if (!change_all()) return false;
    for (;;) {
        const std::optional<std::size_t> worst = find_worst_probe(tolerance);
        if (!worst) return false;
        if (*worst == probes.count) return true;
        if (!insert(*worst)) return false;
    }
}

}  // namespace mordant::detail
