#include "src/solid/mesher/chart.hpp"

namespace mordant::detail {
namespace {

constexpr std::uint32_t in_triangle = 3;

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
        changed_.add(ab / 3);
        changed_.add(ba / 3);
    }
    suspects_.clear();
    return true;
}

std::uint32_t Chart::locate(Probe& probe, std::uint32_t triangle) const noexcept {
    const Point& a = points[triangles[triangle][0]];
    const Point& b = points[triangles[triangle][1]];
    const Point& c = points[triangles[triangle][2]];
    const double of_a = turn(probe.at, b.at, c.at);
    const double of_b = turn(probe.at, c.at, a.at);
    const double of_c = turn(probe.at, a.at, b.at);
    const double sum = of_a + of_b + of_c;
    const double least = std::min({of_a, of_b, of_c});
    if (least < 0 || sum < 1e-6)
        return static_cast<std::uint32_t>(of_a == least) |
               static_cast<std::uint32_t>(of_b == least && of_a != least) << 1U;
    probe.triangle = triangle;
    probe.error =
        static_cast<float>(std::abs((of_a * a.glow + of_b * b.glow + of_c * c.glow) / sum - probe.glow));
    return in_triangle;
}

/// It gives up at the border, and on a long way.
bool Chart::walk_to(Probe& probe, std::uint32_t triangle) const noexcept {
    for (int steps = 0; steps < 12; ++steps) {
        const std::uint32_t beyond = locate(probe, triangle);
        if (beyond == in_triangle) return true;
        if (across_[3 * triangle + beyond] == no_number) break;
        triangle = across_[3 * triangle + beyond] / 3;
    }
    return false;
}

bool Chart::insert(const Probe& probe) noexcept {
    changed_.clear();
    if (!all_fit(6, points, triangles, across_, suspects_, changed_)) return false;
    const auto [a, b, c] = triangles[probe.triangle];
    const double sum = turn(points[a].at, points[b].at, points[c].at);
    const auto share = [&](std::uint32_t of, std::uint32_t p, std::uint32_t q) {
        return widen(points[of].weights) * (turn(probe.at, points[p].at, points[q].at) / sum);
    };
    const std::uint32_t point =
        points.add({probe.at, narrow(share(a, b, c) + share(b, c, a) + share(c, a, b)), probe.glow});
    const std::array<std::uint32_t, 3> firsts{3 * probe.triangle, 3 * triangles.add({b, c, point}),
                                              3 * triangles.add({c, a, point})};
    triangles[probe.triangle][2] = point;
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

/// The probes of the triangles that have changed.
void Chart::locate_again() noexcept {
    std::uint64_t may_have_changed = 0;
    for (const std::uint32_t triangle : changed_) may_have_changed |= std::uint64_t{1} << triangle % 64;
    for (Probe& probe : probes) {
        if ((may_have_changed >> probe.triangle % 64 & 1U) == 0 ||
            std::ranges::find(changed_, probe.triangle) == changed_.end())
            continue;
        const std::uint32_t before = std::exchange(probe, {probe.at, probe.glow}).triangle;
        if (walk_to(probe, before)) continue;
        for (const std::uint32_t triangle : changed_) {
            if (locate(probe, triangle) == in_triangle) break;
        }
    }
}

bool Chart::refine(float tolerance) noexcept {
    changed_.clear();
    if (!find_neighbours() || !flip_suspects()) return false;
    std::uint32_t last = 0;  // Neighbours in the list mostly share a triangle.
    for (Probe& probe : probes) {
        if (walk_to(probe, last)) {
            last = probe.triangle;
            continue;
        }
        for (std::uint32_t tried = 0; tried < triangles.size() && locate(probe, last) != in_triangle; ++tried)
            last = last + 1 == triangles.size() ? 0 : last + 1;
    }
    while (!probes.empty()) {
        Probe& worst = *std::ranges::max_element(probes, {}, &Probe::error);
        if (worst.error <= tolerance) break;
        const Probe chosen = std::exchange(worst, probes.back());
        probes.pop();
        if (!insert(chosen)) return false;
        locate_again();
    }
    return true;
}

}  // namespace mordant::detail
