#include "src/solid/rays.hpp"

#include "src/base/gather.hpp"

namespace mordant::detail {
namespace {

Vector with_axes_turned(const Vector& p, std::size_t turns) {
    const std::array from = to_array(p);
    return {from[turns % 3], from[(turns + 1) % 3], from[(turns + 2) % 3]};
}

/// A ray is a line of equal y and z in these skewed coordinates, so none runs along a wall. The three views'
/// rays are nearly at right angles.
Vector skewed(const Vector& place, std::size_t view) {
    const Vector p = with_axes_turned(place, view);
    return {p.x, p.y - 0.2541 * p.x + 0.2361 * p.z, p.z + 0.3373 * p.x - 0.3028 * p.y};
}

Vector unskewed(const Vector& p, std::size_t view) {
    const double u = p.y + 0.2541 * p.x;
    const double v = p.z - 0.3373 * p.x;
    constexpr double determinant = 1 + 0.2361 * 0.3028;
    return with_axes_turned({p.x, (u - 0.2361 * v) / determinant, (v + 0.3028 * u) / determinant}, 3 - view);
}

Vector shift_of(std::uint32_t sheaf) {
    return {0, fraction_of(sheaf, 0.7548776662466927), fraction_of(sheaf, 0.5698402909980532)};
}

}  // namespace

std::array<Vector, 3> places_of(const SolidData& solid, const ShellFace& face) noexcept {
    const auto [a, b, c] = solid.shell.corners(face);
    const Lattice& lattice = solid.lattice;
    return {lattice.in_cells(widen(a)), lattice.in_cells(widen(b)), lattice.in_cells(widen(c))};
}

/// From the side on which the surface looks largest, since rays that graze a plate tell little of it.
Rays::Rays(const SolidData& solid, Aim aim) noexcept
    : solid_(solid), aim_(aim), reach_(std::ranges::max(solid.lattice.cells)) {
    std::array<double, 3> shadows{};
    for (const ShellFace& face : solid.shell.faces) {
        if (!counts(face)) continue;
        const auto [a, b, c] = places_of(solid, face);
        for (std::size_t view = 0; view < 3; ++view)
            shadows[view] += std::abs(cross(skewed(b - a, view), skewed(c - a, view)).x) / 4;
        reach_ += length(b - a) + length(c - a);
    }
    view_ = static_cast<std::size_t>(std::ranges::max_element(shadows) - shadows.begin());
    shadow_ = shadows[view_];
}

bool Rays::counts(const ShellFace& face) const noexcept {
    return face.encloses && (erodes(face.role) || aim_ == Aim::through_all) &&
           !solid_.shell.is_collapsed(face);
}

/// Each edge is followed from its lower end, so that its two faces agree on where a row meets it.
void Rays::cross_face(const ShellFace& face, FunctionRef<bool(const Crossing&)> emit) const noexcept {
    const std::uint32_t sheaf = aim_ == Aim::through_each ? face.body : 0;
    std::array<Vector, 3> corners = places_of(solid_, face);
    for (Vector& corner : corners) corner = skewed(corner, view_) * (1 / spacing_) - shift_of(sheaf);
    const auto whole = [](double value) { return static_cast<std::int32_t>(std::ceil(value)); };
    const auto [low, high] = std::minmax({corners[0].z, corners[1].z, corners[2].z});
    for (std::int32_t row = whole(low); row < high; ++row) {
        Vector rising;
        Vector falling;
        for (std::size_t i = 0; i < 3; ++i) {
            const bool rises = corners[i].z < corners[(i + 1) % 3].z;
            const Vector& from = corners[rises ? i : (i + 1) % 3];
            const Vector& to = corners[rises ? (i + 1) % 3 : i];
            if (from.z <= row && row < to.z)
                (rises ? rising : falling) = from + (to - from) * ((row - from.z) / (to.z - from.z));
        }
        const auto [left, right] = std::minmax({rising.y, falling.y});
        for (std::int32_t column = whole(left); column < right; ++column) {
            const double x =
                rising.x + (falling.x - rising.x) * ((column - rising.y) / (falling.y - rising.y));
            if (!emit({sheaf, row, column, x, rising.y < falling.y ? 1 : -1, face.body})) return;
        }
    }
}

bool Rays::cast(double count, const JobSystem& jobs) noexcept {
    // Slivers cast no shadow, but each row that they span takes time.
    spacing_ = std::max(std::sqrt(shadow_ / count), std::min(reach_ * 0x1p-22, 1.0 / 64));
    const Array<ShellFace>& faces = solid_.shell.faces;
    const auto find = [&](std::uint32_t face, FunctionRef<bool(const Crossing&)> emit) {
        if (counts(faces[face])) cross_face(faces[face], emit);
    };
    bool ok = crossings.reserve(static_cast<std::size_t>(2.25 * count), solid_.allocator());
    const auto take = [&](const Crossing& crossing) {
        return ok = crossings.append(crossing, solid_.allocator());
    };
    if (!ok || !parallel_gather<Crossing>(jobs, faces.count(), solid_.allocator(), find, take) || !ok)
        return false;
    parallel_sort(jobs, std::span{crossings});
    return true;
}

Vector Rays::place_at(const Crossing& on, double x) const noexcept {
    const Vector at{x, static_cast<double>(on.column), static_cast<double>(on.row)};
    return unskewed((at + shift_of(on.sheaf)) * spacing_, view_);
}

}  // namespace mordant::detail
