#include "src/solid/shell/fill.hpp"

#include "src/solid/shell/span.hpp"

namespace mordant::detail {

bool Filler::fill(std::span<const OpenEdge> edges) noexcept {
    if (!read_loop(edges) || !find_sides(loop_, normals_, sides_, mending_.allocator) ||
        (sides_.corner && !add_corner()))
        return false;
    triangles_.clear();
    for (const Stretch& polygon : sides_.polygons) {
        if (!clip(polygon.of(sides_.places))) return false;
    }
    bool is_loose = false;
    if (sides_.polygons.size() < 2 && !span_warped(is_loose)) return false;

    Hull& hull = mending_.hulls[edges[0].hull];
    const double area = area_of(triangles_) / 2;
    ++hull.part.openings;
    hull.fill_area += area;
    if (length(normal_of(places_)) / 2 < 0.9 * area) hull.warped_area += area;
    if (length(normal_of(places_)) / 2 > 0.995 * area) hull.flat_area += area;
    if (is_loose) hull.loose_area += area;
    Array<ShellFace>& faces = mending_.shell.faces;
    if (!faces.reserve_more(triangles_.size(), mending_.allocator)) return false;
    for (const auto& [a, b, c] : triangles_)
        faces.push_back(
            {.wedges = {wedges_[a], wedges_[b], wedges_[c]}, .hull = edges[0].hull, .role = Role::fill});
    return true;
}

bool Filler::read_loop(std::span<const OpenEdge> edges) noexcept {
    Shell& shell = mending_.shell;
    const auto start = [&](auto&... arrays) {
        (arrays.clear(), ...);
        return (arrays.reserve(edges.size() + 1, mending_.allocator) && ...);
    };
    if (!start(wedges_, loop_, normals_, places_) ||
        !shell.wedges.reserve_more(edges.size() + 1, mending_.allocator))
        return false;
    for (const OpenEdge& edge : edges) {
        const ShellFace& face = shell.faces[edge.corner / 3];
        places_.push_back(loop_.count());
        wedges_.push_back(shell.wedge_like(face.wedges[(edge.corner + 1) % 3], edge.from));
        loop_.push_back(shell.point(edge.from) - shell.point(edges[0].from));
        normals_.push_back(shell.normal(face));
    }
    return true;
}

/// The lattice holds only the mesh's bounds, and snapshots rest on it.
bool Filler::add_corner() noexcept {
    Shell& shell = mending_.shell;
    const Vector origin = shell.point(shell.wedges[wedges_[0]].knot);
    const std::array wanted = to_array(origin + sides_.corner.value_or(Vector{}));
    Float3 corner{};
    for (std::size_t axis = 0; axis < 3; ++axis)
        corner[axis] =
            static_cast<float>(std::clamp<double>(wanted[axis], bounds_.low[axis], bounds_.high[axis])) +
            0.0F;
    if (!shell.points.append(corner, mending_.allocator)) return false;
    wedges_.push_back(shell.wedge_like(wedges_[0], shell.points.count() - 1));
    loop_.push_back(widen(corner) - origin);
    return true;
}

/// Adds the triangles of a polygon, as seen along its normal.
bool Filler::clip(std::span<const std::uint32_t> places) noexcept {
    const auto offset = [&](std::uint32_t place) { return loop_[place] - loop_[places[0]]; };
    const Vector normal = normal_of(places);
    const Vector furthest = offset(
        std::ranges::max(places, {}, [&](std::uint32_t place) { return dot(offset(place), offset(place)); }));
    const Vector up = normalized(cross(normal, furthest)) * (1 / length(furthest));
    const Vector right = cross(up, normalized(normal));
    const auto count = static_cast<std::uint32_t>(places.size());
    ring_.clear();
    if (!ring_.reserve(count, mending_.allocator) || !triangles_.reserve_more(count, mending_.allocator))
        return false;
    for (std::uint32_t i = 0; i < count; ++i) {
        const Vector to = offset(places[i]);
        ring_.push_back({{dot(to, right), dot(to, up)}, places[i], (i + count - 1) % count, (i + 1) % count});
    }
    clip_ears(ring_, 0,
              [&](std::uint32_t a, std::uint32_t b, std::uint32_t c) { triangles_.push_back({a, b, c}); });
    return true;
}

/// For a loop that has one side or none.
bool Filler::span_warped(bool& is_loose) noexcept {
    if (sides_.polygons.empty() && !clip(places_)) return false;
    is_loose = area_of(triangles_) > 1.05 * length(normal_of(places_));
    if (!is_loose) return true;
    spanned_.clear();
    if (!span_loop(loop_, spanned_, mending_.allocator)) return false;
    if (area_of(spanned_) < area_of(triangles_)) std::swap(spanned_, triangles_);
    return true;
}

/// These two are twice the area, as a cross product has it.
Vector Filler::normal_of(std::span<const std::uint32_t> places) const noexcept {
    Vector normal;
    for (std::size_t i = 2; i < places.size(); ++i)
        normal = normal + cross(loop_[places[i - 1]] - loop_[places[0]], loop_[places[i]] - loop_[places[0]]);
    return normal;
}

double Filler::area_of(std::span<const Triangle> triangles) const noexcept {
    double sum = 0;
    for (const auto& [a, b, c] : triangles) sum += length(cross(loop_[b] - loop_[a], loop_[c] - loop_[a]));
    return sum;
}

}  // namespace mordant::detail
